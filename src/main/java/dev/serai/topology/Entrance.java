package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Listener;
import dev.serai.policy.Doubt;
import dev.serai.policy.Enforcing;
import dev.serai.policy.Placed;
import dev.serai.policy.Protection;
import dev.serai.policy.Site;
import dev.serai.policy.Skip;
import dev.serai.resource.Kind;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A listener, with all that stands on it and above it: the part that its paths share. Thread-safe, and equal only to itself. */
final class Entrance {
    private record Variant(Kind carried, boolean widerHostname) {}

    final List<Node> nodes;
    final @Nullable Listener listener;
    final List<Placed> placed = new ArrayList<>();
    final List<Placements.Remark> remarks = new ArrayList<>();
    final Ref gateway;
    final String controller;

    private final Node node;
    private final @Nullable Gateway outline;
    private final Set<Enforcing.Requirement> unmet = EnumSet.noneOf(Enforcing.Requirement.class);
    private final Set<Ref> portSharers = new HashSet<>();
    private final Map<Variant, Site> sites = new ConcurrentHashMap<>();

    /** @param node its Gateway, its ListenerSet and the listener itself may all be absent */
    Entrance(Node node, Inventory inventory, Wiring.Result wiring) {
        ListenerOwner owner = inventory.get(node.object()) instanceof ListenerOwner found ? found : null;
        int position = owner == null ? -1 : owner.sections().indexOf(node);
        this.node = node;
        this.listener = owner == null || position < 0 ? null : owner.listeners().get(position);
        this.gateway = owner == null ? node.object() : owner.gateway();
        this.outline = inventory.get(gateway) instanceof Gateway found ? found : null;
        this.controller = outline == null ? "" : inventory.controllerOf(outline);
        List<Node> above = new ArrayList<>(4);
        if (outline != null) {
            if (inventory.has(outline.gatewayClass())) {
                above.add(Node.targetable(outline.gatewayClass()));
            }
            above.add(outline.node());
        }
        if (owner instanceof ListenerSet) {
            above.add(owner.node());
        }
        above.add(node);
        this.nodes = List.copyOf(above);
        gather(wiring.placements());
        if (outline == null) {
            String why = gateway + " was not found, and may have policies and settings of its own";
            remarks.add(Placements.Remark.of(null, new Doubt(gateway, why, Protection.ALL, false)));
        }
        if (listener != null) {
            inspect(listener, inventory, wiring.graph());
        }
    }

    private void gather(Placements placements) {
        placements.on(Placements.EVERYWHERE).stream()
                .filter(global -> global.policy().entry().enforcing().by(controller))
                .forEach(placed::add);
        remarks.addAll(placements.remarksOn(Placements.EVERYWHERE));
        Stream.concat(Stream.of(gateway, node.object()).map(Node::namespaceOf).distinct(), nodes.stream())
                .forEach(step -> {
                    placed.addAll(placements.on(step));
                    remarks.addAll(placements.remarksOn(step));
                });
    }

    private void inspect(Listener own, Inventory inventory, Graph graph) {
        Map.of(
                        Enforcing.Requirement.HOSTNAME,
                        !own.hostname().isEmpty(),
                        Enforcing.Requirement.ROUTE,
                        graph.children(node).stream().anyMatch(child -> child.role() == Node.Role.TARGETABLE),
                        Enforcing.Requirement.ADDRESS,
                        outline == null || !outline.unaddressed(),
                        Enforcing.Requirement.TERMINATES_TLS,
                        own.terminatesTls(),
                        Enforcing.Requirement.LOCAL_SECRETS,
                        !own.terminatesTls() || hasLocalSecrets(own))
                .forEach((requirement, met) -> {
                    if (!met) {
                        unmet.add(requirement);
                    }
                });
        if (placed.stream()
                .anyMatch(each -> each.policy().entry().enforcing().skips().contains(Skip.SHARED_PORT))) {
            Stream.concat(Stream.of(Node.targetable(gateway)), graph.children(Node.targetable(gateway)).stream())
                    .filter(other -> other.section() == null)
                    .map(other -> inventory.get(other.object()))
                    .flatMap(other -> other instanceof ListenerOwner owner ? Stream.of(owner) : Stream.empty())
                    .filter(owner ->
                            owner.listeners().stream().anyMatch(each -> each != own && each.port() == own.port()))
                    .forEach(owner -> portSharers.add(owner.ref()));
        }
    }

    private boolean hasLocalSecrets(Listener own) {
        return !own.certificates().isEmpty()
                && own.certificates().stream()
                        .allMatch(secret -> secret.kind().equals(Kind.SECRET)
                                && secret.namespace().equals(node.object().namespace()));
    }

    Node node() {
        return node;
    }

    /** The same instance for all routes that strategies cannot tell apart. Without a route, for a usual one. */
    Site site(@Nullable Route route) {
        List<Kind> usual = listener == null ? List.of() : listener.carries();
        String hostname = listener == null ? "" : listener.hostname();
        Variant variant = route == null
                ? new Variant(usual.isEmpty() ? GatewayApi.HTTP_ROUTE : usual.get(0), false)
                : new Variant(
                        route.ref().kind(),
                        !route.hostnames().isEmpty()
                                && route.hostnames().stream().noneMatch(host -> mayBeWithin(host, hostname)));
        return sites.computeIfAbsent(
                variant,
                key -> new Site(
                        gateway,
                        node.object(),
                        controller,
                        listener == null ? "" : listener.protocol(),
                        listener == null ? 0 : listener.port(),
                        key.carried,
                        key.widerHostname,
                        portSharers,
                        unmet,
                        outline == null ? Set.of() : outline.annotations()));
    }

    private static boolean mayBeWithin(String host, String pattern) {
        return RuleRegions.isWithin(host, pattern) || Placeholder.isIn(host) || Placeholder.isIn(pattern);
    }
}
