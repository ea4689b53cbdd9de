package dev.serai.routetest;

import dev.serai.camel.Skipped;
import dev.serai.camel.trace.PassOutcome;
import dev.serai.camel.trace.PassRecord;
import dev.serai.resource.Finding;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Reason;
import dev.serai.review.Settled;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the routes made of one step of a test.
 *
 * @param passes the last of each route over each object, in the order in which they ended
 * @param kinds all that there are, or have been in this test
 */
record Observation(Settled outcome, List<Skipped.Send> sends, List<PassRecord> passes, List<KindInfo> kinds) {
    private static final int TRACED = 3;

    /** With every failed pass among them, however else it has ended. */
    List<Finding> findings() {
        List<Finding> found = outcome.allFindings();
        List<PassRecord> failed = passes.stream()
                .filter(pass -> pass.outcome() == PassOutcome.FAILED)
                .toList();
        // On files an admission route that fails refuses, but a cluster may be told to admit the object then.
        Stream<Finding> told = found.stream()
                .map(finding -> finding.is(Reason.AdmissionDenied)
                                && failed.stream()
                                        .anyMatch(pass -> finding.object().equals(pass.object())
                                                && pass.error().equals(finding.message()))
                        ? Finding.of(
                                finding.object(), Finding.Severity.ERROR, Reason.PassFailed.name(), finding.message())
                        : finding);
        // Work that no pass waits for, as behind seda:, leaves only its record.
        Stream<Finding> untold = failed.stream()
                .filter(pass ->
                        found.stream().noneMatch(finding -> finding.object().equals(pass.object())))
                .flatMap(pass -> Stream.ofNullable(pass.object())
                        .map(object ->
                                Finding.of(object, Finding.Severity.ERROR, Reason.PassFailed.name(), pass.error())));
        return Stream.concat(told, untold).toList();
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
