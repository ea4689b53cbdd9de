package dev.serai.review;

import dev.serai.cluster.Event;
import dev.serai.manifests.Manifests;
import dev.serai.resource.Change;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Resource;
import dev.serai.topology.Topology;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one set of manifests comes to.
 *
 * @param objects as they are at rest
 * @param findings those that routes give
 * @param writes the net effect on each object of admission and the routes, in order
 * @param skipped the sends that would have left the process
 * @param topology empty if that job does not run
 */
public record Settled(
        Manifests manifests,
        List<Resource> objects,
        List<Finding> findings,
        List<Change> writes,
        List<Event> events,
        List<String> skipped,
        Optional<Topology> topology,
        MemberChanges members) {
    static final Settled NOTHING = new Settled(
            Manifests.NONE,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            Optional.empty(),
            MemberChanges.NONE);

    /** The routes' findings, and those of every check of the model. Errors first. */
    public List<Finding> allFindings() {
        return Stream.concat(findings.stream(), topology.stream().flatMap(built -> built.findings().stream()))
                .distinct()
                .sorted()
                .toList();
    }

    /**
     * This, unless a field in the manifests has the wrong type. One in an object that is only on a live cluster, or in a repository, stays a
     * finding.
     *
     * @throws CannotRunException with the field's file and line
     */
    public Settled wellFormed() {
        requireWellFormed(Stream.concat(topology.stream().flatMap(Topology::malformed), findings.stream())
                .toList());
        return this;
    }

    void requireWellFormed(List<Finding> found) {
        for (Finding finding : found) {
            if (finding.is(Reason.Malformed)) {
                manifests
                        .find(finding.object())
                        .filter(culprit -> !culprit.isTolerated())
                        .ifPresent(culprit -> {
                            throw culprit.malformed(finding.message());
                        });
            }
        }
    }
}
