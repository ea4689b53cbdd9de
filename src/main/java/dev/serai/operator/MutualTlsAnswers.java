package dev.serai.operator;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.model.State;
import dev.serai.model.Verdict;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.tlspolicy.GatewayTls;
import dev.serai.tlspolicy.TlsRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives the topology the tls-policy job's answers, so that they count as the protection {@code clientTLS}. */
public record MutualTlsAnswers(TlsRules rules) implements Rulebook.MutualTlsJudge {
    @Override
    public Map<Ref, Map<String, Verdict>> judge(Snapshot snapshot) {
        Map<Ref, GatewayTls> onceAccepted =
                rules.fromManifests() ? rules.effective(withoutGatewayStatus(snapshot)) : Map.of();
        Map<Ref, GatewayTls> reported = rules.effective(snapshot);
        Map<Ref, Map<String, Verdict>> verdicts = new HashMap<>();
        for (Resource gateway : snapshot.list(GatewayApi.GATEWAY)) {
            GatewayTls now = reported.get(gateway.ref());
            if (now != null) {
                verdicts.put(
                        gateway.ref(), ofListeners(gateway.json(), now, onceAccepted.getOrDefault(gateway.ref(), now)));
            }
        }
        return verdicts;
    }

    // No controller has seen a listener that a manifest adds or renames, so it counts as one that will be accepted.
    private static Map<String, Verdict> ofListeners(Json gateway, GatewayTls now, GatewayTls onceAccepted) {
        Set<String> seen = gateway.get("status", "listeners").items().stream()
                .map(status -> status.get("name").text())
                .collect(Collectors.toSet());
        Map<String, Verdict> verdicts = new HashMap<>();
        for (ListenerSpec listener : ListenerSpec.allOf(gateway)) {
            GatewayTls tls = seen.contains(listener.name()) ? now : onceAccepted;
            GatewayTls.Setting setting = tls.listeners().get(listener.name());
            if (!tls.malformed().isEmpty()) {
                verdicts.put(
                        listener.name(),
                        new Verdict(
                                State.UNKNOWN, tls.malformed().stream().sorted().toList()));
            } else if (setting != null && setting.mtls()) {
                verdicts.put(listener.name(), new Verdict(State.ON, List.of(setting.policy())));
            }
        }
        return verdicts;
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
