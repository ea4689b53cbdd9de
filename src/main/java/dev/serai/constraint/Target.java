package dev.serai.constraint;

import dev.serai.resource.Difference;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The Gatekeeper object that a Constraint stands for. */
final class Target {
    /** The label that marks a target as ours. It holds the Constraint's namespace. */
    static final String MARK = "serai.dev/source-namespace";

    private static final int NAME_LIMIT = 63;
    private static final String ACTION = "enforcementAction";
    private static final String DEFAULT_ACTION = "deny";

    private Target() {}

    /**
     * @param found the target as it is; absent if there is none
     * @throws CannotSyncException if Gatekeeper could make no sense of the Constraint
     */
    static Map<String, Object> of(Constraint constraint, Json found) {
        String name = constraint.ref().name();
        if (name.length() > NAME_LIMIT) {
            throw new CannotSyncException(
                    "Gatekeeper refuses a name of more than " + NAME_LIMIT + " characters; choose a shorter one");
        }
        Map<String, Object> metadata = new LinkedHashMap<>();
        metadata.put("name", name);
        metadata.put("labels", Map.of(MARK, constraint.ref().namespace()));
        if (found.exists()) {
            // Only the object whose owner was checked may be overwritten.
            metadata.put("uid", found.get("metadata", "uid").text());
        }
        Map<String, Object> target = new LinkedHashMap<>();
        target.put("apiVersion", "constraints.gatekeeper.sh/v1beta1");
        target.put("kind", constraint.kind());
        target.put("metadata", metadata);
        target.put("spec", spec(constraint.spec(), found.get("spec")));
        return target;
    }

    /** The paths of the parameters that were sent and that the server did not keep. */
    static List<String> pruned(Json sent, Json stored) {
        return Difference.between(sent.get("spec", "parameters"), stored.get("spec", "parameters")).stream()
                .filter(difference -> difference.after() == null)
                .flatMap(difference -> difference.path().equals("spec.parameters")
                        ? sent.get("spec", "parameters").fields().values().stream()
                                .map(Json::path)
                        : Stream.of(difference.path()))
                .toList();
    }

    private static Map<String, Object> spec(Json source, Json found) {
        Map<String, Object> spec = new LinkedHashMap<>();
        spec.put("match", Match.of(source.get("match")));
        if (!source.get("parameters").fields().isEmpty()) {
            spec.put("parameters", parameters(source.get("parameters")).toMap());
        }
        String action = source.get(ACTION).text();
        if (!action.isEmpty()) {
            spec.put(ACTION, action);
        } else if (differsOnlyByDefaultAction(Json.of(spec), found)) {
            spec.put(ACTION, DEFAULT_ACTION);
        }
        return spec;
    }

    // The server would put the default back, so removing it is no reason to write.
    private static boolean differsOnlyByDefaultAction(Json spec, Json found) {
        return found.isObject()
                && DEFAULT_ACTION.equals(found.get(ACTION).value())
                && spec.get("match").equals(found.get("match"))
                && spec.get("parameters").equals(found.get("parameters"));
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
