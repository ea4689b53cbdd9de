package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Listener;
import dev.serai.gatewayapi.Namespaces;
import dev.serai.policy.Hooks;
import dev.serai.policy.Workload;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * @param listenerSets where those that it admits may be
 * @param unaddressed whether it has a status, and that shows no address
 * @param annotations their keys
 */
record Gateway(
        Resource source,
        Node node,
        Map<String, String> labels,
        Ref gatewayClass,
        List<Listener> listeners,
        List<Node> sections,
        Namespaces listenerSets,
        boolean unaddressed,
        Set<String> annotations,
        Workload workload,
        Hooks hooks)
        implements ListenerOwner {

    static Gateway of(Resource source, Node node, Json object, Hooks hooks) {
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
                ListenerOwner.sections(source.ref(), listeners),
                Namespaces.ofListenerSets(object),
                !status.fields().isEmpty() && status.get("addresses").items().isEmpty(),
                Set.copyOf(object.get("metadata", "annotations").fields().keySet()),
                Workload.of(object),
                hooks);
    }

    @Override
    public Ref gateway() {
        return ref();
    }
}
