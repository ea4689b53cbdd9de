package dev.serai.cluster.apiserver;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One write as it is sent. A change or a deletion carries the version that it was decided on, as its guard.
 *
 * @param current null for a new object
 */
record Write(
        String method,
        Ref ref,
        String path,
        Map<String, Object> body,
        @Nullable Resource current) {
    static Write create(KindInfo info, Json object) {
        Ref ref = Ref.of(object);
        ApiPaths.requireValid(info, ref);
        Map<String, Object> body = object.toMap();
        body.put("apiVersion", info.apiVersion());
        return new Write("POST", ref, ApiPaths.collection(info, ref.namespace()), body, null);
    }

    static Write update(KindInfo info, Resource current, Json desired) {
        return patch(info, current, MergePatch.between(current.json(), desired), "");
    }

    static Write updateStatus(KindInfo info, Resource current, Json desired) {
        Map<String, Object> patch = MergePatch.between(current.json(), desired);
        patch.keySet().retainAll(List.of("status"));
        return patch(info, current, patch, info.hasStatus() ? "/status" : "");
    }

    private static Write patch(KindInfo info, Resource current, Map<String, Object> patch, String subresource) {
        Map<String, Object> metadata = Json.of(patch.get("metadata")).toMap();
        metadata.put("resourceVersion", Long.toString(current.version()));
        patch.put("metadata", metadata);
        return new Write("PATCH", current.ref(), path(info, current) + subresource, patch, current);
    }

    static Write delete(KindInfo info, Resource current) {
        Map<String, Object> guard = Map.of("uid", current.uid(), "resourceVersion", Long.toString(current.version()));
        Map<String, Object> options = Map.of("preconditions", guard, "propagationPolicy", "Background");
        return new Write("DELETE", current.ref(), path(info, current), options, current);
    }

    private static String path(KindInfo info, Resource current) {
        ApiPaths.requireValid(info, current.ref());
        return ApiPaths.object(info, current.ref());
    }

    /** Whether the answer means that the object is gone. A last finalizer's removal gives it as it was before. */
    boolean removed(Resource answered) {
        Json metadata = Json.of(body.get("metadata"));
        if (!method.equals("DELETE") && !metadata.fields().containsKey("finalizers")) {
            return false;
        }
        Json answer = answered.json();
        boolean unheld = method.equals("DELETE")
                ? Metadata.of(answer).finalizers().isEmpty()
                : Metadata.of(answer).terminating()
                        && metadata.get("finalizers").items().isEmpty();
        // A Pod has its grace period, and a Namespace has finalizers in its spec.
        return unheld
                && answer.get("metadata", "deletionGracePeriodSeconds").integer(0) <= 0
                && !Kind.of(answer).equals(Kind.NAMESPACE);
    }
}
