package dev.serai.testing;

import dev.serai.resource.Json;
import java.time.Instant;
import java.util.Set;

/**
 * One request in an API server's audit log.
 *
 * @param verb as in RBAC: get, list, watch, create, update, patch, delete
 * @param resource the plural, with any subresource, such as {@code gatewayclasses/status}; empty for discovery
 */
public record Request(
        String user,
        String verb,
        String resource,
        String namespace,
        String name,
        String uri,
        int code,
        String userAgent,
        Instant received,
        Instant answered) {
    private static final Set<String> WRITES = Set.of("create", "update", "patch", "delete", "deletecollection");

    static Request of(Json event) {
        Json object = event.get("objectRef");
        String subresource = object.get("subresource").text();
        return new Request(
                event.get("user", "username").text(),
                event.get("verb").text(),
                object.get("resource").text() + (subresource.isEmpty() ? "" : "/" + subresource),
                object.get("namespace").text(),
                object.get("name").text(),
                event.get("requestURI").text(),
                (int) event.get("responseStatus", "code").integer(0),
                event.get("userAgent").text(),
                Instant.parse(event.get("requestReceivedTimestamp").text()),
                Instant.parse(event.get("stageTimestamp").text()));
    }

    public boolean isWrite() {
        return WRITES.contains(verb);
    }

    @Override
    public String toString() {
        return verb + " " + uri + " -> " + code;
    }
}
