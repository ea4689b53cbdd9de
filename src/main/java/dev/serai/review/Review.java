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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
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
        MemberChanges members,
        Scope scope) {
    /**
     * @param cluster of a repository; empty for other input
     * @param byBaseSettings whether it holds only what the base's {@code serai.yaml} finds and the change's does not
     */
    public record Scope(String cluster, boolean byBaseSettings, Blame blame) {
        public static final Scope NONE = new Scope("", false, Blame.NONE);
    }

    public Review in(Scope other) {
        return new Review(
                base, manifests, deleted, findings, impact, coverage, writes, events, skipped, members, other);
    }

    /** Those of the open findings, and nothing else. */
    Review only(Predicate<Finding> wanted) {
        Map<Finding, Standing> shown = new LinkedHashMap<>(findings.shown());
        shown.entrySet().removeIf(entry -> entry.getValue() != Standing.OPEN || !wanted.test(entry.getKey()));
        return new Review(
                base,
                manifests,
                deleted,
                new ShownFindings(shown, List.of(), 0),
                Impact.NONE,
                coverage,
                List.of(),
                List.of(),
                List.of(),
                MemberChanges.NONE,
                scope);
    }

    /** A message with the name of its cluster, if it has one. */
    public String told(String message) {
        return scope.cluster.isEmpty() ? message : "[" + scope.cluster + "] " + message;
    }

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

    /** The changed line that brought it about, if that is known, or else the place of its subject. */
    public Optional<Source> source(Finding finding) {
        return Optional.ofNullable(base)
                .filter(old -> findings.shown().containsKey(finding))
                .flatMap(old -> scope.blame.find(finding, old, this))
                .or(() -> source(finding.subject()));
    }
}
