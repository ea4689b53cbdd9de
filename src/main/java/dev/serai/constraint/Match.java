package dev.serai.constraint;

import dev.serai.resource.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code spec.match} as Gatekeeper gets it: without empty members. Even an empty {@code namespaceSelector} makes
 * Gatekeeper fail where it lacks the Namespace. An unknown member is refused, since without it more would match.
 */
final class Match {
    private static final List<Object> EMPTY = List.of("", List.of(), Map.of());

    private Match() {}

    static Map<String, Object> of(Json source) {
        Map<String, Object> match = new LinkedHashMap<>();
        match.put(
                "kinds", source.get("kinds").items().stream().map(Match::kinds).toList());
        match.put("scope", source.get("scope").text());
        match.put("name", source.get("name").text());
        match.put("source", source.get("source").text());
        match.put("namespaces", source.get("namespaces").texts());
        match.put("excludedNamespaces", source.get("excludedNamespaces").texts());
        match.put("labelSelector", selector(source.get("labelSelector")));
        match.put("namespaceSelector", selector(source.get("namespaceSelector")));
        return withoutEmpty(match, source);
    }

    private static Map<String, Object> kinds(Json source) {
        Map<String, Object> kinds = new LinkedHashMap<>();
        kinds.put("apiGroups", source.get("apiGroups").texts());
        kinds.put("kinds", source.get("kinds").texts());
        return withoutEmpty(kinds, source);
    }

    private static Map<String, Object> selector(Json source) {
        Map<String, Object> selector = new LinkedHashMap<>();
        selector.put("matchLabels", source.get("matchLabels").textFields());
        selector.put(
                "matchExpressions",
                source.get("matchExpressions").items().stream().map(Json::toMap).toList());
        return withoutEmpty(selector, source);
    }

    private static Map<String, Object> withoutEmpty(Map<String, Object> members, Json source) {
        source.fields().forEach((key, field) -> {
            if (!members.containsKey(key)) {
                throw new CannotSyncException(
                        field.path() + " is not a field; choose among " + String.join(", ", members.keySet()));
            }
        });
        members.values().removeIf(EMPTY::contains);
        return members;
    }
}
