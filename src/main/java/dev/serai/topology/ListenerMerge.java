package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Listener;
import dev.serai.gatewayapi.MergedListeners;
import dev.serai.gatewayapi.Namespaces;
import dev.serai.gatewayapi.OwnedListener;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Gives each Gateway the listeners of the ListenerSets that it admits, and finds what is wrong with any listener. */
final class ListenerMerge {
    private final Inventory inventory;
    private final List<Finding> findings;

    ListenerMerge(Inventory inventory, List<Finding> findings) {
        this.inventory = inventory;
        this.findings = findings;
    }

    /** By Gateway, in order. */
    Map<Ref, MergedListeners> link(Graph.Builder graph) {
        Map<Ref, List<OwnedListener>> added = new HashMap<>();
        List<ListenerSet> sets = new ArrayList<>(inventory.all(ListenerSet.class));
        sets.sort(Comparator.comparing(ListenerSet::seniority));
        for (ListenerSet set : sets) {
            if (set.isAdmitted(inventory)) {
                graph.link(Node.targetable(set.gateway()), set.node());
                added.computeIfAbsent(set.gateway(), gateway -> new ArrayList<>())
                        .addAll(checked(set));
            } else {
                checked(set);
                notAllowed(set);
            }
        }
        Map<Ref, MergedListeners> merged = new TreeMap<>();
        for (Gateway gateway : inventory.all(Gateway.class)) {
            MergedListeners listeners =
                    MergedListeners.of(checked(gateway), added.getOrDefault(gateway.ref(), List.of()));
            listeners.conflicts().forEach(this::conflict);
            merged.put(gateway.ref(), listeners);
        }
        return merged;
    }

    private List<OwnedListener> checked(ListenerOwner owner) {
        for (Listener listener : owner.listeners()) {
            // A kind of another group is the implementation's own, and may suit any protocol.
            listener.kinds().stream()
                    .filter(kind -> !listener.carries().contains(kind))
                    .filter(kind -> kind.group().equals(GatewayApi.GROUP)
                            || kind.group().isEmpty())
                    .forEach(kind -> findings.add(Finding.error(
                            owner.ref(),
                            "InvalidRouteKinds",
                            "listener %s allows %s, which protocol %s cannot carry; set allowedRoutes.kinds to %s"
                                    .formatted(
                                            listener.name(),
                                            kind.group().isEmpty() ? kind.name() + " of the core group" : kind.name(),
                                            listener.protocol(),
                                            listener.carries().stream()
                                                    .map(Kind::name)
                                                    .collect(Collectors.joining(" or "))))));
            listener.certificates().stream()
                    .map(Ref::kind)
                    .filter(kind -> !kind.equals(Kind.SECRET) && !kind.equals(new Kind("Secret", "core")))
                    .forEach(kind -> findings.add(Finding.error(
                            owner.ref(),
                            "InvalidCertificateRef",
                            "listener %s takes its certificate from a %s; name the Secret that holds it, without kind and group"
                                    .formatted(listener.name(), kind))));
        }
        return owner.listeners().stream()
                .map(listener -> new OwnedListener(owner.ref(), listener))
                .toList();
    }

    private void notAllowed(ListenerSet set) {
        Ref parent = set.gateway();
        String home = set.ref().namespace();
        String message;
        if (!parent.kind().equals(GatewayApi.GATEWAY)) {
            message = "its parent is a " + parent.kind() + "; set parentRef to a Gateway";
        } else if (inventory.lacks(parent)) {
            message = parent + " was not found; create it, or correct the parentRef's name and namespace";
        } else if (inventory.get(parent) instanceof Gateway gateway
                && (inventory.couldRead(Kind.NAMESPACE) || !set.isDangling(inventory))) {
            Namespaces allowed = gateway.listenerSets();
            message = parent
                    + switch (allowed.from()) {
                        case SELECTOR ->
                            " admits ListenerSets only from namespaces with %s; label Namespace %s to match, or widen"
                                    .formatted(allowed.selector(), home);
                        case SAME -> " admits ListenerSets only from its own namespace; widen";
                        default -> " admits no ListenerSets; set";
                    }
                    + " its allowedListeners.namespaces";
        } else {
            return;
        }
        findings.add(new Finding(
                set.ref(),
                set.isDangling(inventory) ? Finding.Severity.WARNING : Finding.Severity.ERROR,
                "NotAllowed",
                message));
    }

    private void conflict(MergedListeners.Conflict conflict) {
        Ref owner = conflict.loser().owner();
        Listener loser = conflict.loser().listener();
        Listener rival = conflict.rival().listener();
        String other = "listener " + rival.name()
                + (conflict.rival().owner().equals(owner)
                        ? ""
                        : " of " + conflict.rival().owner());
        String clash = conflict.reason().equals("HostnameConflict")
                ? "has port %s and %s, as %s has; give it another hostname or port"
                        .formatted(
                                loser.port(),
                                loser.hostname().isEmpty() ? "no hostname" : "hostname " + loser.hostname(),
                                other)
                : "wants port %s for %s, and %s for %s; give it another port"
                        .formatted(loser.port(), loser.protocol(), other, rival.protocol());
        findings.add(
                Finding.error(owner, conflict.reason(), "listener " + loser.name() + " serves nothing: it " + clash));
    }
}
