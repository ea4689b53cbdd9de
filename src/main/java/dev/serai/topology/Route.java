package dev.serai.topology;

import dev.serai.gatewayapi.Attachment;
import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.gatewayapi.References;
import dev.serai.gatewayapi.RuleNames;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.policy.Hooks;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A route of any kind. Its matches and filters are not kept: they are parsed from the source when someone asks.
 *
 * @param parents the Gateways and ListenerSets that it names
 * @param otherParents of kinds that Serai does not follow, such as a mesh's Service
 * @param backends the Services that take its requests
 * @param consulted the Services that its filters name: mirrors and {@code ExternalAuth}
 */
record Route(
        Resource source,
        Node node,
        Map<String, String> labels,
        List<String> hostnames,
        List<ParentRef> parents,
        List<Ref> otherParents,
        boolean usesDefaultGateways,
        List<Node> sections,
        List<Backend> backends,
        List<Backend> consulted,
        Hooks hooks)
        implements Outline.Selectable {

    /** @param port 0 if none is given */
    record Backend(Node rule, Ref service, int port) {}

    static Route of(Resource source, Node node, Json object, Hooks hooks) {
        Ref ref = source.ref();
        Json spec = object.get("spec");
        List<Json> rules = RuleNames.rules(ref.kind(), spec);
        // Parsing them whole refuses a field of the wrong type now, and not when a request is asked about.
        List<Node> sections = RouteRule.allOf(ref, object).stream()
                .map(rule -> Node.section(ref, rule.name().intern()))
                .toList();
        List<Backend> backends = new ArrayList<>();
        List<Backend> consulted = new ArrayList<>();
        for (int i = 0; i < rules.size(); i++) {
            Node rule = sections.get(i);
            addConsulted(rule, rules.get(i), consulted);
            for (Json backend : rules.get(i).get("backendRefs").items()) {
                addService(rule, backend, backends);
                addConsulted(rule, backend, consulted);
            }
        }
        Map<Boolean, List<ParentRef>> followed = spec.get("parentRefs").items().stream()
                .map(parent -> ParentRef.of(parent, ref.namespace()))
                .collect(Collectors.partitioningBy(
                        parent -> GatewayApi.PARENTS.contains(parent.parent().kind())));
        return new Route(
                source,
                node,
                Outline.labels(object),
                List.copyOf(spec.get("hostnames").texts()),
                List.copyOf(followed.getOrDefault(true, List.of())),
                List.copyOf(followed.getOrDefault(false, List.of()).stream()
                        .map(ParentRef::parent)
                        .toList()),
                spec.get("useDefaultGateways").text().equals("All"),
                List.copyOf(sections),
                List.copyOf(backends),
                List.copyOf(consulted),
                hooks);
    }

    private static void addConsulted(Node rule, Json holder, List<Backend> consulted) {
        for (Json filter : holder.get("filters").items()) {
            addService(rule, filter.get("requestMirror", "backendRef"), consulted);
            addService(rule, filter.get("externalAuth", "backendRef"), consulted);
        }
    }

    private static void addService(Node rule, Json reference, List<Backend> backends) {
        Ref service = References.ref(reference, Kinds.SERVICE, rule.object().namespace());
        if (reference.exists() && service.kind().equals(Kinds.SERVICE)) {
            backends.add(new Backend(rule, service, (int) reference.get("port").integer(0)));
        }
    }

    Attachment attach(ParentRef parent, ListenerOwner owner, Inventory inventory) {
        return Attachment.of(ref(), hostnames, inventory.namespaceLabels(ref().namespace()), parent, owner.listeners());
    }

    /** A sentence for each way in which it may get requests that Serai does not see. */
    List<String> unfollowed() {
        List<String> notes = new ArrayList<>();
        otherParents.forEach(
                parent -> notes.add("%s names %s as a parent, and Serai follows only Gateways and ListenerSets of %s"
                        .formatted(ref(), parent, GatewayApi.GROUP)));
        if (usesDefaultGateways) {
            notes.add(ref() + " sets useDefaultGateways, and Serai does not follow it to the default Gateways");
        }
        return notes;
    }
}
