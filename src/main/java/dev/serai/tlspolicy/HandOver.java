package dev.serai.tlspolicy;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The effective mTLS as a gateway implementation reads it: one JSON text for each Gateway with an accepted policy.
 *
 * <p>A malformed object may be the very one that asks for mTLS. So while one has a say on a Gateway, that Gateway keeps
 * what was last published, and mTLS can be turned on there but not off.
 */
final class HandOver {
    private static final int KEY_LIMIT = 253;
    private static final GatewayTls NO_POLICY = new GatewayTls(Map.of(), Map.of(), Set.of());

    private HandOver() {}

    /** @param published the last answer; absent if there was none */
    static Map<String, String> entries(TlsRules rules, Snapshot snapshot, Json published) {
        Map<Ref, GatewayTls> effective = rules.effective(snapshot);
        Set<String> aimless = withMalformedTarget(snapshot);
        Map<String, String> entries = new TreeMap<>();
        for (Resource gateway : snapshot.list(GatewayApi.GATEWAY)) {
            String key = key(gateway.ref());
            GatewayTls tls = effective.getOrDefault(gateway.ref(), NO_POLICY);
            Map<String, Entry> before =
                    TlsRules.readable(published.get(key), Entry::allOf).orElse(Map.of());
            Map<String, Entry> listeners = new TreeMap<>();
            if (!tls.malformed().isEmpty() || before.values().stream().anyMatch(old -> aimless.contains(old.policy))) {
                listeners.putAll(before);
            }
            tls.listeners()
                    .forEach((name, setting) ->
                            listeners.merge(name, Entry.of(setting), (old, now) -> old.mtls && !now.mtls ? old : now));
            if (tls.hasAcceptedPolicy() || !listeners.isEmpty()) {
                entries.put(key, Entry.write(listeners));
            }
        }
        return entries;
    }

    // A ConfigMap refuses a longer key, and with it those of all other Gateways. No name holds an underscore.
    private static String key(Ref gateway) {
        String key = gateway.namespace() + "." + gateway.name();
        if (key.length() <= KEY_LIMIT) {
            return key;
        }
        String suffix = "_" + JsonText.digest(key);
        return key.substring(0, KEY_LIMIT - suffix.length()) + suffix;
    }

    private static Set<String> withMalformedTarget(Snapshot snapshot) {
        return snapshot.list(TlsPolicy.KIND).stream()
                .map(Resource::json)
                .filter(policy -> !Metadata.of(policy).terminating()
                        && TlsRules.readable(policy, TlsPolicy::target).isEmpty())
                .map(policy -> Ref.of(policy).qualifiedName())
                .collect(Collectors.toSet());
    }

    private record Entry(long port, boolean mtls, String policy) {
        static Entry of(GatewayTls.Setting setting) {
            return new Entry(setting.port(), setting.mtls(), setting.policy().qualifiedName());
        }

        static Map<String, Entry> allOf(Json text) {
            Map<String, Entry> listeners = new TreeMap<>();
            JsonText.parse(text.text("{}"))
                    .get("listeners")
                    .fields()
                    .forEach((name, entry) -> listeners.put(
                            name,
                            new Entry(
                                    entry.get("port").integer(0),
                                    entry.get("mTLS").bool(),
                                    entry.get("policy").text())));
            return listeners;
        }

        static String write(Map<String, Entry> listeners) {
            Map<String, Object> members = new LinkedHashMap<>();
            listeners.forEach((name, entry) -> members.put(name, entry.toMap()));
            return JsonText.write(Map.of("listeners", members));
        }

        private Map<String, Object> toMap() {
            Map<String, Object> members = new LinkedHashMap<>();
            members.put("port", port);
            members.put("mTLS", mtls);
            members.put("policy", policy);
            return members;
        }
    }
}
