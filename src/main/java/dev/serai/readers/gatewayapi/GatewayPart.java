package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.gatewayapi.Namespaces;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Entry;
import dev.serai.policy.Policy;
import dev.serai.policy.istio.GatewayPods;
import dev.serai.readers.core.Numbers;
import dev.serai.readers.core.Target;
import dev.serai.readers.core.Tenancy;
import dev.serai.readers.policies.SelectableGateway;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Seniority;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One Gateway.
 *
 * @param listenerSets where those that it admits may be
 * @param unaddressed whether it has a status, and that shows no address
 * @param annotations their keys
 * @param inline its own TLS settings, as a policy
 */
record GatewayPart(
        Resource source,
        Map<String, String> labels,
        Seniority seniority,
        Ref gatewayClass,
        @Nullable Ref parameters,
        List<ListenerSpec> listeners,
        Namespaces listenerSets,
        boolean unaddressed,
        Set<String> annotations,
        GatewayPods pods,
        @Nullable Policy inline,
        List<Finding> unknown)
        implements ListenerOwner, SelectableGateway {
    static GatewayPart of(Resource source, Json object, Catalogue catalogue) {
        Json status = object.get("status");
        Entry own = catalogue.find(GatewayApi.GATEWAY);
        Numbers numbers = new Numbers(source.ref());
        return new GatewayPart(
                source,
                Target.labelsOf(object),
                Seniority.of(object),
                new Ref(
                        GatewayApi.GATEWAY_CLASS,
                        "",
                        object.get("spec", "gatewayClassName").text()),
                GatewayApiReader.parameters(
                        object.get("spec", "infrastructure"), source.ref().namespace()),
                ListenerOwner.listenersOf(object, numbers),
                Namespaces.ofListenerSets(object),
                !status.fields().isEmpty() && status.get("addresses").items().isEmpty(),
                Set.copyOf(object.get("metadata", "annotations").fields().keySet()),
                GatewayPods.of(object),
                own == null || !own.root().get(object).exists() ? null : Policy.of(own, object, List.of()),
                numbers.unknown());
    }

    @Override
    public Ref gateway() {
        return ref();
    }

    @Override
    public String controller(Model model) {
        return model.part(gatewayClass) instanceof GatewayApiReader.ClassPart found ? found.controller() : "";
    }

    @Override
    public List<Key> keys() {
        return List.of(SelectableGateway.ALL);
    }

    @Override
    public void link(Model model, Links links) {
        if (model.has(gatewayClass)) {
            links.edge(Node.of(gatewayClass), Node.of(ref()));
        }
        Tenancy.missing(
                model,
                new FieldRef(ref(), "spec.gatewayClassName"),
                gatewayClass,
                Reason.GatewayClassNotFound,
                "gatewayClassName",
                links);
        unknown.forEach(links::finding);
        linkListeners(model, links);
    }
}
