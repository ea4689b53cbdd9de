package dev.serai.cluster.apiserver;

import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Scope;
import dev.serai.resource.JsonSpan;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Metadata;
import dev.serai.resource.PolicyMarks;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A scope as the server serves it: where to list and watch it, and how to read what comes. */
record ServedScope(KindInfo info, Scope scope) {
    /** Ends in {@code ?} or {@code &}, ready for more parameters. */
    String list() {
        return ApiPaths.query(info, scope);
    }

    /** Of what happens after that version. The server ends it after the time. */
    String watch(long version, Duration time) {
        return list() + "watch=true&allowWatchBookmarks=true&timeoutSeconds=" + time.toSeconds() + "&resourceVersion="
                + version;
    }

    ServedScope only(Ref ref) {
        return new ServedScope(info, new Scope(scope.kind(), ref.namespace(), ref.name(), scope.selector()));
    }

    Resource resource(JsonSpan object) {
        Kind kind = scope.kind();
        if (!object.isObject()) {
            throw new ClusterException(502, "what came is not an object");
        }
        if (kind.equals(Kind.CRD)) {
            return Resource.of(kind, JsonSpan.of(named(withoutSchemas(object))));
        }
        return Resource.of(kind, object.get("kind").exists() ? object : JsonSpan.of(named(object.without(List.of()))));
    }

    // The items of a built-in list do not say what they are.
    private byte[] named(byte[] object) {
        byte[] head = JsonText.bytes(new TreeMap<>(
                Map.of("apiVersion", info.apiVersion(), "kind", scope.kind().name())));
        byte[] whole = Arrays.copyOf(head, head.length + object.length - 1);
        whole[head.length - 1] = ',';
        System.arraycopy(object, 1, whole, head.length, object.length - 1);
        return whole;
    }

    // Schemas are most of the bytes of a cluster's CRDs, and nothing reads them from a cache.
    private static byte[] withoutSchemas(JsonSpan crd) {
        List<JsonSpan> schemas = crd.get("spec", "versions").items().stream()
                .map(version -> version.get("schema"))
                .toList();
        List<JsonSpan> unwanted = new ArrayList<>(schemas);
        unwanted.add(crd.get("metadata", "annotations", Metadata.LAST_APPLIED));
        Map<String, Object> kept = JsonSpan.of(crd.without(unwanted)).parse().toMap();
        kept.keySet().removeAll(List.of("apiVersion", "kind"));
        for (int i = 0; i < schemas.size(); i++) {
            PolicyMarks.noteTarget(kept, i, schemas.get(i));
        }
        return JsonText.bytes(kept);
    }
}
