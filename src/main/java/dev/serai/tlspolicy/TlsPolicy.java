package dev.serai.tlspolicy;

import dev.serai.gatewayapi.References;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Seniority;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One GatewayTLSPolicy.
 *
 * @param ports the listed ports, each with its mTLS setting if the entry or the policy has a config
 */
record TlsPolicy(Ref ref, Seniority seniority, SortedMap<Integer, Optional<Boolean>> ports) {
    static final Kind KIND = new Kind("GatewayTLSPolicy", "gateway.flomesh.io");

    private static final int LAST_PORT = 65_535;

    static TlsPolicy of(Json policy) {
        Optional<Boolean> fallback = mtls(policy.get("spec", "config"));
        SortedMap<Integer, Optional<Boolean>> ports = new TreeMap<>();
        for (Json entry : policy.get("spec", "ports").items()) {
            long port = entry.get("port").integer(0);
            if (port < 1 || port > LAST_PORT) {
                throw entry.get("port").malformed("must be from 1 to " + LAST_PORT);
            }
            if (ports.put((int) port, mtls(entry.get("config")).or(() -> fallback)) != null) {
                throw entry.get("port").malformed("repeats port " + port);
            }
        }
        return new TlsPolicy(Ref.of(policy), Seniority.of(policy), ports);
    }

    /** What {@code targetRef} names. Group and kind have no default. */
    static Ref target(Json policy) {
        return References.ref(
                policy.get("spec", "targetRef"),
                new Kind("", ""),
                Ref.of(policy).namespace());
    }

    // The CRD defaults mTLS to false, so an empty config is a setting too.
    private static Optional<Boolean> mtls(Json config) {
        return config.exists() ? Optional.of(config.get("mTLS").bool()) : Optional.empty();
    }

    Optional<Boolean> setting(int port) {
        return ports.getOrDefault(port, Optional.empty());
    }

    /** Whether both have a setting for the port, and the two differ. */
    boolean clashes(TlsPolicy other, int port) {
        return setting(port).isPresent()
                && other.setting(port).isPresent()
                && !setting(port).equals(other.setting(port));
    }
}
