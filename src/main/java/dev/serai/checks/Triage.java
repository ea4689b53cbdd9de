package dev.serai.checks;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Finding;
import dev.serai.resource.Spelling;
import dev.serai.resource.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How a team lives with findings: {@code --severity}.
 *
 * @param severities by reason; empty for one that is off
 */
public record Triage(Map<String, Optional<Finding.Severity>> severities) {
    public static final Triage NONE = new Triage(Map.of());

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

    /** @throws CannotRunException for a reason that nothing can give */
    public void requireKnown(Set<String> known) {
        for (String reason : severities.keySet()) {
            if (!known.contains(reason)) {
                throw new CannotRunException("--severity names " + unknown(reason, known) + ".");
            }
        }
    }

    /** The end of a sentence about a word that is no reason. */
    public static String unknown(String reason, Set<String> known) {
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
                                .map(finding::rated))
                .toList();
    }
}
