package dev.serai.fleet;

import dev.serai.resource.Json;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How far one member has come with one generation of one set. */
record Progress(
        String version,
        boolean synced,
        boolean enforced,
        long violations,
        @Nullable Trouble trouble) {
    static Progress of(Json json) {
        return new Progress(
                json.get("version").text(),
                json.get("synced").bool(),
                json.get("enforced").bool(),
                json.get("violations").integer(0),
                json.get("reason").exists()
                        ? new Trouble(
                                json.get("reason").text(), json.get("message").text())
                        : null);
    }

    Map<String, Object> toMap() {
        Map<String, Object> fields = new TreeMap<>(
                Map.of("version", version, "synced", synced, "enforced", enforced, "violations", violations));
        if (trouble != null) {
            fields.putAll(Map.of("reason", trouble.reason(), "message", trouble.message()));
        }
        return fields;
    }
}
