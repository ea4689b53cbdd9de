package dev.serai.manifests;

/** One chart or build cannot be had or rendered. The message is a clause with the cause; the others go on. */
public final class RenderException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RenderException(String because) {
        super(because, null, false, false);
    }
}
