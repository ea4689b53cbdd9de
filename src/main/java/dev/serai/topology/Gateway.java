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
        List<Node> sections,
        boolean unaddressed)
        implements Outline.Selectable {

    static Gateway of(Resource source, Node node, Json object) {
        Json status = object.get("status");
        List<Listener> listeners = Listener.allOf(object);
        return new Gateway(
                source,
                node,
                Outline.labels(object),
                new Ref(
                        GatewayApi.GATEWAY_CLASS,
                        "",
                        object.get("spec", "gatewayClassName").text()),
                listeners,
                listeners.stream()
                        .map(listener -> Node.section(source.ref(), listener.name()))
                        .toList(),
                !status.fields().isEmpty() && status.get("addresses").items().isEmpty());
    }

    Node node(Listener listener) {
        for (Node section : sections) {
            if (listener.name().equals(section.section())) {
                return section;
            }
        }
        throw new IllegalArgumentException(listener.name() + " is no listener of " + ref());
    }
}
