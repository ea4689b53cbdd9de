package dev.serai.cluster.memory;

import dev.serai.cluster.Cluster;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Schema;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of a manifest cluster. They come from its CRDs, then from the live cluster beneath it, then from the packed
 * table, and last from the mere presence of an object. Not thread-safe.
 */
final class ServedKinds {
    private final @Nullable Cluster live;
    private final Map<Kind, Resource> crds = new HashMap<>();
    private final Map<Kind, KindInfo> guessed = new HashMap<>();
    private final Map<Kind, Optional<KindInfo>> described = new HashMap<>();
    private final Map<Kind, Json> schemas = new HashMap<>();

    ServedKinds(@Nullable Cluster live) {
        this.live = live;
    }

    Optional<KindInfo> describe(Kind kind) {
        return described.computeIfAbsent(
                kind,
                unused -> Optional.ofNullable(crds.get(kind))
                        .flatMap(crd -> KindInfo.of(crd.json()))
                        .or(() -> served(kind))
                        .or(() -> KnownKinds.describe(kind))
                        .or(() -> Optional.ofNullable(guessed.get(kind))));
    }

    /** Absent for a kind that takes anything. */
    Json schema(KindInfo info) {
        return schemas.computeIfAbsent(
                info.kind(),
                kind -> Optional.ofNullable(crds.get(kind))
                        // One that was copied from a live cache has lost its schemas.
                        .filter(crd -> live == null
                                || Schema.of(crd.json(), info.version()).exists())
                        .or(() -> liveCrd(info))
                        .map(Resource::json)
                        .or(() -> KnownKinds.standIn(kind))
                        .map(crd -> Schema.of(crd, info.version()))
                        .orElse(Json.ABSENT));
    }

    /** Given null, forgets the kind's CRD. */
    void define(Kind kind, @Nullable Resource crd) {
        crds.compute(kind, (unused, old) -> crd);
        described.remove(kind);
        schemas.remove(kind);
    }

    /** Makes a kind up from one of its objects. */
    void guess(Ref object, String version) {
        Kind kind = object.kind();
        guessed.put(kind, KindInfo.guessed(object, version));
        described.remove(kind);
    }

    private Optional<KindInfo> served(Kind kind) {
        return live == null ? Optional.empty() : live.describe(kind);
    }

    // The group of a CRD always has a dot.
    private Optional<Resource> liveCrd(KindInfo info) {
        String group = info.kind().group();
        return live == null || !group.contains(".")
                ? Optional.empty()
                : live.fetch(new Ref(Kind.CRD, "", info.plural() + "." + group));
    }
}
