package dev.serai.resource;

/** What a kind holds is unknown. That is never the same as empty. */
public final class UnreadableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean forbidden;

    public UnreadableException(String message, boolean forbidden) {
        super(message, null, false, false);
        this.forbidden = forbidden;
    }

    /** Whether the server answered, and refused; otherwise it is an outage. */
    public boolean forbidden() {
        return forbidden;
    }
}
