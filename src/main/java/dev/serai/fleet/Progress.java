package dev.serai.fleet;

import dev.serai.resource.Json;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How far one member has come with one generation of one set.
 *
 * @param revision the one that it holds whole; 0 if there is none
 * @param latest whether that is the set's present one
 * @param audited whether each constraint's count is in {@code violations}
 * @param waitsFor why it is not enforced yet, where that is no trouble of its own; otherwise empty
 * @param verdicts what its Gatekeeper says that the {@link Ledger} has yet to hear
 * @param cannotTry whether it is on trial, and none of the templates can be written to it
 */
record Progress(
        String version,
        long revision,
        boolean latest,
        boolean synced,
        boolean enforced,
        boolean audited,
        long violations,
        @Nullable Trouble trouble,
        String waitsFor,
        Map<String, String> verdicts,
        boolean cannotTry) {

    static Progress of(Json json) {
        return new Progress(
                json.get("version").text(),
                json.get("revision").integer(0),
                json.get("latest").bool(),
                json.get("synced").bool(),
                json.get("enforced").bool(),
                json.get("audited").bool(),
                json.get("violations").integer(0),
                json.get("reason").exists()
                        ? new Trouble(
                                json.get("reason").text(), json.get("message").text())
                        : null,
                json.get("waitsFor").text(),
                json.get("verdicts").textFields(),
                json.get("cannotTry").bool());
    }

    Map<String, Object> toMap() {
        Map<String, Object> fields = new TreeMap<>(Map.of(
                "version", version,
                "revision", revision,
                "latest", latest,
                "synced", synced,
                "enforced", enforced,
                "audited", audited,
                "waitsFor", waitsFor,
                "verdicts", verdicts,
                "cannotTry", cannotTry));
        if (audited || violations > 0) {
            fields.put("violations", violations);
        }
        if (trouble != null) {
            fields.putAll(Map.of("reason", trouble.reason(), "message", trouble.message()));
        }
        return fields;
    }
}
