package dev.serai.policy;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Namespaces;
import dev.serai.gatewayapi.References;
import dev.serai.model.Node;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Selector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a policy aims at. None of it need exist.
 *
 * @param workload the labels that a Gateway's pods must have; null if it does not attach that way
 * @param unread the field that names its targets, if that is one that its vendor does not read
 * @param ungrouped those that are named without a group
 */
public record Targets(
        List<Named> named,
        List<Selection> selections,
        @Nullable Map<String, String> workload,
        String unread,
        Set<Ref> ungrouped) {

    static final Targets NONE = new Targets(List.of(), List.of(), null, "", Set.of());

    /** One entry of {@code targetSelectors}. */
    public record Selection(
            Kind kind,
            Selector selector,
            Namespaces namespaces,
            @Nullable String section) {
        /** One {@code key=value} that an object must have; empty if it asks for none. */
        public String label() {
            return selector.requirements().stream()
                    .filter(term -> !term.negated() && term.values().size() == 1)
                    .map(term -> term.key() + "=" + term.values().get(0))
                    .findFirst()
                    .orElse("");
        }
    }

    /** @param field where the policy names it */
    public record Named(Node node, String field) {}

    static Targets of(Entry entry, Json spec, String home) {
        Attaching attaching = entry.attaching();
        if (!attaching.aims()) {
            return NONE;
        }
        Map<Attaching.Method, List<Json>> written = new LinkedHashMap<>();
        Json single = spec.get("targetRef");
        written.put(Attaching.Method.TARGET_REF, single.get("name").exists() ? List.of(single) : List.of());
        written.put(Attaching.Method.TARGET_REFS, spec.get("targetRefs").items());
        written.values().removeIf(List::isEmpty);
        List<Attaching.Method> ways = new ArrayList<>(written.keySet());
        // Istio reads the newer field first, and the others the older.
        if (entry.attaches(Attaching.Method.WORKLOAD)) {
            Collections.reverse(ways);
        }
        Optional<Attaching.Method> way = ways.stream().filter(entry::attaches).findFirst();
        List<Selection> selections = spec.get("targetSelectors").items().stream()
                .map(selection -> new Selection(
                        References.kind(selection, GatewayApi.GATEWAY),
                        Selector.of(selection),
                        Namespaces.of(selection.get("namespaces"), home),
                        section(selection, attaching)))
                .toList();
        boolean selects = entry.attaches(Attaching.Method.TARGET_SELECTORS);
        String unread = "";
        if (way.isEmpty() && (!selects || selections.isEmpty())) {
            way = ways.stream().findFirst();
            unread = way.map(Form::written).orElse(selections.isEmpty() ? "" : "targetSelectors");
        }
        List<Json> references = way.map(written::get).orElse(List.of());
        FieldPath selector = attaching.selector();
        Map<String, String> labels =
                selector == null ? null : selector.get(spec).textFields();
        return new Targets(
                references.stream()
                        .map(reference -> new Named(
                                target(reference, home, entry), reference.path().intern()))
                        .toList(),
                selects || !unread.isEmpty() ? selections : List.of(),
                labels != null && (references.isEmpty() || !labels.isEmpty()) ? labels : null,
                unread,
                references.stream()
                        .filter(reference -> reference.get("group").text().isEmpty())
                        .map(reference -> target(reference, home, entry).object())
                        .collect(Collectors.toUnmodifiableSet()));
    }

    private static Node target(Json reference, String home, Entry entry) {
        String name = reference.get("kind").text();
        String group = reference.get("group").text();
        Kind kind;
        if (name.equals(Kind.SERVICE.name()) || name.equals(Kind.NAMESPACE.name())) {
            // Istio also calls the core group "core".
            kind = new Kind(name, group.equals("core") ? "" : group);
        } else if (entry.attaching().drawn() == Attaching.Drawn.POLICY) {
            kind = References.kind(reference, GatewayApi.GATEWAY);
        } else {
            // Kuadrant draws an object whose target has a blank group or kind on the Gateway.
            kind = new Kind(
                    name.isEmpty() ? GatewayApi.GATEWAY.name() : name, group.isEmpty() ? GatewayApi.GROUP : group);
        }
        Ref written = References.ref(reference, kind, home);
        String namespace = entry.attaching().crossNamespace() ? written.namespace() : home;
        boolean clusterScoped = kind.equals(GatewayApi.GATEWAY_CLASS) || kind.equals(Kind.NAMESPACE);
        return Node.of(
                new Ref(kind, clusterScoped ? "" : namespace, written.name()), section(reference, entry.attaching()));
    }

    private static @Nullable String section(Json reference, Attaching attaching) {
        String section = reference.get("sectionName").text();
        return section.isEmpty() || !attaching.sections() ? null : section;
    }
}
