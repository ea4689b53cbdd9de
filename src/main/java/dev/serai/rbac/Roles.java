package dev.serai.rbac;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;

import dev.serai.camel.Access;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** One job's needs in one cluster as YAML: a role for each namespace, each bound to the account {@code serai}. */
final class Roles {
    // YAML 1.1, which kubectl reads, takes these words for booleans and null.
    private static final Pattern PLAIN = Pattern.compile("(?!(y|n|yes|no|on|off|true|false|null)$)[a-z][a-z0-9./-]*");
    private static final int WIDEST_LIST = 80;

    private final Needs needs;
    private final String cluster;
    private final String accountNamespace;

    private record Target(String group, String resource, String name) {}

    private record Rule(String group, String name, Set<Verb> verbs) {}

    Roles(Needs needs, String cluster, String accountNamespace) {
        this.needs = needs;
        this.cluster = cluster;
        this.accountNamespace = accountNamespace;
    }

    /** Empty if the job needs nothing there. */
    String yaml() {
        String name = needs.name() + (cluster.equals(Access.HOME) ? "" : ":" + cluster);
        StringBuilder yaml = new StringBuilder();
        needs.in(cluster).stream()
                .collect(groupingBy(Permission::namespace, TreeMap::new, toCollection(ArrayList::new)))
                .forEach((namespace, permissions) -> yaml.append(bound(name, namespace, rules(permissions))));
        if (needs.isOpen(cluster)) {
            yaml.append(bound(name + ":more-kinds", "", """
                    # To let the job read a further kind, give a ClusterRole with list and watch on it this label.
                    aggregationRule:
                      clusterRoleSelectors:
                        - matchLabels: {serai.dev/aggregate-to-%s: "true"}
                    """.formatted(needs.job())));
        }
        return yaml.toString();
    }

    private String bound(String name, String namespace, String body) {
        String kind = namespace.isEmpty() ? "ClusterRole" : "Role";
        return head(kind, name, namespace)
                + body
                + head(kind + "Binding", name, namespace)
                + """
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %s, name: %s}
                subjects:
                  - {kind: ServiceAccount, namespace: %s, name: serai}
                """.formatted(kind, scalar(name), scalar(accountNamespace));
    }

    private String head(String kind, String name, String namespace) {
        return "---\napiVersion: rbac.authorization.k8s.io/v1\nkind: " + kind + "\nmetadata:\n"
                + (namespace.isEmpty() ? "" : "  namespace: " + scalar(namespace) + "\n")
                + "  name: " + scalar(name) + "\n"
                + "  labels: {app.kubernetes.io/name: serai"
                + (needs.job().isEmpty() ? "" : ", serai.dev/job: " + scalar(needs.job())) + "}\n";
    }

    // Resources that differ in nothing else share a rule.
    private static String rules(List<Permission> permissions) {
        Comparator<Target> order = Comparator.comparing(Target::group)
                .thenComparing(Target::resource)
                .thenComparing(Target::name);
        Map<Rule, List<String>> rules = new LinkedHashMap<>();
        permissions.stream()
                .collect(groupingBy(
                        each -> new Target(each.group(), each.resource(), each.name()),
                        () -> new TreeMap<>(order),
                        mapping(Permission::verb, toCollection(() -> EnumSet.noneOf(Verb.class)))))
                .forEach((target, verbs) -> rules.computeIfAbsent(
                                new Rule(target.group, target.name, verbs), rule -> new ArrayList<>())
                        .add(target.resource));
        StringBuilder yaml = new StringBuilder("rules:\n");
        rules.forEach((rule, resources) -> yaml.append("  - apiGroups:" + list(List.of(rule.group))
                + "    resources:" + list(resources)
                + (rule.name.isEmpty() ? "" : "    resourceNames:" + list(List.of(rule.name)))
                + "    verbs:" + list(rule.verbs)));
        return yaml.toString();
    }

    private static String list(Collection<?> items) {
        List<String> scalars =
                items.stream().map(item -> scalar(item.toString())).toList();
        String line = " [" + String.join(", ", scalars) + "]\n";
        return line.length() <= WIDEST_LIST
                ? line
                : scalars.stream().collect(joining("\n      - ", "\n      - ", "\n"));
    }

    private static String scalar(String text) {
        return PLAIN.matcher(text).matches() ? text : Text.quote(text);
    }
}
