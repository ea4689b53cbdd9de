package dev.serai.model;

import java.util.Locale;

/** How far a protection holds, from the weakest to the strongest. */
public enum State {
    /** Everything on the path is understood, and nothing gives it. */
    OFF,
    /** Something on the path is not understood, and might give it. */
    UNKNOWN,
    /** It holds for some requests, chosen by a predicate that is not evaluated or by their host, path or backend. */
    CONDITIONAL,
    ON;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
