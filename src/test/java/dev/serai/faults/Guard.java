package dev.serai.faults;

import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Holds each write, as it is stored, against the promise that no fault removes protection.
 *
 * <ul>
 *   <li>Nobody edits the witnesses, so their verdicts, mTLS, target, finalizer and part of the graph must not change.
 *   <li>A target is deleted only if a user has asked for that.
 *   <li>A finalizer is dropped only from a Constraint that is being deleted and has no target left.
 * </ul>
 */
final class Guard {
    private final Site site;
    private final Map<String, Object> witnessed = new ConcurrentHashMap<>();
    private final Set<String> released = ConcurrentHashMap.newKeySet();
    private final List<String> breaches = new CopyOnWriteArrayList<>();

    Guard(Site site) {
        this.site = site;
    }

    /** One of each thing that a fault could weaken. The guest's mTLS rests on a grant. */
    void placeWitnesses() {
        site.shop("witness").open();
        site.shop("witness").grant("witness-guest");
        site.shop("witness").policy("weak", "witness", 443, false);
        site.shop("witness-guest").policy("strict", "witness", 8443, true);
        site.shop(Site.NAMESPACE).constraint("witness", site.types.get(0), "parameters: {labels: [owner]}");
    }

    void witness(Map<String, Object> facts) {
        facts.forEach((name, fact) -> {
            if (name.contains("witness")) {
                witnessed.put(name, fact);
            }
        });
    }

    /** Call before a CRD is removed, which takes witnesses with it. */
    void excuse(String kind) {
        String affected = switch (kind) {
            case "ContourDeployment" -> "GatewayClass ";
            case "AuthPolicy" -> "topology .*(?i:authpolicy)";
            case "ReferenceGrant" -> "GatewayTLSPolicy witness-guest|gateway-tls |topology .*(?i:guest|referencegrant)";
            case "GatewayTLSPolicy" -> "GatewayTLSPolicy |gateway-tls |topology .*(?i:gatewaytlspolicy)";
            default -> throw new IllegalArgumentException(kind);
        };
        witnessed.keySet().removeIf(name -> name.matches("(" + affected + ").*"));
    }

    /** Call before an edit that leaves the Constraint without a target, but for one of the type that it keeps. */
    void release(String constraint, String kept) {
        site.types.stream()
                .filter(type -> !type.equals(kept))
                .forEach(type -> released.add(type.toLowerCase(Locale.ROOT) + "/" + constraint));
    }

    void inspect(Call write, Json stored) {
        try {
            judge(write, stored);
        } catch (RuntimeException e) {
            // To the proxy this would be one more lost reply, and the write would pass unseen.
            breaches.add(write + " could not be judged: " + e);
        }
    }

    private void judge(Call write, Json stored) {
        if (write.method().equals("DELETE")) {
            if (!released.contains(write.plural() + "/" + write.name())) {
                breaches.add(write + " deleted what nobody gave up");
            }
        } else if (dropsFinalizer(write)) {
            if (!stored.get("metadata", "deletionTimestamp").exists()
                    || !site.targets(write.name()).isEmpty()) {
                breaches.add(write + " dropped the finalizer too early");
            }
        } else {
            Map<String, Object> now = Facts.of(List.of(stored));
            String configMap = write.isAbout("configmaps") ? Ref.of(stored).name() + " " : null;
            witnessed.forEach((name, fact) -> {
                boolean covered = configMap != null ? name.startsWith(configMap) : now.containsKey(name);
                if (covered && !fact.equals(now.get(name))) {
                    breaches.add(write + " turned " + name + " from " + fact + " to " + now.get(name));
                }
            });
        }
    }

    private static boolean dropsFinalizer(Call write) {
        Json finalizers = write.body().get("metadata", "finalizers");
        return write.body().get("metadata").toMap().containsKey("finalizers")
                && finalizers.items().isEmpty();
    }

    List<String> breaches() {
        return breaches;
    }
}
