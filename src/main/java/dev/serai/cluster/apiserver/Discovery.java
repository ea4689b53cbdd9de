package dev.serai.cluster.apiserver;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Change;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Resource;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the server serves each kind: from its CRD where there is one, otherwise from the discovery API.
 *
 * <p>Discovery has gaps, such as while a server starts. So a kind is absent only if discovery does not list it and no
 * CRD defines it.
 */
final class Discovery implements Cache.Listener {
    private static final KindInfo CRDS = KnownKinds.describe(Kind.CRD).orElseThrow();
    private static final String METADATA_ONLY = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";

    private static final Duration RECENT = Duration.ofSeconds(2);

    private final Connection connection;
    private final Supplier<Cache> crds;
    private final Consumer<Kind> redefined;
    private final CompletableFuture<Boolean> crdsTried = new CompletableFuture<>();
    private final Map<Kind, Definition> defined = new ConcurrentHashMap<>();
    private final Map<Kind, KindInfo> discovered = new ConcurrentHashMap<>();

    /** Answers by path. A start asks about dozens of kinds at once, most of them in the same few groups. */
    private final Map<String, CompletableFuture<Json>> recent = new ConcurrentHashMap<>();

    private record Definition(String name, Optional<KindInfo> served) {}

    /**
     * @param crds the cache of all CRDs, to which this must be listening
     * @param redefined hears when a kind's CRD comes, goes or changes
     */
    Discovery(Connection connection, Supplier<Cache> crds, Consumer<Kind> redefined) {
        this.connection = connection;
        this.crds = crds;
        this.redefined = redefined;
    }

    CompletableFuture<Optional<KindInfo>> describe(Kind kind) {
        if (kind.equals(Kind.CRD)) {
            return completedFuture(Optional.of(CRDS));
        }
        // A member's first request, and so its handshake, is then a list, which waits for its turn.
        if (kind.equals(Kind.NAMESPACE) && connection.limits().isMember()) {
            return completedFuture(KnownKinds.describe(kind));
        }
        if (!mayBeCustom(kind)) {
            return describe(kind, null);
        }
        Cache definitions = crds.get();
        Definition listed = defined.get(kind);
        // Only an absence has to wait until the first list is known to be current. A change will be told of.
        if (listed != null && listed.served().isPresent() && definitions.state().phase() == Cache.Phase.STARTING) {
            return completedFuture(listed.served());
        }
        // A member's list of CRDs may wait long for its turn, which is no sign of trouble.
        CompletableFuture<Boolean> tried =
                crdsTried.isDone() || connection.limits().isMember()
                        ? crdsTried
                        : crdsTried.applyToEither(connection.after(Connection.READ_PATIENCE), either -> true);
        return tried.thenCompose(done -> describe(kind, definitions.state()));
    }

    /** @param definitions the state of the cache of CRDs; null for a kind that no CRD can define */
    private CompletableFuture<Optional<KindInfo>> describe(Kind kind, Cache.@Nullable State definitions) {
        Definition definition = defined.get(kind);
        if (definition != null && definitions != null && definitions.phase().known()) {
            return definition.served().isPresent()
                    ? completedFuture(definition.served())
                    : failedFuture(new ClusterException(503, "the CRD of " + kind + " serves no version"));
        }
        boolean forbidden = definitions != null && definitions.phase() == Cache.Phase.FORBIDDEN;
        boolean confirmed = definitions == null || definitions.phase().known() || forbidden && definition == null;
        Optional<KindInfo> remembered = Optional.ofNullable(discovered.get(kind));
        boolean undefined = definitions != null && definitions.phase().known();
        return (remembered.isPresent() ? completedFuture(remembered) : undefined ? askIfGroupIsServed(kind) : ask(kind))
                .thenCompose(info -> info.isEmpty() && forbidden ? probe(kind) : completedFuture(info))
                .thenCompose(info -> {
                    info.ifPresent(found -> discovered.put(kind, found));
                    if (info.isEmpty() && definitions != null && definitions.phase() == Cache.Phase.STARTING) {
                        return crdsTried.thenCompose(done -> describe(kind));
                    }
                    if (info.isEmpty() && !confirmed) {
                        throw new ClusterException(
                                503, "cannot tell whether " + kind + " is installed, since CRDs cannot be listed");
                    }
                    return completedFuture(info.map(found ->
                            definition == null ? found : definition.served().orElse(found)));
                });
    }

    /** Returns only if the server says so now; the cache of CRDs may be behind. */
    void confirmAbsent(Kind kind) {
        forget(kind);
        if (Connection.read(() -> ask(kind)).isPresent() || mayBeCustom(kind) && isDefinedNow(kind)) {
            throw new ClusterException(503, kind + " is installed, but the API server is not serving it yet");
        }
    }

