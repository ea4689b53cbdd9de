package dev.serai.election;

import dev.serai.resource.Json;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Ref;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Map;

/** A Lease object, read and written as client-go does. */
record Lease(Json json) {
    /** How long others must see the Lease unchanged before they take it, unless its holder asks for longer. */
    static final Duration DURATION = Duration.ofSeconds(15);

    // The API server takes exactly six fractional digits.
    private static final DateTimeFormatter MICRO_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSX").withZone(ZoneOffset.UTC);

    static Lease blank(Ref ref) {
        return new Lease(Json.of(Map.of(
                "apiVersion", ref.kind().group() + "/v1",
                "kind", ref.kind().name(),
                "metadata", Map.of("namespace", ref.namespace(), "name", ref.name()))));
    }

    Json spec() {
        return json.get("spec");
    }

    /** Empty if it is free. */
    String holder() {
        return spec().get("holderIdentity").text();
    }

    Duration duration() {
        return Duration.ofSeconds(spec().get("leaseDurationSeconds").integer(DURATION.toSeconds()));
    }

    /** The time is for people to read, and makes each renewal a change. No replica compares it with its own. */
    Json heldBy(String holder, Duration duration, Instant now) {
        Map<String, Object> spec = new HashMap<>();
        spec.put("holderIdentity", holder);
        spec.put("leaseDurationSeconds", duration.toSeconds());
        spec.put("renewTime", MICRO_TIME.format(now));
        if (!holder.equals(holder())) {
            spec.put("acquireTime", MICRO_TIME.format(now));
            spec.put("leaseTransitions", spec().get("leaseTransitions").integer(-1) + 1);
        }
        return with(spec);
    }

    Json released() {
        return with(Map.of("holderIdentity", ""));
    }

    private Json with(Map<String, Object> spec) {
        return Json.of(MergePatch.apply(json, Json.of(Map.of("spec", spec))));
    }
}
