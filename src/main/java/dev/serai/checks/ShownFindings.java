package dev.serai.checks;

import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The findings that a check shows, each with its standing: all of a configuration's, or those that a change brings.
 *
 * @param shown the open ones first
 * @param resolved those that the change ends
 * @param unjudged how many old ones, which are not shown, are of values that are still unknown
 */
public record ShownFindings(Map<Finding, Standing> shown, List<Finding> resolved, long unjudged) {
    /**
     * @param had those of the base; null without one
     * @param harms those about the change itself
     */
    public static ShownFindings of(
            @Nullable List<Finding> had, List<Finding> has, List<Finding> harms, Acceptance acceptance, Triage triage) {
        List<Finding> old = had == null ? List.of() : had;
        List<Finding> brought = without(has, old);
        Set<Ref> obscured = brought.stream()
                .filter(finding -> finding.is(Reason.UnknownValue))
                .map(Finding::object)
                .collect(Collectors.toSet());
        // An old finding is news if the change accepts it, or takes that back.
        Map<Boolean, List<Finding>> kept = without(has, brought).stream()
                .collect(Collectors.partitioningBy(finding -> acceptance.was(finding) != acceptance.is(finding)));
        Map<Finding, Standing> standings = new HashMap<>();
        for (Finding finding :
                triage.rated(Stream.concat(brought.stream(), kept.getOrDefault(true, List.of()).stream()))) {
            standings.put(
                    finding,
                    !acceptance.is(finding)
                            ? Standing.OPEN
                            : had != null && !acceptance.was(finding)
                                    ? Standing.ACCEPTED_BY_CHANGE
                                    : Standing.ACCEPTED);
        }
        for (Finding harm : triage.rated(harms.stream().map(each -> Placeholders.told(each, obscured)))) {
            boolean standing = harm.is(Reason.SelectsNothing)
                    || harm.is(Reason.NotRead) && harm.severity() == Finding.Severity.WARNING;
            standings.put(
                    harm,
                    standing
                            ? acceptance.is(harm) ? Standing.ACCEPTED : Standing.OPEN
                            : acceptance.isAddedFor(harm) ? Standing.ACCEPTED_BY_CHANGE : Standing.OPEN);
        }
        Map<Finding, Standing> shown = new LinkedHashMap<>();
        standings.entrySet().stream()
                .sorted(Map.Entry.<Finding, Standing>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .forEach(entry -> shown.put(entry.getKey(), entry.getValue()));
        return new ShownFindings(
                shown,
                triage.rated(without(old, has).stream().sorted()),
                triage.rated(kept.getOrDefault(false, List.of()).stream()).stream()
                        .filter(finding -> finding.is(Reason.UnknownValue))
                        .count());
    }

    public List<Finding> that(Standing standing) {
        return shown.entrySet().stream()
                .filter(entry -> entry.getValue() == standing)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** A finding is the same one after its item has moved in a list. */
    private static List<Finding> without(List<Finding> all, List<Finding> known) {
        Set<Finding> same = new HashSet<>(known);
        same.retainAll(new HashSet<>(all));
        Map<List<Object>, Integer> moved = new HashMap<>();
        known.stream()
                .filter(finding -> !same.contains(finding))
                .forEach(finding -> moved.merge(unplaced(finding), 1, Integer::sum));
        return all.stream()
                .filter(finding -> !same.contains(finding) && moved.merge(unplaced(finding), -1, Integer::sum) < 0)
                .toList();
    }

    private static List<Object> unplaced(Finding finding) {
        return List.of(
                finding.object(),
                finding.severity(),
                finding.reason(),
                finding.statement(),
                finding.subject().path().replaceAll("\\[\\d+]", ""));
    }
}
