package dev.serai.webhook;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Query;
import dev.serai.resource.Json;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.UnreadableException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings the Secret and the webhook configurations one step on. Only {@link #serving} may be called by other threads. */
final class Renewal {
    /** Each API server learns of a new bundle through a watch of its own, and none says when it has. */
    static final Duration SETTLING = Duration.ofMinutes(1);

    static final int FILLS_A_MINUTE = 5;

    private static final Logger LOG = LoggerFactory.getLogger(Renewal.class);

    private final Cluster cluster;
    private final KeyringSecret secret;
    private final List<Cache> configurations;
    private final List<String> names;
    private final BooleanSupplier leading;
    private final List<Write> recent = new ArrayList<>();
    private volatile @Nullable Keyring held;
    private @Nullable Filled filled;

    private record Write(Ref ref, Instant time) {}

    private record Filled(String caBundle, Instant since) {}

    /**
     * @param done whether there is a certificate, and no bundle that may yet be filled lacks its authority
     * @param troubles what kept a bundle from being filled
     */
    record Outcome(boolean done, List<String> troubles) {}

    Renewal(Cluster cluster, Cache secret, List<Cache> configurations, BooleanSupplier leading) {
        this.cluster = cluster;
        this.secret = new KeyringSecret(cluster, secret);
        this.configurations = configurations;
        this.leading = leading;
        String service = "serai." + secret.scope().namespace();
        this.names = List.of("serai", service, service + ".svc", service + ".svc.cluster.local");
    }

    Optional<Identity> serving() {
        return Optional.ofNullable(held).map(Keyring::serving);
    }

    /** Throws if the Secret cannot be read or written. */
    Outcome pass(Instant now) {
        Keyring stored = secret.read().orElse(null);
        if (stored != null) {
            held = stored;
        }
        if (leading.getAsBoolean()) {
            Keyring next = stored == null ? replacement(now) : stored.next(names, now, trusted(stored, now));
            if (!next.equals(stored) && leading.getAsBoolean()) {
                secret.write(next);
                LOG.info(
                        "Stored the webhook's certificate, {}; the bundle holds {}",
                        next.serving(),
                        next.bundle().size() == 1 ? "one authority" : "old and new authorities");
                held = next;
                stored = next;
            }
        }
        return stored == null ? new Outcome(false, List.of()) : fill(stored.caBundle(), now);
    }

    // What is being served stays in use, so that deleting the Secret is a rotation like any other.
    private Keyring replacement(Instant now) {
        Keyring last = held;
        return last == null ? Keyring.first(names, now) : last.withNewAuthority(now);
    }

    private boolean trusted(Keyring keyring, Instant now) {
        return filled != null
                && filled.caBundle.equals(keyring.caBundle())
                && now.isAfter(filled.since.plus(SETTLING))
                && configurations.stream()
                        .allMatch(cache -> cache.state().phase().known()
                                && cache.lastSeen().stream().allMatch(one -> holds(one.json(), keyring.caBundle())));
    }

    private Outcome fill(String caBundle, Instant now) {
        List<Resource> lacking = new ArrayList<>();
        boolean allKnown = true;
        for (Cache cache : configurations) {
            try {
                cache.find(Query.ALL).stream()
                        .filter(configuration -> !holds(configuration.json(), caBundle))
                        .forEach(lacking::add);
            } catch (UnreadableException e) {
                allKnown = false;
            }
        }
        if (!allKnown || !lacking.isEmpty()) {
            filled = null;
        } else if (filled == null || !filled.caBundle.equals(caBundle)) {
            filled = new Filled(caBundle, now);
        }
        List<String> troubles = new ArrayList<>();
        // A cache that lags behind a rotation would put the older bundle back.
        if (!lacking.isEmpty() && leading.getAsBoolean() && secret.current()) {
            lacking.forEach(configuration -> fill(configuration, caBundle, now)
                    .ifPresent(
                            cause -> troubles.add("Cannot fill in the caBundle of " + configuration + ": " + cause)));
        }
        return new Outcome(lacking.size() == troubles.size(), troubles);
    }

    /** Returns what stands in the way. */
    private Optional<String> fill(Resource configuration, String caBundle, Instant now) {
        recent.removeIf(write -> Duration.between(write.time, now).abs().toMinutes() > 0);
        if (recent.stream()
                        .filter(write -> write.ref.equals(configuration.ref()))
                        .count()
                >= FILLS_A_MINUTE) {
            return Optional.of("something keeps undoing it; have that tool ignore the field");
        }
        Json patch = Json.of(Map.of("clientConfig", Map.of("caBundle", caBundle)));
        Map<String, Object> desired = configuration.toMap();
        desired.put(
                "webhooks",
                configuration.json().get("webhooks").items().stream()
                        .map(webhook -> MergePatch.apply(webhook, patch))
                        .toList());
        try {
            if (leading.getAsBoolean()) {
                cluster.update(configuration, Json.of(desired));
                recent.add(new Write(configuration.ref(), now));
                LOG.info("Filled in the caBundle of {}", configuration);
            }
            return Optional.empty();
        } catch (ClusterException e) {
            boolean overtaken = e.code() == ClusterException.CONFLICT || e.code() == ClusterException.NOT_FOUND;
            return overtaken ? Optional.empty() : Optional.ofNullable(e.getMessage());
        }
    }

    private static boolean holds(Json configuration, String caBundle) {
        return configuration.get("webhooks").items().stream()
                .allMatch(webhook ->
                        webhook.get("clientConfig", "caBundle").text().equals(caBundle));
    }
}
