package dev.serai.resource;

/** Ends a command with exit status 2. The message is one sentence with the cause and the remedy. */
public final class CannotRunException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CannotRunException(String sentence) {
        super(sentence);
    }

    public CannotRunException(String sentence, Throwable cause) {
        super(sentence, cause);
    }

    /** The sentence that is somewhere among the causes, or else one made from the innermost of them. */
    public static CannotRunException explained(String otherwise, Throwable failure) {
        if (failure instanceof CannotRunException told) {
            return told;
        }
        Throwable cause = failure.getCause();
        return cause != null
                ? explained(otherwise, cause)
                : new CannotRunException(otherwise + " (" + Redaction.text(Text.rootCause(failure)) + ").", failure);
    }
}
