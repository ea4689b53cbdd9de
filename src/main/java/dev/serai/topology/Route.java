package dev.serai.topology;

import dev.serai.gatewayapi.Attachment;
import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.gatewayapi.References;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A route of any kind. Parents that are not Gateways and backends that are not Services are left out. */
record Route(
        Resource source,
        Node node,
        Map<String, String> labels,
        List<String> hostnames,
        List<ParentRef> parents,
        List<Node> sections,
        List<Backend> backends)
        implements Outline.Selectable {

    /** @param port 0 if none is given */
    record Backend(Node rule, Ref service, int port) {}

    static Route of(Resource source, Node node, Json object) {
        Ref ref = source.ref();
        Json spec = object.get("spec");
        // The CRD gives an HTTPRoute without rules one that matches everything.
        List<Json> rules = !spec.get("rules").exists() && ref.kind().equals(GatewayApi.HTTP_ROUTE)
                ? List.of(Json.ABSENT)
                : spec.get("rules").items();
        List<Node> sections = new ArrayList<>();
        List<Backend> backends = new ArrayList<>();
        for (Json rule : rules) {
            Node section = Node.section(
                    ref, rule.get("name").text("rule-" + (sections.size() + 1)).intern());
            sections.add(section);
            for (Json backend : rule.get("backendRefs").items()) {
                Ref service = References.ref(backend, Kinds.SERVICE, ref.namespace());
                if (service.kind().equals(Kinds.SERVICE)) {
                    backends.add(new Backend(
                            section, service, (int) backend.get("port").integer(0)));
                }
            }
        }
        List<ParentRef> parents = spec.get("parentRefs").items().stream()
                .map(parent -> ParentRef.of(parent, ref.namespace()))
                .filter(parent -> parent.parent().kind().equals(GatewayApi.GATEWAY))
                .toList();
        return new Route(
                source,
                node,
                Outline.labels(object),
                List.copyOf(spec.get("hostnames").texts()),
                List.copyOf(parents),
                List.copyOf(sections),
                List.copyOf(backends));
    }

    Attachment attach(ParentRef parent, Gateway gateway, Inventory inventory) {
        return Attachment.of(
                ref(), hostnames, inventory.namespaceLabels(ref().namespace()), parent, gateway.listeners());
    }
}
