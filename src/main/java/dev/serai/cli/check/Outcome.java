package dev.serai.cli.check;

import dev.serai.cluster.CannotRunException;
import dev.serai.cluster.Event;
import dev.serai.cluster.manifests.Manifest;
import dev.serai.cluster.manifests.Manifests;
import dev.serai.resource.Change;
import dev.serai.resource.Finding;
import dev.serai.resource.Resource;
import dev.serai.topology.Topology;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the routes made of one set of manifests. Every list is sorted.
 *
 * @param objects as they are at rest
 * @param writes the net effect on each object of admission and the routes
 * @param skipped the sends that would have left the process
 * @param topology empty if that job does not run
 */
public record Outcome(
        Manifests manifests,
        List<Resource> objects,
        List<Finding> findings,
        List<Change> writes,
        List<Event> events,
        List<String> skipped,
        Optional<Topology> topology) {
    private static final Pattern ABOUT_ANOTHER = Pattern.compile("(\\S+ \\S+) is malformed: (.*)");

    /**
     * This, unless a route found a field of the wrong type in the manifests. One in an object that is only on a live
     * cluster stays a finding.
     *
     * @throws CannotRunException with the field's file and line
     */
    public Outcome wellFormed() {
        topology.map(Topology::malformed)
                .orElse(Map.of())
                .forEach((object, fault) -> refuse(manifests.find(object), String.valueOf(fault.getMessage())));
        for (Finding finding : findings) {
            // A pass may also stumble over an object that it looked up, and then says which.
            Matcher other = ABOUT_ANOTHER.matcher(finding.message());
            if (other.matches()) {
                refuse(
                        manifests.all().stream()
                                .filter(each -> each.ref().toString().equals(other.group(1)))
                                .findFirst(),
                        other.group(2));
            } else if (finding.reason().equals(Topology.MALFORMED)) {
                refuse(manifests.find(finding.object()), finding.message());
            }
        }
        return this;
    }

    private static void refuse(Optional<Manifest> culprit, String complaint) {
        if (culprit.isPresent()) {
            throw culprit.get().malformed(complaint);
        }
    }
}
