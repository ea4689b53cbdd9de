package dev.serai.cli.check;

import dev.serai.manifests.Manifest;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import dev.serai.topology.Spelling;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a team lives with findings: {@code --severity}, and the annotation {@code serai.dev/accept}. Internal.
 *
 * @param severities by reason; empty for one that is off
 */
public record Triage(Map<String, Optional<Finding.Severity>> severities) {
    public static final Triage NONE = new Triage(Map.of());

    private static final String ACCEPT = "serai.dev/accept";
    private static final Pattern WORD = Pattern.compile("\\b[A-Z]\\w+");

    /** @param flags each {@code REASON=error|warning|off} */
    public static Triage parse(List<String> flags) {
        Map<String, Optional<Finding.Severity>> severities = new TreeMap<>();
        for (String flag : flags) {
            String[] sides = flag.split("=", 2);
            Optional<Finding.Severity> severity =
                    switch (sides.length == 2 ? sides[1].strip().toLowerCase(Locale.ROOT) : "") {
                        case "error" -> Optional.of(Finding.Severity.ERROR);
                        case "warning" -> Optional.of(Finding.Severity.WARNING);
                        case "off" -> Optional.empty();
                        default ->
                            throw new CannotRunException("--severity " + Text.quote(flag)
                                    + " sets no severity; write REASON=error, REASON=warning or REASON=off.");
                    };
            if (!severities
                    .computeIfAbsent(sides[0].strip(), reason -> severity)
                    .equals(severity)) {
                throw new CannotRunException("--severity is given twice for " + Text.quote(sides[0]) + "; keep one.");
            }
        }
        return new Triage(severities);
    }

    /**
     * @param routes the text of the user's route files. Any word in it may be a reason, as an expression may compute one.
     * @throws CannotRunException for a reason, in a flag or in the manifests, that nothing can give
     */
    public void requireKnownReasons(Outcome outcome, List<String> routes) {
        Set<String> known = new TreeSet<>();
        Stream.of(Reason.values()).forEach(reason -> known.add(reason.name()));
        outcome.findings().forEach(finding -> known.add(finding.reason()));
        routes.forEach(text -> WORD.matcher(text).results().forEach(word -> known.add(word.group())));
        for (String reason : severities.keySet()) {
            if (!known.contains(reason)) {
                throw new CannotRunException("--severity names " + unknown(reason, known) + ".");
            }
        }
        for (Manifest manifest : outcome.manifests().all()) {
            for (String reason : accepted(manifest.json())) {
                if (!known.contains(reason)) {
                    throw manifest.source("metadata.annotations." + ACCEPT)
                            .refuse(ACCEPT + " of " + manifest.ref() + " names " + unknown(reason, known));
                }
            }
        }
    }

    private static String unknown(String reason, Set<String> known) {
        return Text.quote(reason) + ", which is no reason; "
                + known.stream()
                        .filter(name -> Spelling.close(reason, name))
                        .min(Comparator.comparingInt(name -> Spelling.distance(reason, name)))
                        .map("write "::concat)
                        .orElse("docs/ci.md lists them, and one of your own needs its --routes");
    }

    /** With the severities that were asked for, and without what is off. */
    List<Finding> rated(Stream<Finding> findings) {
        return findings.flatMap(
                        finding -> severities.getOrDefault(finding.reason(), Optional.of(finding.severity())).stream()
                                .map(severity ->
                                        new Finding(finding.object(), severity, finding.reason(), finding.message())))
                .toList();
    }

    /** Whether a finding's object accepts its reason, in the manifests or else on the cluster. */
    static Predicate<Finding> acceptedIn(Outcome outcome) {
        Map<Ref, Resource> stored = new HashMap<>();
        outcome.objects().forEach(object -> stored.put(object.ref(), object));
        return finding -> outcome.manifests()
                .find(finding.object())
                .map(Manifest::json)
                .or(() -> Optional.ofNullable(stored.get(finding.object())).map(Resource::json))
                .filter(object -> accepted(object).contains(finding.reason()))
                .isPresent();
    }

    private static List<String> accepted(Json object) {
        return Stream.of(object.get("metadata", "annotations", ACCEPT).text().split("[,\\s\\h]+", -1))
                .filter(reason -> !reason.isEmpty())
                .toList();
    }
}
