package dev.serai.constraint;

import dev.serai.resource.Difference;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The Gatekeeper object that a Constraint stands for. */
final class Target {
    /** The label that marks a target as ours. It holds the Constraint's namespace. */
    static final String MARK = "serai.dev/source-namespace";

    private static final int NAME_LIMIT = 63;
    private static final List<String> ACTIONS = List.of("deny", "dryrun", "warn", "scoped");

    private Target() {}

    /** @throws CannotSyncException if Gatekeeper could make no sense of the Constraint */
    static Map<String, Object> of(Constraint constraint) {
        String name = constraint.ref().name();
        if (name.length() > NAME_LIMIT) {
            throw new CannotSyncException(
                    "Gatekeeper refuses a name of more than " + NAME_LIMIT + " characters; choose a shorter one");
        }
        Map<String, Object> metadata = new LinkedHashMap<>();
        metadata.put("name", name);
        metadata.put("labels", Map.of(MARK, constraint.ref().namespace()));
        Map<String, Object> target = new LinkedHashMap<>();
        target.put("kind", constraint.kind());
        target.put("metadata", metadata);
        target.put("spec", spec(constraint.spec()));
        return target;
    }

    /** The paths of the parameters that were sent and that the server did not keep. */
    static List<String> pruned(Json sent, Json stored) {
        return Difference.dropped(sent.get("spec", "parameters"), stored.get("spec", "parameters"));
    }

    private static Map<String, Object> spec(Json source) {
        Map<String, Object> spec = new LinkedHashMap<>();
        spec.put("match", Match.of(source.get("match")));
        if (!source.get("parameters").fields().isEmpty()) {
            spec.put("parameters", parameters(source.get("parameters")).toMap());
        }
        String action = source.get("enforcementAction").text();
        if (!action.isEmpty()) {
            // While its webhook is down Gatekeeper stores any action, and enforces none that it does not know.
            if (!ACTIONS.contains(action) && !Placeholder.isIn(action)) {
                throw new CannotSyncException("spec.enforcementAction is " + Text.quote(action)
                        + ", but must be one of " + String.join(", ", ACTIONS));
            }
            spec.put("enforcementAction", action);
        }
        return spec;
    }

    private static Json parameters(Json given) {
        Json raw = given.fields().get("rawJSON");
        if (raw == null) {
            return given;
        }
        String rule = raw.path() + " must be a string that holds a JSON object";
        try {
            Json parsed = raw.value() instanceof String text ? JsonText.parse(text) : Json.ABSENT;
            if (!parsed.isObject()) {
                throw new CannotSyncException(rule + ", such as '{\"labels\": [\"owner\"]}'");
            }
            return parsed;
        } catch (MalformedException e) {
            throw new CannotSyncException(rule + ", but is " + e.getMessage());
        }
    }
}
