package dev.serai.model;

import dev.serai.resource.Ref;
import java.util.List;
import java.util.stream.Stream;

/** @param from the objects that give the protection or, if it is unknown, that might */
public record Verdict(State state, List<Ref> from) {
    public static final Verdict OFF = new Verdict(State.OFF, List.of());

    /** Where a request meets both: the stronger counts. */
    public Verdict and(Verdict other) {
        if (state == other.state) {
            return new Verdict(state, sources(other));
        }
        return state.compareTo(other.state) > 0 ? this : other;
    }

    /** Where some requests meet this one, and the rest the other. */
    public Verdict or(Verdict other) {
        if (state == other.state) {
            return and(other);
        }
        if (state == State.UNKNOWN || other.state == State.UNKNOWN) {
            return state == State.UNKNOWN ? this : other;
        }
        return new Verdict(State.CONDITIONAL, sources(other));
    }

    private List<Ref> sources(Verdict other) {
        return Stream.concat(from.stream(), other.from.stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Whether it can refuse some requests. */
    public boolean holds() {
        return state == State.ON || state == State.CONDITIONAL;
    }
}
