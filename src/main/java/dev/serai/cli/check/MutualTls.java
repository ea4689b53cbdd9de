package dev.serai.cli.check;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Listener;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.tlspolicy.GatewayTls;
import dev.serai.tlspolicy.TlsRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the listeners that stop asking for a client certificate. */
final class MutualTls {
    private record Address(String namespace, int port, String hostname) {
        static Address of(Resource gateway, Listener listener) {
            return new Address(gateway.ref().namespace(), listener.port(), listener.hostname());
        }
    }

    private MutualTls() {}

    static List<Finding> losses(TlsRules rules, Snapshot before, Snapshot after) {
        Map<Ref, GatewayTls> was = rules.effective(before);
        Map<Ref, GatewayTls> now = rules.effective(after);
        Map<Ref, GatewayTls> onceAccepted = rules.effective(withoutGatewayStatus(after));
        List<Finding> losses = new ArrayList<>();
        for (Resource gateway : after.list(GatewayApi.GATEWAY)) {
            Ref ref = gateway.ref();
            GatewayTls old = was.get(ref);
            if (old == null) {
                continue;
            }
            List<Listener> listeners = Listener.allOf(gateway.json());
            old.listeners().forEach((name, setting) -> {
                // A listener that is gone takes no traffic, unless it has only been renamed. No status knows that one.
                boolean kept =
                        listeners.stream().anyMatch(listener -> listener.name().equals(name));
                listeners.stream()
                        .filter(listener -> kept ? listener.name().equals(name) : listener.port() == setting.port())
                        .filter(listener -> kept || !old.listeners().containsKey(listener.name()))
                        .filter(listener -> setting.mtls()
                                && mutual(kept ? now : onceAccepted, ref, listener)
                                        .isEmpty())
                        .forEach(listener -> losses.add(loss(ref, listener, setting)));
            });
        }
        losses.addAll(onRenamedGateways(before, after, was, onceAccepted));
        return losses;
    }

    /** A new Gateway's listener stands for a deleted Gateway's that had its namespace, port and hostname. */
    private static List<Finding> onRenamedGateways(
            Snapshot before, Snapshot after, Map<Ref, GatewayTls> was, Map<Ref, GatewayTls> now) {
        Map<Address, GatewayTls.Setting> vacated = new HashMap<>();
        for (Resource gateway : gatewaysOnlyIn(before, after)) {
            // The base may be malformed, but not a Gateway whose listeners have settings.
            GatewayTls old = was.get(gateway.ref());
            if (old == null || old.listeners().isEmpty()) {
                continue;
            }
            for (Listener listener : Listener.allOf(gateway.json())) {
                mutual(was, gateway.ref(), listener)
                        .ifPresent(setting -> vacated.put(Address.of(gateway, listener), setting));
            }
        }
        List<Finding> losses = new ArrayList<>();
        for (Resource gateway : gatewaysOnlyIn(after, before)) {
            for (Listener listener : Listener.allOf(gateway.json())) {
                GatewayTls.Setting setting = vacated.get(Address.of(gateway, listener));
                if (setting != null && mutual(now, gateway.ref(), listener).isEmpty()) {
                    losses.add(loss(gateway.ref(), listener, setting));
                }
            }
        }
        return losses;
    }

    private static List<Resource> gatewaysOnlyIn(Snapshot snapshot, Snapshot other) {
        Set<Ref> shared =
                other.list(GatewayApi.GATEWAY).stream().map(Resource::ref).collect(Collectors.toSet());
        return snapshot.list(GatewayApi.GATEWAY).stream()
                .filter(gateway -> !shared.contains(gateway.ref()))
                .toList();
    }

    private static Optional<GatewayTls.Setting> mutual(Map<Ref, GatewayTls> effective, Ref gateway, Listener listener) {
        return Optional.ofNullable(effective.get(gateway))
                .map(tls -> tls.listeners().get(listener.name()))
                .filter(GatewayTls.Setting::mtls);
    }

    private static Finding loss(Ref gateway, Listener listener, GatewayTls.Setting was) {
        return Finding.error(
                gateway,
                "MTLSLost",
                "Listener " + listener.name() + " no longer asks for a client certificate, as " + was.policy()
                        + " had it do; keep an accepted policy with mTLS: true for port " + listener.port() + ".");
    }

    private static Snapshot withoutGatewayStatus(Snapshot snapshot) {
        Map<Kind, List<Resource>> objects = new HashMap<>(snapshot.objects());
        objects.put(
                GatewayApi.GATEWAY,
                snapshot.list(GatewayApi.GATEWAY).stream()
                        .map(gateway -> {
                            Map<String, Object> bare = gateway.toMap();
                            bare.remove("status");
                            return Resource.of(Json.of(bare));
                        })
                        .toList());
        return new Snapshot(objects, snapshot.unreadable(), snapshot.labelled(), snapshot.firstListed(), List.of());
    }
}
