package dev.serai.traffic;

import java.util.Locale;

/** What becomes of a request. */
public enum Outcome {
    FORWARD,
    REDIRECT,
    ERROR,
    NOT_FOUND;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
