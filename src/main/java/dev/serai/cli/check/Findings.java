package dev.serai.cli.check;

import dev.serai.resource.Finding;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import dev.serai.traffic.Harm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The findings that a report shows, each with its standing: all of an outcome's, or those that a change brings. */
final class Findings {
    /** The open ones first. */
    final Map<Finding, FindingStanding> shown = new LinkedHashMap<>();

    final List<Finding> resolved;
    /** Old ones, which are not shown, of values that are still unknown. */
    final long unjudged;

    private final Map<String, Harm> harms = new HashMap<>();

    Findings(Outcome before, Outcome after, boolean comparison, List<Harm> done, Triage triage) {
        List<Finding> had = all(before);
        List<Finding> has = all(after);
        List<Finding> brought = new ArrayList<>(without(has, had));
        Set<Ref> obscured = brought.stream()
                .filter(Findings::isUnknown)
                .map(Finding::object)
                .collect(Collectors.toCollection(TreeSet::new));
        for (Harm harm : done) {
            Finding told = Unknowns.told(harm, obscured);
            harms.put(told.message(), harm);
            brought.add(told);
        }
        Predicate<Finding> wasAccepted = Triage.acceptedIn(before);
        Predicate<Finding> isAccepted = Triage.acceptedIn(after);
        // An old finding is news if the change accepts it, or takes that back.
        Map<Boolean, List<Finding>> old = without(has, brought).stream()
                .collect(Collectors.partitioningBy(finding -> wasAccepted.test(finding) != isAccepted.test(finding)));
        brought.addAll(old.getOrDefault(true, List.of()));
        Function<Finding, FindingStanding> standing = finding -> !isAccepted.test(finding)
                ? FindingStanding.OPEN
                : comparison && !wasAccepted.test(finding)
                        ? FindingStanding.ACCEPTED_BY_CHANGE
                        : FindingStanding.ACCEPTED;
        triage.rated(brought.stream()).stream()
                .map(finding -> Map.entry(finding, standing.apply(finding)))
                .sorted(Map.Entry.<Finding, FindingStanding>comparingByValue()
                        .thenComparing(Map.Entry.comparingByKey()))
                .forEach(entry -> shown.put(entry.getKey(), entry.getValue()));
        this.resolved = triage.rated(without(had, has).stream().sorted());
        this.unjudged = triage.rated(old.getOrDefault(false, List.of()).stream()).stream()
                .filter(Findings::isUnknown)
                .count();
    }

    List<Finding> that(FindingStanding standing) {
        return shown.keySet().stream()
                .filter(finding -> shown.get(finding) == standing)
                .toList();
    }

    /** Empty for a finding that is not about what the change does to a request. */
    Optional<Harm> harm(Finding finding) {
        return Optional.ofNullable(harms.get(finding.message()));
    }

    private static boolean isUnknown(Finding finding) {
        return finding.reason().equals(Placeholder.REASON);
    }

    private static List<Finding> all(Outcome outcome) {
        return Stream.of(
                        outcome.findings(),
                        Names.invalidIn(outcome.manifests()),
                        CertificateTypos.in(outcome.manifests()))
                .flatMap(List::stream)
                .map(finding -> Unknowns.told(finding, outcome))
                .distinct()
                .toList();
    }

    /** A finding about a field is the same one after its item has moved in a list. */
    private static List<Finding> without(List<Finding> all, List<Finding> known) {
        Set<Finding> same = new HashSet<>(known);
        same.retainAll(new HashSet<>(all));
        Map<Finding, Integer> moved = new HashMap<>();
        known.stream()
                .filter(finding -> !same.contains(finding))
                .forEach(finding -> moved.merge(unplaced(finding), 1, Integer::sum));
        List<Finding> rest = new ArrayList<>();
        for (Finding finding : all) {
            if (!same.contains(finding) && moved.merge(unplaced(finding), -1, Integer::sum) < 0) {
                rest.add(finding);
            }
        }
        return rest;
    }

    private static Finding unplaced(Finding finding) {
        return Blame.startsWithPath(finding)
                ? new Finding(
                        finding.object(),
                        finding.severity(),
                        finding.reason(),
                        finding.message().replaceAll("\\[\\d+]", "[]"))
                : finding;
    }
}
