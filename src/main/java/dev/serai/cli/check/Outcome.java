package dev.serai.cli.check;

import dev.serai.cluster.Event;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.Manifests;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Change;
import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.topology.Topology;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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
        Optional<Topology> topology,
        MemberChanges members) {

    /** Without a fleet. */
    public Outcome(
            Manifests manifests,
            List<Resource> objects,
            List<Finding> findings,
            List<Change> writes,
            List<Event> events,
            List<String> skipped,
            Optional<Topology> topology) {
        this(manifests, objects, findings, writes, events, skipped, topology, MemberChanges.NONE);
    }

    private static final Pattern ABOUT_ANOTHER = Pattern.compile("(\\S+ \\S+) is malformed: (.*)");

    /**
     * This, unless a route found a field of the wrong type in the manifests. One in an object that is only on a live
     * cluster stays a finding.
     *
     * @throws CannotRunException with the field's file and line
     */
    public Outcome wellFormed() {
        return refusing(complaint -> true);
    }

    /** As {@link #wellFormed}, for a report, which says of a placeholder that its value is unknown. Internal. */
    public Outcome wellFormedButForPlaceholders() {
        return refusing(complaint -> !complaint.isAboutPlaceholder());
    }

    /** Internal. */
    public Outcome with(List<Finding> more) {
        List<Finding> all =
                Stream.concat(findings.stream(), more.stream()).sorted().toList();
        return new Outcome(manifests, objects, all, writes, events, skipped, topology, members);
    }

    /** @param text starts with the path of a field that has the wrong type */
    record Complaint(Manifest culprit, String text) {
        boolean isAboutPlaceholder() {
            return culprit.holdsPlaceholder(text);
        }
    }

    Optional<Complaint> complaint(Finding finding) {
        // A pass may also stumble over an object that it looked up, and then says which.
        Matcher other = ABOUT_ANOTHER.matcher(finding.message());
        if (other.matches()) {
            return manifests.all().stream()
                    .filter(each -> each.ref().toString().equals(other.group(1)))
                    .findFirst()
                    .map(culprit -> new Complaint(culprit, other.group(2)));
        }
        return finding.reason().equals(Topology.MALFORMED)
                ? complaint(finding.object(), finding.message())
                : Optional.empty();
    }

    private Optional<Complaint> complaint(Ref object, String text) {
        return manifests.find(object).map(culprit -> new Complaint(culprit, text));
    }

    private Outcome refusing(Predicate<Complaint> fatal) {
        Stream.concat(
                        topology.map(Topology::malformed).orElse(Map.of()).entrySet().stream()
                                .map(fault -> complaint(
                                        fault.getKey(),
                                        String.valueOf(fault.getValue().getMessage()))),
                        findings.stream().map(this::complaint))
                .flatMap(Optional::stream)
                .filter(fatal)
                .findFirst()
                .ifPresent(complaint -> {
                    throw complaint.culprit.malformed(complaint.text);
                });
        return this;
    }
}
