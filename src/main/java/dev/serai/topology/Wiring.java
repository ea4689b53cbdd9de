package dev.serai.topology;

import dev.serai.gatewayapi.Attachment;
import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Grants;
import dev.serai.gatewayapi.Listener;
import dev.serai.gatewayapi.MergedListeners;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns an inventory into a graph. A reference that is refused, or leads nowhere, gives a finding and no edge. */
final class Wiring {
    private final Inventory inventory;
    private final Grants grants;
    private final Graph.Builder graph = new Graph.Builder();
    private final List<Finding> findings = new ArrayList<>();
    private final Set<Ref> backends = new HashSet<>();

    /** @param listeners of each Gateway, with those of its ListenerSets */
    record Result(
            Graph graph,
            List<Finding> findings,
            Placements placements,
            Map<Ref, MergedListeners> listeners,
            Grants grants) {}

    private Wiring(Inventory inventory) {
        this.inventory = inventory;
        this.grants = new Grants(inventory.all(Outline.ReferenceGrant.class).stream()
                .map(Outline.ReferenceGrant::grant)
                .toList());
    }

    /** @param own the ConfigMap that holds the graph; it is drawn even before it exists */
    static Result of(Inventory inventory, Ref own) {
        Wiring wiring = new Wiring(inventory);
        wiring.graph.add(Node.plain(own));
        wiring.objects();
        wiring.gateways();
        Map<Ref, MergedListeners> listeners = new ListenerMerge(inventory, wiring.findings).link(wiring.graph);
        inventory.all(Route.class).forEach(wiring::route);
        Placements placements =
                new Targeting(inventory, wiring.grants, wiring.backends, wiring.findings, wiring.graph).link();
        return new Result(wiring.graph.build(), wiring.findings, placements, listeners, wiring.grants);
    }

    private void objects() {
        List<Outline.Plain> plain = inventory.all(Outline.Plain.class);
        List<Node> classes = plain.stream()
                .map(Outline.Plain::node)
                .filter(node -> node.object().kind().equals(GatewayApi.GATEWAY_CLASS))
                .toList();
        for (Outline.Plain object : plain) {
            graph.add(object.node());
            if (object.ref().kind().equals(Kinds.KUADRANT)) {
                classes.forEach(gatewayClass -> graph.link(object.node(), gatewayClass));
                Ref limitador = new Ref(Kinds.LIMITADOR, object.ref().namespace(), "limitador");
                if (inventory.has(limitador)) {
                    graph.link(object.node(), Node.plain(limitador));
                }
            }
        }
        List<Kind> undrawn = List.of(Kind.NAMESPACE, GatewayApi.REFERENCE_GRANT, Kinds.SERVICE);
        for (Outline.Malformed object : inventory.all(Outline.Malformed.class)) {
            if (!undrawn.contains(object.ref().kind())) {
                graph.add(object.node());
            }
        }
        for (Outline.Malformed object : inventory.malformed()) {
            findings.add(Finding.error(
                    object.ref(),
                    Topology.MALFORMED,
                    String.valueOf(object.fault().getMessage())));
        }
    }

    private void gateways() {
        Map<Ref, List<Node>> certificates = new HashMap<>();
        for (Outline.Certificate certificate : inventory.all(Outline.Certificate.class)) {
            Node node = Node.plain(certificate.ref());
            graph.add(node);
            certificates
                    .computeIfAbsent(certificate.secret(), secret -> new ArrayList<>())
                    .add(node);
        }
        for (Gateway gateway : inventory.all(Gateway.class)) {
            graph.add(gateway.node());
            if (inventory.has(gateway.gatewayClass())) {
                graph.link(Node.targetable(gateway.gatewayClass()), gateway.node());
            } else {
                missing(gateway.ref(), gateway.gatewayClass(), "GatewayClassNotFound", "gatewayClassName");
            }
        }
        for (ListenerOwner owner : inventory.all(ListenerOwner.class)) {
            graph.add(owner.node());
            for (Listener listener : owner.listeners()) {
                graph.link(owner.node(), owner.node(listener));
                for (Ref secret : listener.certificates()) {
                    List<Node> issued = certificates.getOrDefault(secret, List.of());
                    if (permitted(owner.ref(), secret, !issued.isEmpty())) {
                        issued.forEach(certificate -> graph.link(owner.node(listener), certificate));
                    }
                }
            }
        }
    }

