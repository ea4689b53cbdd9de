package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.References;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.stream.Stream;

/** An object of Istio or Envoy Gateway that configures a part of the graph. */
record Extension(Resource source, Node node, Targets targets) implements Outline {
    private static final String ISTIO_ROOT = "istio-system";
    private static final String GATEWAY_LABEL = "gateway.networking.k8s.io/gateway-name";

    static Extension of(Resource source, Node node, Json object) {
        Kind kind = source.ref().kind();
        String home = source.ref().namespace();
        Json spec = object.get("spec");
        if (kind.equals(Kinds.SECURITY_POLICY)) {
            return new Extension(source, node, Targets.of(spec, home, false));
        }
        List<Ref> named = Targets.references(spec).stream()
                .map(reference -> target(reference, home, kind.equals(Kinds.WASM_PLUGIN)))
                .toList();
        Stream<Ref> gateways = named.stream().filter(target -> target.kind().equals(GatewayApi.GATEWAY));
        if (kind.equals(Kinds.ENVOY_EXTENSION_POLICY)) {
            // Kuadrant draws it on the Gateway even where it names a listener.
            Targets own = Targets.of(spec, home, false);
            List<Node> all = Stream.concat(own.named().stream(), gateways.map(Node::targetable))
                    .distinct()
                    .toList();
            return new Extension(source, node, new Targets(all, own.selections()));
        }
        Stream<Ref> targets = gateways;
        if (kind.equals(Kinds.ENVOY_FILTER)) {
            String selected =
                    spec.get("workloadSelector", "labels", GATEWAY_LABEL).text();
            targets = selected.isEmpty() ? gateways.limit(1) : Stream.of(new Ref(GatewayApi.GATEWAY, home, selected));
        } else if (!kind.equals(Kinds.ENVOY_PATCH_POLICY)) {
            targets = named.stream().filter(target -> istioTakes(target.kind(), home));
        }
        return new Extension(
                source, node, new Targets(targets.map(Node::targetable).toList(), List.of()));
    }

    private static boolean istioTakes(Kind target, String home) {
        return target.equals(GatewayApi.GATEWAY)
                || target.equals(Kinds.SERVICE)
                || target.equals(GatewayApi.GATEWAY_CLASS) && home.equals(ISTIO_ROOT);
    }

    // Here a blank group or kind is the same as an omitted one, and Istio also calls the core group "core".
    private static Ref target(Json reference, String home, boolean roaming) {
        String name = reference.get("name").text();
        String kind = reference.get("kind").text();
        String group = reference.get("group").text();
        if (kind.equals(Kinds.SERVICE.name()) && (group.isEmpty() || group.equals("core"))) {
            return new Ref(Kinds.SERVICE, home, name);
        }
        Kind meant =
                new Kind(kind.isEmpty() ? GatewayApi.GATEWAY.name() : kind, group.isEmpty() ? GatewayApi.GROUP : group);
        String namespace = roaming ? References.ref(reference, meant, home).namespace() : home;
        return new Ref(meant, meant.equals(GatewayApi.GATEWAY_CLASS) ? "" : namespace, name);
    }
}
