package dev.serai.checks;

import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The annotation {@code serai.dev/accept} on two sides of a change. It accepts a standing finding for as long as it is
 * there, and a loss only in the change that adds or edits it.
 *
 * @param before for each object that has it, each reason with its note
 */
public record Acceptance(Map<Ref, Map<String, String>> before, Map<Ref, Map<String, String>> after) {
    public static final String ANNOTATION = "serai.dev/accept";

    private static final Pattern ENTRY = Pattern.compile("([^,=\\s\\h]+)(?:[\\s\\h]*=([^,\\n]*))?");

    /** @param objects of which a later one replaces an earlier */
    public static Map<Ref, Map<String, String>> in(Stream<Resource> objects) {
        Map<Ref, Map<String, String>> accepted = new HashMap<>();
        objects.forEach(object -> {
            Json annotations = object.json().get("metadata", "annotations");
            accepted.remove(object.ref());
            if (annotations.isObject() && annotations.get(ANNOTATION).value() instanceof String text) {
                accepted.put(
                        object.ref(),
                        ENTRY.matcher(text)
                                .results()
                                .collect(Collectors.toMap(
                                        entry -> entry.group(1),
                                        entry -> Objects.toString(entry.group(2), "")
                                                .strip(),
                                        (one, other) -> one + other)));
            }
        });
        return accepted;
    }

    boolean was(Finding finding) {
        return before.getOrDefault(finding.object(), Map.of()).containsKey(finding.reason());
    }

    boolean is(Finding finding) {
        return after.getOrDefault(finding.object(), Map.of()).containsKey(finding.reason());
    }

    /** An object that is renamed brings its old annotation along, and that accepts nothing new. */
    boolean isAddedFor(Finding loss) {
        Ref object = loss.object();
        String note = after.getOrDefault(object, Map.of()).get(loss.reason());
        return note != null
                && !loss.is(Reason.InvariantBroken)
                && before.entrySet().stream()
                        .filter(old -> old.getKey().equals(object)
                                || old.getKey().kind().equals(object.kind())
                                        && old.getKey().namespace().equals(object.namespace())
                                        && !after.containsKey(old.getKey()))
                        .noneMatch(old -> note.equals(old.getValue().get(loss.reason())));
    }
}
