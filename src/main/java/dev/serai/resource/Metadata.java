package dev.serai.resource;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;

/** An object's {@code metadata}. */
public record Metadata(Json json) {
    /** The annotation in which {@code kubectl apply} records what it last applied. */
    public static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    public static Metadata of(Json object) {
        return new Metadata(object.get("metadata"));
    }

    public Map<String, String> labels() {
        return json.get("labels").textFields();
    }

    public String annotation(String key) {
        return json.get("annotations", key).text();
    }

    public List<String> finalizers() {
        return json.get("finalizers").texts();
    }

    public long generation() {
        return json.get("generation").integer(0);
    }

    public boolean terminating() {
        return json.get("deletionTimestamp").exists();
    }

    /** An object that has not been applied yet has no creation time, and is the newest. */
    public Instant created() {
        Json time = json.get("creationTimestamp");
        try {
            return time.exists() ? Instant.parse(time.text()) : Instant.MAX;
        } catch (DateTimeParseException e) {
            throw time.malformed("must be a time such as 2026-01-31T12:00:00Z");
        }
    }
}
