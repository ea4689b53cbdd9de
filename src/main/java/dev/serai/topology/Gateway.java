package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Listener;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Map;

/** @param unaddressed whether it has a status, and that shows no address */
record Gateway(
        Resource source,
        Node node,
        Map<String, String> labels,
        Ref gatewayClass,
        List<Listener> listeners,
        boolean unaddressed)
        implements Outline.Selectable {

    static Gateway of(Resource source, Node node, Json object) {
        Json status = object.get("status");
        return new Gateway(
                source,
                node,
                Outline.labels(object),
                new Ref(
                        GatewayApi.GATEWAY_CLASS,
                        "",
                        object.get("spec", "gatewayClassName").text()),
                Listener.allOf(object),
                status.exists() && status.get("addresses").items().isEmpty());
    }

    Node node(Listener listener) {
        return Node.section(ref(), listener.name());
    }

    List<Node> sections() {
        return listeners.stream().map(this::node).distinct().toList();
    }
}
