package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Namespaces;
import dev.serai.gatewayapi.References;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Selector;
import java.util.List;

/** What a policy or an extension aims at, by name or by label. None of it need exist. */
record Targets(List<Node> named, List<Selection> selections) {
    /** One entry of Envoy Gateway's {@code targetSelectors}. */
    record Selection(Kind kind, Selector selector, Namespaces namespaces) {}

    /** The older {@code targetRef} if it is set, or else {@code targetRefs}. */
    static List<Json> references(Json spec) {
        Json single = spec.get("targetRef");
        return single.get("name").exists()
                ? List.of(single)
                : spec.get("targetRefs").items();
    }

    /** @param roaming whether a reference may name another namespace than {@code home} */
    static Targets of(Json spec, String home, boolean roaming) {
        List<Node> named = references(spec).stream()
                .map(reference -> node(reference, home, roaming))
                .distinct()
                .toList();
        List<Selection> selections = spec.get("targetSelectors").items().stream()
                .map(selection -> new Selection(
                        References.kind(selection, GatewayApi.GATEWAY),
                        Selector.of(selection),
                        Namespaces.of(selection.get("namespaces"), home)))
                .toList();
        return new Targets(List.copyOf(named), List.copyOf(selections));
    }

    private static Node node(Json reference, String home, boolean roaming) {
        boolean service = reference.get("kind").text().equals(Kinds.SERVICE.name());
        Ref written = References.ref(reference, service ? Kinds.SERVICE : GatewayApi.GATEWAY, home);
        String namespace = roaming ? written.namespace() : home;
        Ref target = new Ref(
                written.kind(), written.kind().equals(GatewayApi.GATEWAY_CLASS) ? "" : namespace, written.name());
        String section = reference.get("sectionName").text();
        return section.isEmpty() ? Node.targetable(target) : Node.section(target, section);
    }
}
