package dev.serai.topology;

import dev.serai.gatewayapi.Listener;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Which DNSPolicy or TLSPolicy a listener takes: its own, or the Gateway's if it has none at all. */
record ListenerChoice(Inventory inventory, Graph graph, Placements placements) {
    Effective of(Kind kind, Node listener) {
        List<Effective.Rule> winners = new ArrayList<>();
        List<Effective.Shadowed> losers = new ArrayList<>();
        // Even a listener's policy that is rejected or being deleted keeps the Gateway's out.
        Optional<Policy> own = placements
                .holder(listener, kind)
                .or(() -> on(listener, kind).stream().findFirst());
        for (Node target : List.of(listener, Node.targetable(listener.object()))) {
            for (Policy policy : on(target, kind)) {
                Effective.Rule rule = policy.block().rules().get(0);
                Ref holder = placements.holder(target, kind).orElse(policy).ref();
                Ref issuer = policy.issuer();
                if (policy.terminating()) {
                    losers.add(new Effective.Shadowed(rule, Effective.Cause.TERMINATING, policy.ref()));
                } else if (!holder.equals(policy.ref())) {
                    losers.add(new Effective.Shadowed(rule, Effective.Cause.CONFLICT, holder));
                } else if (issuer != null && inventory.lacks(issuer)) {
                    losers.add(new Effective.Shadowed(rule, Effective.Cause.NO_ISSUER, issuer));
                } else if (own.isPresent() && !target.equals(listener)) {
                    losers.add(new Effective.Shadowed(
                            rule, Effective.Cause.LISTENER_POLICY, own.get().ref()));
                } else {
                    winners.add(rule);
                }
            }
        }
        return new Effective(kind, true, winners, losers, winners.isEmpty() ? List.of() : caveats(kind, listener));
    }

    private List<Policy> on(Node target, Kind kind) {
        return placements.on(target).stream()
                .filter(policy -> policy.kind().equals(kind))
                .toList();
    }

    private List<String> caveats(Kind kind, Node node) {
        Gateway gateway = (Gateway) Objects.requireNonNull(inventory.get(node.object()));
        Listener listener = gateway.listeners().get(gateway.sections().indexOf(node));
        List<String> caveats = new ArrayList<>();
        if (listener.hostname().isEmpty()) {
            caveats.add("the listener has no hostname");
        }
        if (kind.equals(Kinds.DNS_POLICY)) {
            if (graph.children(node).stream().noneMatch(child -> child.role() == Node.Role.TARGETABLE)) {
                caveats.add("no route is attached to the listener");
            }
            if (gateway.unaddressed()) {
                caveats.add("the Gateway's status shows no address");
            }
        } else if (!listener.terminatesTls()) {
            caveats.add("the listener does not terminate TLS");
        } else if (listener.certificates().isEmpty()
                || !listener.certificates().stream()
                        .allMatch(secret -> secret.kind().equals(Kind.SECRET)
                                && secret.namespace().equals(node.object().namespace()))) {
            caveats.add("the listener's certificateRefs must be Secrets in the Gateway's namespace");
        }
        return caveats;
    }
}
