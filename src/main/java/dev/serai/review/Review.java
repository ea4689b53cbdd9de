package dev.serai.review;

import dev.serai.checks.Coverage;
import dev.serai.checks.Impact;
import dev.serai.checks.ShownFindings;
import dev.serai.checks.Standing;
import dev.serai.manifests.Manifests;
import dev.serai.manifests.Source;
import dev.serai.resource.Change;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The answer of {@code check}: all about one set of manifests, or only how it differs from a base.
 *
 * @param base the manifests of the base; null if there is no comparison
 * @param deleted the objects whose deletion was asked about
 * @param events the Normal ones that are new; a Warning Event is a finding
 */
public record Review(
        @Nullable Manifests base,
        Manifests manifests,
        List<Ref> deleted,
        ShownFindings findings,
        Impact impact,
        Coverage coverage,
        List<Change> writes,
        List<String> events,
        List<String> skipped,
        MemberChanges members) {
    public boolean isComparison() {
        return base != null;
    }

    /** Whether there is a finding of that severity or a worse one that is not accepted. What was unread before fails no change. */
    public boolean reaches(Finding.Severity severity) {
        return findings.that(Standing.OPEN).stream()
                .filter(finding -> !(isComparison()
                        && finding.is(Reason.NotRead)
                        && finding.severity() == Finding.Severity.WARNING))
                .anyMatch(finding -> finding.severity().compareTo(severity) <= 0);
    }

    /** Empty for an object that is only on the cluster, or that a route made. */
    public Optional<Source> source(FieldRef place) {
        return manifests
                .find(place.object())
                .or(() -> Optional.ofNullable(base).flatMap(old -> old.find(place.object())))
                .map(manifest -> place.path().isEmpty() ? manifest.source() : manifest.source(place.path()))
                .or(() -> coverage.unread().stream()
                        .filter(unread -> Coverage.objectOf(unread).equals(place.object()))
                        .findFirst()
                        .map(unread -> new Source(unread.source(), unread.line())));
    }

    public Optional<Source> source(Finding finding) {
        return source(finding.subject());
    }
}
