package dev.serai.cluster.apiserver;

import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Scope;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Metadata;
import dev.serai.resource.PolicyMarks;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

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

    /**
     * The object of a watch's event.
     *
     * @throws ClusterException if the event is the server's report of a failure
     */
    static Json objectOf(Json event) {
        Json object = event.get("object");
        return switch (event.get("type").text()) {
            case "ADDED", "MODIFIED", "DELETED", "BOOKMARK" -> object;
            default ->
                throw new ClusterException(
                        (int) object.get("code").integer(500),
                        object.get("message").text("the watch failed"),
                        Duration.ofSeconds(Math.min(
                                9999, object.get("details", "retryAfterSeconds").integer(0))));
        };
    }

    Resource resource(Json object) {
        Kind kind = scope.kind();
        if (object.get("kind").exists() && !kind.equals(Kind.CRD)) {
            return Resource.of(kind, object);
        }
        // The items of a built-in list do not say what they are.
        Map<String, Object> whole = new LinkedHashMap<>();
        whole.put("apiVersion", info.apiVersion());
        whole.put("kind", kind.name());
        object.fields().forEach((key, member) -> whole.put(key, member.value()));
        if (kind.equals(Kind.CRD)) {
            whole.put("spec", specWithoutSchemas(object));
        }
        return Resource.of(kind, Json.of(whole));
    }

    // Schemas are most of the bytes of a cluster's CRDs, and nothing reads them from a cache.
    private static Map<String, Object> specWithoutSchemas(Json crd) {
        Map<String, Object> spec = new LinkedHashMap<>();
        crd.get("spec").fields().forEach((key, member) -> spec.put(key, member.value()));
        spec.put(
                "versions",
                crd.get("spec", "versions").items().stream()
                        .map(PolicyMarks::withoutSchema)
                        .toList());
        if (crd.get("metadata", "annotations").value() instanceof Map<?, ?> annotations) {
            annotations.remove(Metadata.LAST_APPLIED);
        }
        return spec;
    }
}
