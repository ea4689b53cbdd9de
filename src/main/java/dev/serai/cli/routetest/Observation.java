package dev.serai.cli.routetest;

import dev.serai.camel.Skipped;
import dev.serai.camel.trace.PassRecord;
import dev.serai.resource.Finding;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Reason;
import dev.serai.review.Settled;
import java.util.List;
import java.util.function.Predicate;

/**
 * What the routes made of one step of a test.
 *
 * @param passes the last of each route over each object, in the order in which they ended
 * @param kinds all that there are, or have been in this test
 */
public record Observation(Settled outcome, List<Skipped.Send> sends, List<PassRecord> passes, List<KindInfo> kinds) {
    private static final int TRACED = 3;

    /** On files a route that fails refuses, but a cluster may be told to admit the object then. */
    boolean isCrash(Finding refusal) {
        return refusal.is(Reason.AdmissionDenied)
                && passes.stream()
                        .anyMatch(pass -> pass.admission()
                                && pass.outcome() == dev.serai.camel.trace.Outcome.FAILED
                                && refusal.object().equals(pass.object())
                                && pass.error().equals(refusal.message()));
    }

    /** The last few passes that were about such an object or wrote it; failing those, the last few of all. */
    List<PassRecord> passesAbout(Predicate<String> locator) {
        List<PassRecord> near = passes.stream()
                .filter(pass ->
                        pass.object() != null && locator.test(pass.object().locator())
                                || pass.writes().stream().anyMatch(write -> locator.test(write.object())))
                .toList();
        List<PassRecord> shown = near.isEmpty() ? passes : near;
        return shown.subList(Math.max(0, shown.size() - TRACED), shown.size());
    }
}
