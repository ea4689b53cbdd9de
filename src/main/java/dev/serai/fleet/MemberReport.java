package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A Member object, as the roll-up reads it.
 *
 * @param listed false for the stand-in of a source that cannot be listed
 * @param ready whether it is connected. It keeps its last report while it connects anew.
 * @param sameAs the member as which this cluster is served; empty unless it is listed twice
 * @param trouble what keeps it from every set
 * @param sets null until a pass over it has come to an end
 */
record MemberReport(
        String name,
        boolean listed,
        boolean ready,
        Map<String, String> labels,
        String sameAs,
        @Nullable Trouble trouble,
        @Nullable Map<String, Progress> sets) {

    static MemberReport of(Json member) {
        Json status = member.get("status");
        String state = status.get("state").text();
        Trouble trouble = state.equals("Ready") || state.equals("Connecting")
                ? null
                : new Trouble(state, status.get("message").text());
        Json report = status.get("routes", "fleet-sync");
        if (trouble == null && report.get("failure").exists()) {
            trouble = new Trouble("PassFailed", report.get("failure").text());
        }
        Map<String, Progress> sets = new HashMap<>();
        report.get("sets").fields().forEach((set, progress) -> sets.put(set, Progress.of(progress)));
        return new MemberReport(
                member.get("metadata", "name").text(),
                member.get("spec", "listedBy").exists(),
                state.equals("Ready"),
                Metadata.of(member).labels(),
                status.get("sameAs").text(),
                trouble,
                report.exists() ? sets : null);
    }

    /** Whether passes over it come to their end. */
    boolean isServed() {
        return ready && trouble == null && sets != null;
    }

    /** With the set's present generation. */
    Optional<Progress> progress(ConstraintSet set) {
        return Optional.ofNullable(sets)
                .map(all -> all.get(set.name()))
                .filter(progress -> progress.version().equals(set.version()));
    }
}
