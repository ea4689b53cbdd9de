package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.KindInfo;
import dev.serai.cluster.KnownKinds;
import dev.serai.resource.Change;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * How the server serves each kind: from its CRD where there is one, otherwise from the discovery API.
 *
 * <p>Discovery has gaps, such as while a server starts. So a kind is absent only if discovery does not list it and no
 * CRD defines it.
 */
final class Discovery implements Cache.Listener {
    private static final KindInfo CRDS = KnownKinds.describe(Kind.CRD).orElseThrow();
    private static final String METADATA_ONLY = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";

    private final Connection connection;
    private final Supplier<Cache> crds;
    private final Map<Kind, Definition> defined = new ConcurrentHashMap<>();
    private final Map<Kind, KindInfo> discovered = new ConcurrentHashMap<>();

    private record Definition(String name, Optional<KindInfo> served) {}

    /** @param crds the cache of all CRDs, to which this must be listening */
    Discovery(Connection connection, Supplier<Cache> crds) {
        this.connection = connection;
        this.crds = crds;
    }

    Optional<KindInfo> describe(Kind kind) {
        if (kind.equals(Kind.CRD)) {
            return Optional.of(CRDS);
        }
        Cache.State definitions = mayBeCustom(kind) ? definitions() : null;
        Definition definition = defined.get(kind);
        if (definition != null && definitions != null && definitions.phase().known()) {
            return Optional.of(definition
                    .served()
                    .orElseThrow(() -> new ClusterException(503, "the CRD of " + kind + " serves no version")));
        }
        boolean forbidden = definitions != null && definitions.phase() == Cache.Phase.FORBIDDEN;
        Optional<KindInfo> info = Optional.ofNullable(discovered.get(kind))
                .or(() -> ask(kind))
                .or(() -> forbidden ? probe(kind) : Optional.empty());
        info.ifPresent(found -> discovered.put(kind, found));
        boolean confirmed = definitions == null || definitions.phase().known() || forbidden && definition == null;
        if (info.isEmpty() && !confirmed) {
            throw new ClusterException(
                    503, "cannot tell whether " + kind + " is installed, since CRDs cannot be listed");
        }
        return info.map(
                found -> definition == null ? found : definition.served().orElse(found));
    }

    /** Returns only if the server says so now; the cache of CRDs may be behind. */
    void confirmAbsent(Kind kind) {
        forget(kind);
        if (ask(kind).isPresent() || mayBeCustom(kind) && isDefinedNow(kind)) {
            throw new ClusterException(503, kind + " is installed, but the API server is not serving it yet");
        }
    }

    /** After a 404: the kind may have gone, or moved to another version. */
    void forget(Kind kind) {
        discovered.remove(kind);
    }

    synchronized void awaitDefinition(Kind kind, Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!defined.containsKey(kind) && deadline - System.nanoTime() > 1_000_000) {
            wait((deadline - System.nanoTime()) / 1_000_000 + 1);
        }
    }

    @Override
    public synchronized void changed(Cache cache, Change change) {
        Resource crd = change.latest();
        Json json = crd.json();
        Kind kind = KindInfo.definedBy(json);
        if (change.after() != null && isEstablished(json)) {
            defined.put(kind, new Definition(crd.ref().name(), KindInfo.of(json)));
        } else {
            defined.computeIfPresent(
                    kind, (same, held) -> held.name().equals(crd.ref().name()) ? null : held);
        }
        forget(kind);
        notifyAll();
    }

    private Cache.State definitions() {
        Cache cache = crds.get();
        try {
            cache.awaitStart(Connection.READ_PATIENCE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return cache.state();
    }

    // A CRD's group must have a dot.
    private static boolean mayBeCustom(Kind kind) {
        return kind.group().contains(".");
    }

    private static boolean isEstablished(Json crd) {
        return crd.get("status", "conditions").items().stream()
                .anyMatch(condition -> condition.get("type").text().equals("Established")
                        && condition.get("status").text().equals("True"));
    }

    private boolean isDefinedNow(Kind kind) {
        String collection = ApiPaths.collection(CRDS, "");
        List<String> others = defined.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(kind))
                .map(entry -> entry.getValue().name())
                .toList();
        return connection
                .get(collection, METADATA_ONLY, Connection.READ_PATIENCE, JsonText::next)
                .get("items")
                .items()
                .stream()
                .map(crd -> crd.get("metadata", "name").text())
                .filter(name -> name.endsWith("." + kind.group()) && !others.contains(name))
                .map(name -> connection.get(collection + "/" + name))
                .anyMatch(crd -> KindInfo.definedBy(crd).equals(kind) && isEstablished(crd));
    }

    /** For an account that may not read CRDs, the kind's usual path is the second witness. A 403 there proves nothing. */
    private Optional<KindInfo> probe(Kind kind) {
        Optional<KindInfo> usual = KnownKinds.describe(kind);
        try {
            usual.ifPresent(info -> connection.get(ApiPaths.collection(info, "") + "?limit=1"));
            return usual;
        } catch (Connection.NoSuchPath e) {
            return Optional.empty();
        }
    }

    private Optional<KindInfo> ask(Kind kind) {
        String group = ApiPaths.group(kind.group());
        List<String> versions = new ArrayList<>();
        if (kind.group().isEmpty()) {
            versions.add("v1");
        } else {
            try {
                connection
                        .get(group)
                        .get("versions")
                        .items()
                        .forEach(each -> versions.add(each.get("version").text()));
            } catch (Connection.NoSuchPath e) {
                if (KnownKinds.isBuiltIn(kind)) {
                    throw e;
                }
            }
        }
        // The server lists them best first.
        for (String version : versions) {
            Optional<KindInfo> info =
                    among(connection.get(group + "/" + version).get("resources").items(), kind, version);
            if (info.isPresent()) {
                return info;
            }
        }
        if (KnownKinds.isBuiltIn(kind)) {
            throw new ClusterException(503, "discovery does not list " + kind + ", which every cluster has");
        }
        return Optional.empty();
    }

    private static Optional<KindInfo> among(List<Json> resources, Kind kind, String version) {
        List<String> names =
                resources.stream().map(each -> each.get("name").text()).toList();
        return resources.stream()
                .filter(each -> each.get("kind").text().equals(kind.name())
                        && !each.get("name").text().contains("/"))
                .findFirst()
                .map(each -> new KindInfo(
                        kind,
                        version,
                        each.get("name").text(),
                        each.get("namespaced").bool(),
                        names.contains(each.get("name").text() + "/status"),
                        each.get("shortNames").texts(),
                        ""));
    }
}
