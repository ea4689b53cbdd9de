package dev.serai.cli.check;

import dev.serai.manifests.Manifest;
import dev.serai.manifests.Source;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks the field of an object that a finding is about: of those that its reason points to, the one that it names. Internal. */
public final class Blame {
    private static final Set<Reason> LED_BY_PATH =
            Set.of(Reason.UnknownField, Reason.MissingField, Reason.InvalidValue, Reason.Malformed);
    private static final Pattern RULE = Pattern.compile("spec\\.rules\\[(\\d+)]");
    private static final int UNNAMED = Integer.MAX_VALUE;

    private Blame() {}

    static boolean startsWithPath(Finding finding) {
        return finding.message().startsWith("spec.")
                || Reason.of(finding).filter(LED_BY_PATH::contains).isPresent();
    }

    public static Source source(Finding finding, Manifest manifest) {
        return manifest.source(
                startsWithPath(finding)
                        ? finding.message()
                        : field(finding, manifest.json()).path());
    }

    /** The object itself if no one field can be told. */
    static Json field(Finding finding, Json object) {
        List<Json> candidates = Reason.of(finding).stream()
                .flatMap(reason -> reason.fields.stream())
                .flatMap(path -> at(object, List.of(path.split("\\.", -1))))
                .toList();
        String message = finding.message();
        return candidates.stream()
                .filter(field -> candidates.size() == 1 || mention(message, name(field)) != UNNAMED)
                .min(Comparator.comparingInt((Json field) -> mention(message, name(field)))
                        .thenComparingLong(field -> -details(message, field)))
                .orElse(object);
    }

    private static Stream<Json> at(Json value, List<String> steps) {
        if (value.isList()) {
            return value.items().stream().flatMap(item -> at(item, steps));
        }
        if (steps.isEmpty()) {
            return Stream.of(value).filter(Json::exists);
        }
        return value.isObject() ? at(value.get(steps.get(0)), steps.subList(1, steps.size())) : Stream.empty();
    }

    private static String name(Json field) {
        Object name = field.isObject() ? field.get("name").value() : field.value();
        Matcher rule = RULE.matcher(field.path());
        return name != null ? name.toString() : rule.matches() ? "rule-" + (Integer.parseInt(rule.group(1)) + 1) : "";
    }

    /** Of two references to one name, the message also has the port or section of the one that it means. */
    private static long details(String message, Json field) {
        return !field.isObject()
                ? 0
                : field.fields().values().stream()
                        .filter(member -> !member.isObject() && !member.isList())
                        .mapToInt(member -> mention(message, String.valueOf(member.value())))
                        .filter(at -> at != UNNAMED)
                        .mapToLong(at -> 2L * message.length() - at)
                        .sum();
    }

    // Before a slash, a word is a namespace.
    private static int mention(String message, String word) {
        Matcher found = Pattern.compile("(?<![\\w.-])" + Pattern.quote(word) + "(?![\\w/-]|\\.\\w)")
                .matcher(message);
        return !word.isEmpty() && found.find() ? found.start() : UNNAMED;
    }
}
