package dev.serai.webhook;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.Query;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Secret that holds the keyring, as it was at the last {@link #read}. Not thread-safe. */
final class KeyringSecret {
    private static final String OWNER = "app.kubernetes.io/managed-by";

    private final Cluster cluster;
    private final Cache cache;
    private final Ref ref;
    private @Nullable Resource stored;
    private @Nullable Keyring keyring;
    private boolean foreign;

    KeyringSecret(Cluster cluster, Cache cache) {
        this.cluster = cluster;
        this.cache = cache;
        this.ref = new Ref(
                cache.scope().kind(), cache.scope().namespace(), cache.scope().name());
    }

    /**
     * Empty if the Secret is absent or damaged.
     *
     * @throws MalformedException if it holds someone else's certificate, which must not be overwritten
     */
    Optional<Keyring> read() {
        Resource cached = cache.find(Query.ALL).stream().findFirst().orElse(null);
        if (!isStored(cached)) {
            stored = cached;
            keyring = null;
            foreign = false;
            if (cached != null) {
                parse(cached.json());
            }
        }
        if (foreign) {
            throw new MalformedException(
                    ref.toString(),
                    "holds a certificate that Serai did not make; mount it as --webhook-cert-dir, or delete it");
        }
        return Optional.ofNullable(keyring);
    }

    /** Whether the server still has the version that was read. */
    boolean current() {
        return isStored(cluster.fetch(ref).orElse(null));
    }

    /** Fails with 409 if another replica was first. */
    void write(Keyring next) {
        Map<String, Object> metadata =
                Map.of("namespace", ref.namespace(), "name", ref.name(), "labels", Map.of(OWNER, "serai"));
        Json content = Json.of(Map.of("metadata", metadata, "data", next.data()));
        Json blank = Json.of(Map.of("apiVersion", "v1", "kind", "Secret", "type", "kubernetes.io/tls"));
        stored = stored == null
                ? cluster.create(Json.of(MergePatch.apply(blank, content)))
                : cluster.update(stored, Json.of(MergePatch.apply(stored.json(), content)));
        keyring = next;
    }

    private boolean isStored(@Nullable Resource secret) {
        return secret == null ? stored == null : stored != null && stored.sameVersion(secret);
    }

    private void parse(Json secret) {
        try {
            keyring = Keyring.read(secret.get("data"));
        } catch (MalformedException e) {
            foreign = !"serai".equals(Metadata.of(secret).labels().get(OWNER)) && holdsPair(secret);
        }
    }

    private static boolean holdsPair(Json secret) {
        try {
            Keyring.servingIn(secret.get("data"));
            return true;
        } catch (MalformedException e) {
            return false;
        }
    }
}
