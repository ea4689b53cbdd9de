package dev.serai.deploy;

import dev.serai.resource.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** One verb on one resource, as a role gives it. An empty namespace or name stands for all. */
record Grant(String role, String namespace, String group, String resource, String name, String verb) {
    /** What the roles among these objects allow, however their rules are grouped. */
    static Set<Grant> of(List<Json> objects) {
        List<Grant> all = new ArrayList<>();
        for (Json role : objects) {
            if (role.get("kind").text().endsWith("Role")) {
                role.get("rules").items().forEach(rule -> all.addAll(of(role.get("metadata"), rule)));
            }
        }
        return all.stream()
                .filter(each -> all.stream().noneMatch(wider -> !wider.equals(each) && wider.covers(each)))
                .collect(Collectors.toSet());
    }

    private static List<Grant> of(Json role, Json rule) {
        List<String> names =
                rule.get("resourceNames").exists() ? rule.get("resourceNames").texts() : List.of("");
        List<Grant> grants = new ArrayList<>();
        for (String group : rule.get("apiGroups").texts()) {
            for (String resource : rule.get("resources").texts()) {
                for (String name : names) {
                    for (String verb : rule.get("verbs").texts()) {
                        grants.add(new Grant(
                                role.get("name").text(), role.get("namespace").text(), group, resource, name, verb));
                    }
                }
            }
        }
        return grants;
    }

    private boolean covers(Grant other) {
        return equals(new Grant(
                other.role,
                namespace.isEmpty() ? "" : other.namespace,
                other.group,
                other.resource,
                name.isEmpty() ? "" : other.name,
                other.verb));
    }
}
