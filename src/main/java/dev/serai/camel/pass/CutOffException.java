package dev.serai.camel.pass;

/** A pass went past a limit. No route can catch this: the steps that follow are left out. */
public final class CutOffException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    CutOffException(String message) {
        super(message);
    }
}