    Set<Kind> definedIn(String group) {
        return defined.keySet().stream()
                .filter(kind -> kind.group().equals(group))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** After a 404: the kind may have gone, or moved to another version. */
    void forget(Kind kind) {
        discovered.remove(kind);
        recent.clear();
    }

    /** Whether the cache of CRDs would tell of the kind's coming. */
    boolean wouldHearOf(Kind kind) {
        return mayBeCustom(kind) && crds.get().state().phase().known();
    }

    @Override
    public void changed(Cache cache, Change change) {
        Resource crd = change.latest();
        Json json = crd.json();
        Kind kind = KindInfo.definedBy(json);
        Definition before = defined.get(kind);
        if (change.after() != null && isEstablished(json)) {
            defined.put(kind, new Definition(crd.ref().name(), KindInfo.of(json)));
        } else {
            defined.computeIfPresent(
                    kind, (same, held) -> held.name().equals(crd.ref().name()) ? null : held);
        }
        forget(kind);
        if (!Objects.equals(before, defined.get(kind))) {
            redefined.accept(kind);
        }
    }

    @Override
    public void stateChanged(Cache cache) {
        crdsTried.complete(true);
    }

    // A CRD's group must have a dot.
    private static boolean mayBeCustom(Kind kind) {
        return kind.group().contains(".") && !KnownKinds.isBuiltIn(kind);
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
        return Connection.read(() -> connection.ask(collection, METADATA_ONLY, Connection.LIST_PATIENCE))
                .get("items")
                .items()
                .stream()
                .map(crd -> crd.get("metadata", "name").text())
                .filter(name -> name.endsWith("." + kind.group()) && !others.contains(name))
                .map(name -> connection.get(collection + "/" + name))
                .anyMatch(crd -> KindInfo.definedBy(crd).equals(kind) && isEstablished(crd));
    }

    /** For an account that may not read CRDs, the kind's usual path is the second witness. A 403 there proves nothing. */
    private CompletableFuture<Optional<KindInfo>> probe(Kind kind) {
        Optional<KindInfo> usual = KnownKinds.describe(kind);
        return usual.isEmpty()
                ? completedFuture(usual)
                : ifServed(connection.ask(ApiPaths.collection(usual.get(), "") + "?limit=1"))
                        .thenApply(list -> usual.filter(info -> list.exists()));
    }

    /** {@link Json#ABSENT} if there is no such path. */
    private static CompletableFuture<Json> ifServed(CompletableFuture<Json> answer) {
        return answer.exceptionallyCompose(failure -> Reply.cause(failure) instanceof Connection.NoSuchPath
                ? completedFuture(Json.ABSENT)
                : failedFuture(failure));
    }

    private CompletableFuture<Json> shared(String path) {
        CompletableFuture<Json> answer = new CompletableFuture<>();
        CompletableFuture<Json> earlier = recent.putIfAbsent(path, answer);
        if (earlier != null) {
            return earlier;
        }
        connection.ask(path).whenComplete((json, failure) -> {
            if (failure == null) {
                connection.after(RECENT).thenRun(() -> recent.remove(path, answer));
                answer.complete(json);
            } else {
                recent.remove(path, answer);
                answer.completeExceptionally(failure);
            }
        });
        return answer;
    }

    /** A kind without a CRD can only be an aggregated API's, and one list of the groups rules that out for most. */
    private CompletableFuture<Optional<KindInfo>> askIfGroupIsServed(Kind kind) {
        return shared("/apis").thenCompose(answer -> {
            List<Json> groups = answer.get("groups").items();
            return groups.isEmpty()
                            || groups.stream()
                                    .anyMatch(group -> group.get("name").text().equals(kind.group()))
                    ? ask(kind)
                    : completedFuture(Optional.empty());
        });
    }

    private CompletableFuture<Optional<KindInfo>> ask(Kind kind) {
        String group = ApiPaths.group(kind.group());
        if (kind.group().isEmpty()) {
            return search(kind, List.of("v1").iterator());
        }
        // The server lists the versions best first.
        return (KnownKinds.isBuiltIn(kind) ? shared(group) : ifServed(shared(group)))
                .thenCompose(answer -> search(
                        kind,
                        answer.get("versions").items().stream()
                                .map(each -> each.get("version").text())
                                .iterator()));
    }

    private CompletableFuture<Optional<KindInfo>> search(Kind kind, Iterator<String> versions) {
        if (!versions.hasNext()) {
            return KnownKinds.isBuiltIn(kind)
                    ? failedFuture(
                            new ClusterException(503, "discovery does not list " + kind + ", which every cluster has"))
                    : completedFuture(Optional.empty());
        }
        String version = versions.next();
        return shared(ApiPaths.group(kind.group()) + "/" + version)
                .thenApply(answer -> among(answer.get("resources").items(), kind, version))
                .thenCompose(info -> info.isPresent() ? completedFuture(info) : search(kind, versions));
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
