package dev.serai.constraint;

/** The target must not be written. Whatever is in force stays so; the message tells the Constraint's author why. */
final class CannotSyncException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    CannotSyncException(String sentence) {
        super(sentence, null, false, false);
    }
}
