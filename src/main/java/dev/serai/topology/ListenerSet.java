package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Listener;
import dev.serai.gatewayapi.References;
import dev.serai.gatewayapi.Seniority;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Map;

/** Listeners that are added to a Gateway from outside it. */
record ListenerSet(
        Resource source,
        Node node,
        Map<String, String> labels,
        Seniority seniority,
        Ref gateway,
        List<Listener> listeners,
        List<Node> sections)
        implements ListenerOwner {

    static ListenerSet of(Resource source, Node node, Json object) {
        List<Listener> listeners = Listener.allOf(object);
        return new ListenerSet(
                source,
                node,
                Outline.labels(object),
                Seniority.of(object),
                References.ref(
                        object.get("spec", "parentRef"),
                        GatewayApi.GATEWAY,
                        source.ref().namespace()),
                listeners,
                ListenerOwner.sections(source.ref(), listeners));
    }

    /** Whether its Gateway exists and admits it. Only then do its listeners take routes. */
    boolean isAdmitted(Inventory inventory) {
        String home = ref().namespace();
        return inventory.get(gateway) instanceof Gateway parent
                && parent.listenerSets().admits(home, inventory.namespaceLabels(home));
    }

    /** Whether only an absent Gateway or Namespace, which other files may hold, keeps it from being admitted. */
    boolean isDangling(Inventory inventory) {
        if (inventory.get(gateway) instanceof Gateway parent) {
            return !isAdmitted(inventory)
                    && parent.listenerSets().readsLabels()
                    && inventory.namespaceLabels(ref().namespace()) == null;
        }
        return gateway.kind().equals(GatewayApi.GATEWAY) && inventory.lacks(gateway);
    }
}
