package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.gatewayapi.Namespaces;
import dev.serai.gatewayapi.References;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.readers.core.Numbers;
import dev.serai.readers.core.Target;
import dev.serai.readers.core.Tenancy;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Seniority;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Listeners that are added to a Gateway from outside it. */
record ListenerSetPart(
        Resource source,
        Map<String, String> labels,
        Seniority seniority,
        Ref gateway,
        List<ListenerSpec> listeners,
        List<Finding> unknown)
        implements ListenerOwner {
    static ListenerSetPart of(Resource source, Json object) {
        Numbers numbers = new Numbers(source.ref());
        return new ListenerSetPart(
                source,
                Target.labelsOf(object),
                Seniority.of(object),
                References.ref(
                        object.get("spec", "parentRef"),
                        GatewayApi.GATEWAY,
                        source.ref().namespace()),
                ListenerOwner.listenersOf(object, numbers),
                numbers.unknown());
    }

    static Key joining(Ref gateway) {
        return new Key("listener sets", gateway);
    }

    @Override
    public List<Key> keys() {
        return List.of(joining(gateway));
    }

    /** Whether its Gateway exists and admits it. Only then do its listeners take routes. */
    boolean isAdmitted(Model model) {
        return model.part(gateway) instanceof GatewayPart parent
                && parent.listenerSets().admits(ref().namespace(), Tenancy.labels(model, ref()));
    }

    /** Whether only an absent Gateway or Namespace, which other files may hold, keeps it from being admitted. */
    boolean isDangling(Model model) {
        if (model.part(gateway) instanceof GatewayPart parent) {
            return !isAdmitted(model) && parent.listenerSets().readsLabels() && Tenancy.labels(model, ref()) == null;
        }
        return gateway.kind().equals(GatewayApi.GATEWAY) && model.lacks(gateway);
    }

    boolean isPresumed(Model model) {
        return isDangling(model) && (model.isElsewhere(gateway) || model.isElsewhere(Tenancy.namespaceOf(ref())));
    }

    @Override
    public void link(Model model, Links links) {
        unknown.forEach(links::finding);
        linkListeners(model, links);
        if (isAdmitted(model)) {
            links.edge(Node.of(gateway), Node.of(ref()));
            return;
        }
        Finding.Severity severity = isDangling(model) ? Finding.Severity.WARNING : Finding.Severity.ERROR;
        refusal(model)
                .ifPresent(why -> links.finding(
                        Finding.of(new FieldRef(ref(), "spec.parentRef"), severity, Reason.NotAllowed, why)));
    }

    private Optional<String> refusal(Model model) {
        if (!gateway.kind().equals(GatewayApi.GATEWAY)) {
            return Optional.of("its parent is a " + gateway.kind() + "; set parentRef to a Gateway");
        } else if (model.lacks(gateway)) {
            return Optional.of(gateway + " was not found; create it, or correct the parentRef's name and namespace");
        }
        if (!(model.part(gateway) instanceof GatewayPart parent)
                || model.unreadable().contains(Kind.NAMESPACE) && isDangling(model)) {
            return Optional.empty();
        }
        Namespaces allowed = parent.listenerSets();
        return Optional.of(gateway
                + switch (allowed.from()) {
                    case SELECTOR ->
                        " admits ListenerSets only from namespaces with %s; label Namespace %s to match, or widen"
                                .formatted(allowed.selector(), ref().namespace());
                    case SAME -> " admits ListenerSets only from its own namespace; widen";
                    default -> " admits no ListenerSets; set";
                }
                + " its allowedListeners.namespaces");
    }
}
