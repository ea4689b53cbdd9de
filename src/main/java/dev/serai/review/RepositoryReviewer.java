package dev.serai.review;

import dev.serai.checks.Standing;
import dev.serai.manifests.ChangedLines;
import dev.serai.manifests.gitops.ClusterChange;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Judges each cluster of a repository by itself. */
public record RepositoryReviewer(
        Reviewer reviewer, Supplier<ChangedLines> lines, UnaryOperator<CannotRunException> inBase) {
    /** A cluster comes a second time if the base's {@code serai.yaml} gives findings that the change's would hide. */
    public List<Review> review(List<ClusterChange> clusters) throws InterruptedException {
        List<Review> reviews = new ArrayList<>();
        Map<String, Set<Finding>> shown = new HashMap<>();
        for (ClusterChange cluster : clusters) {
            Review review =
                    reviewer.withSeverities(cluster.severity()).ofFiles(cluster.base(), cluster.change(), inBase);
            Blame blame = new Blame(lines, cluster.inputs());
            Set<Finding> known = shown.putIfAbsent(
                    cluster.name(), Set.copyOf(review.findings().that(Standing.OPEN)));
            if (known == null) {
                reviews.add(review.in(new Review.Scope(cluster.name(), false, blame)));
                continue;
            }
            Review hidden = review.only(finding -> !known.contains(finding)
                    && !(finding.is(Reason.NotRead) && finding.severity() == Finding.Severity.WARNING));
            if (!hidden.findings().shown().isEmpty()) {
                reviews.add(hidden.in(new Review.Scope(cluster.name(), true, blame)));
            }
        }
        return reviews;
    }
}