    private void route(Route route) {
        graph.add(route.node());
        route.sections().forEach(rule -> graph.link(route.node(), rule));
        for (ParentRef parent : route.parents()) {
            Outline named = inventory.get(parent.parent());
            if (named instanceof ListenerSet set && !set.isAdmitted(inventory)) {
                findings.add(Finding.warning(
                        route.ref(),
                        "NoMatchingParent",
                        "%s has not joined %s, so its listeners take no routes; mend the ListenerSet first"
                                .formatted(set.ref(), set.gateway())));
            } else if (named instanceof ListenerOwner owner) {
                attach(route, parent, owner);
            } else {
                missing(route.ref(), parent.parent(), "NoMatchingParent", "the parentRef's name and namespace");
            }
        }
        route.otherParents().forEach(parent -> misspelt(route.ref(), parent.kind()));
        route.backends().forEach(backend -> backend(route.ref(), backend));
        route.consulted().forEach(backend -> consulted(route.ref(), backend));
    }

    // A parent of another kind is no mistake, unless that kind is in a group that cannot have it.
    private void misspelt(Ref route, Kind parent) {
        boolean ours = GatewayApi.PARENTS.stream().anyMatch(kind -> kind.name().equalsIgnoreCase(parent.name()));
        if (parent.group().equals(GatewayApi.GROUP) || ours && parent.group().isEmpty()) {
            findings.add(Finding.warning(
                    route,
                    "NoMatchingParent",
                    "group %s has no parent of kind %s; correct the parentRef's group and kind"
                            .formatted(Text.quote(parent.group()), parent.name())));
        }
    }

    private void attach(Route route, ParentRef parent, ListenerOwner owner) {
        Ref ref = route.ref();
        Attachment attachment = route.attach(parent, owner, inventory);
        if (attachment instanceof Attachment.Admitted admitted) {
            admitted.listeners().forEach(listener -> graph.link(owner.node(listener), route.node()));
        } else if (attachment instanceof Attachment.Refused refused && !refused.dangling()) {
            findings.add(Finding.error(ref, refused.reason(), refused.message()));
        } else if (attachment instanceof Attachment.Refused refused && inventory.couldRead(Kind.NAMESPACE)) {
            findings.add(Finding.warning(ref, refused.reason(), refused.message()));
        }
    }

    private void backend(Ref route, Route.Backend backend) {
        Ref ref = backend.service();
        boolean permitted = permitted(route, ref, inventory.has(ref));
        if (!(inventory.get(ref) instanceof Service service)) {
            if (permitted) {
                missing(route, ref, "BackendNotFound", "the backendRef");
            }
            return;
        }
        if (backends.add(ref)) {
            graph.add(service.node());
            service.ports().forEach(port -> graph.link(service.node(), port.node()));
        }
        if (permitted) {
            entries(backend, service).forEach(entry -> graph.link(backend.rule(), entry));
        }
    }

    // A mirror or an authorization server answers no client, so it has no edge.
    private void consulted(Ref route, Route.Backend backend) {
        Ref ref = backend.service();
        if (!permitted(route, ref, inventory.has(ref))) {
            return;
        }
        if (inventory.get(ref) instanceof Service service) {
            entries(backend, service);
        } else {
            missing(route, ref, "BackendNotFound", "the filter's backendRef");
        }
    }

    private List<Node> entries(Route.Backend backend, Service service) {
        List<Node> entries = service.entries(backend.port());
        if (entries.isEmpty()) {
            String offered = service.ports().stream()
                    .map(port -> String.valueOf(port.number()))
                    .collect(Collectors.joining(" or "));
            findings.add(Finding.warning(
                    backend.rule().object(),
                    "BackendNotFound",
                    "%s has no port %s; set the backendRef's port to %s"
                            .formatted(service.ref(), backend.port(), offered)));
        }
        return entries;
    }

    // Where nothing is seen of the other namespace, the grant may be kept with its files, so that is only a warning.
    private boolean permitted(Ref from, Ref to, boolean seen) {
        if (grants.permits(from, to)) {
            return true;
        }
        if (inventory.couldRead(GatewayApi.REFERENCE_GRANT)) {
            findings.add(new Finding(
                    from,
                    seen || inventory.namespaceLabels(to.namespace()) != null
                            ? Finding.Severity.ERROR
                            : Finding.Severity.WARNING,
                    "RefNotPermitted",
                    to + " is in another namespace; " + Grants.remedy(from, to)));
        }
        return false;
    }

    private void missing(Ref from, Ref to, String reason, String field) {
        if (inventory.lacks(to)) {
            findings.add(Finding.warning(from, reason, to + " was not found; create it, or correct " + field));
        }
    }
}
