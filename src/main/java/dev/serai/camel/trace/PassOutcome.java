package dev.serai.camel.trace;

import java.util.Locale;

/** How a pass ended. */
public enum PassOutcome {
    DONE,
    /** An object changed under it, so it stopped writing; another pass follows. */
    SUPERSEDED,
    FAILED,
    ALLOWED,
    PATCHED,
    DENIED,
    /** A member has yet to answer; another pass follows when it has. */
    WAITING,
    /** It has not ended. Only {@link Trace#soFar} says this. */
    RUNNING;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
