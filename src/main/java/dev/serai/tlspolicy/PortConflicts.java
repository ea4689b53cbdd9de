package dev.serai.tlspolicy;

import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.resource.Condition;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Hears one Gateway's policies, oldest first. Each is accepted unless it clashes with one accepted before it. */
final class PortConflicts {
    private final List<ListenerSpec> valid;
    private final List<Integer> ports;

    /** Only the accepted policies that were first to set some port. The others agree with these, and add nothing. */
    private final List<TlsPolicy> deciding = new ArrayList<>();

    PortConflicts(List<ListenerSpec> valid) {
        this.valid = valid;
        this.ports = valid.stream().map(ListenerSpec::port).distinct().sorted().toList();
    }

    Condition hear(TlsPolicy policy, Collection<Ref> malformed) {
        for (TlsPolicy rival : deciding) {
            for (int port : ports) {
                if (policy.clashes(rival, port)) {
                    return Verdicts.conflicted(rival, port);
                }
            }
        }
        if (ports.stream()
                .anyMatch(port ->
                        policy.setting(port).isPresent() && decider(port).isEmpty())) {
            deciding.add(policy);
        }
        return Verdicts.accepted(policy, valid, malformed);
    }

    /** By listener name, after the policies heard so far. */
    Map<String, GatewayTls.Setting> settings() {
        Map<String, GatewayTls.Setting> settings = new TreeMap<>();
        valid.stream().filter(ListenerSpec::terminatesTls).forEach(listener -> {
            int port = listener.port();
            decider(port)
                    .map(policy ->
                            new GatewayTls.Setting(port, policy.setting(port).orElseThrow(), policy.ref()))
                    .ifPresent(setting -> settings.put(listener.name(), setting));
        });
        return settings;
    }

    private Optional<TlsPolicy> decider(int port) {
        return deciding.stream()
                .filter(policy -> policy.setting(port).isPresent())
                .findFirst();
    }
}
