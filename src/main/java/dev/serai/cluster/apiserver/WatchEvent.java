package dev.serai.cluster.apiserver;

import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonSpan;
import java.time.Duration;

/** One event of a watch. */
record WatchEvent(Type type, JsonSpan object) {
    enum Type {
        ADDED,
        MODIFIED,
        DELETED,
        BOOKMARK
    }

    /** @throws ClusterException if it is the server's report of a failure */
    static WatchEvent of(JsonSpan event) {
        String type = event.get("type").parse().text();
        JsonSpan object = event.get("object");
        for (Type known : Type.values()) {
            if (known.name().equals(type)) {
                return new WatchEvent(known, object);
            }
        }
        Json status = object.parse();
        throw new ClusterException(
                (int) status.get("code").integer(500),
                status.get("message").text("the watch failed"),
                Duration.ofSeconds(Math.min(
                        9999, status.get("details", "retryAfterSeconds").integer(0))));
    }

    /** For a bookmark, which has little else. */
    Json metadata() {
        return object.get("metadata").parse();
    }
}
