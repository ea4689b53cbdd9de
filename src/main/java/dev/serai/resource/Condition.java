package dev.serai.resource;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A verdict for {@code status.conditions}.
 *
 * @param dangling whether it is False only because an object is absent; that is not stored, but makes the finding a
 *     warning, since files seldom hold a whole cluster
 */
public record Condition(String type, Status status, String reason, String message, boolean dangling) {
    private static final int MESSAGE_LIMIT = 32_768;

    /** From best to worst. */
    public enum Status {
        TRUE("True"),
        UNKNOWN("Unknown"),
        FALSE("False");

        private final String text;

        Status(String text) {
            this.text = text;
        }

        public static Status parse(String text) {
            for (Status status : values()) {
                if (status.text.equalsIgnoreCase(text)) {
                    return status;
                }
            }
            throw new IllegalArgumentException("status must be True, False or Unknown, not " + Text.quote(text));
        }

        @Override
        public String toString() {
            return text;
        }
    }

    public Condition {
        message = Text.cut(message, MESSAGE_LIMIT);
    }

    public static Condition met(String type, String reason, String message) {
        return new Condition(type, Status.TRUE, reason, message, false);
    }

    public static Condition unmet(String type, String reason, String message) {
        return new Condition(type, Status.FALSE, reason, message, false);
    }

    public static Condition dangling(String type, String reason, String message) {
        return new Condition(type, Status.FALSE, reason, message, true);
    }

    /**
     * An object's stored conditions. Any kind may be asked, so a status of another shape has none. A type that is not
     * there gives an empty condition, since Simple cannot guard a variable's first key.
     */
    public static Map<String, Object> byType(Json object) {
        Map<String, Object> stored = new LinkedHashMap<>() {
            @Override
            public Object get(Object type) {
                return getOrDefault(type, Map.of());
            }
        };
        Json status = object.get("status");
        if (status.isObject() && status.get("conditions").isList()) {
            status.get("conditions").items().stream()
                    .filter(Json::isObject)
                    .forEach(
                            entry -> stored.put(String.valueOf(entry.get("type").value()), entry.toMap()));
        }
        return stored;
    }

    /**
     * Joins two verdicts of one type from one pass. The worse status wins, and then the earlier reason. Faults with
     * the same reason are all told.
     */
    public Condition and(Condition later) {
        if (later.status.compareTo(status) > 0) {
            return later;
        }
        if (status == Status.TRUE || later.status != status || !later.reason.equals(reason) || equals(later)) {
            return this;
        }
        return new Condition(type, status, reason, message + "; " + later.message, dangling && later.dangling);
    }

    /**
     * The stored list with ours edited in place or appended. Other entries keep their content and order, and so does
     * one that has seen a newer generation.
     */
    public static List<Object> merge(Json stored, List<Condition> ours, long generation, Instant now) {
        Map<String, Condition> unplaced = new LinkedHashMap<>();
        ours.forEach(condition -> unplaced.put(condition.type, condition));
        List<Object> merged = new ArrayList<>();
        for (Json entry : stored.items()) {
            Condition condition = unplaced.remove(entry.get("type").text());
            merged.add(
                    condition == null || entry.get("observedGeneration").integer(0) > generation
                            ? entry.toMap()
                            : condition.over(entry, generation, now));
        }
        unplaced.values().forEach(condition -> merged.add(condition.over(Json.ABSENT, generation, now)));
        return merged;
    }

    /** Without a time or a generation. */
    public Map<String, Object> toJson() {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("type", type);
        entry.put("status", status.text);
        entry.put("reason", reason);
        entry.put("message", message);
        return entry;
    }

    private Map<String, Object> over(Json previous, long generation, Instant now) {
        String time = now.truncatedTo(ChronoUnit.SECONDS).toString();
        boolean flipped = !previous.get("status").text().equals(status.text);
        Map<String, Object> entry = toJson();
        entry.put("observedGeneration", Math.toIntExact(generation));
        entry.put(
                "lastTransitionTime",
                flipped ? time : previous.get("lastTransitionTime").text(time));
        return entry;
    }

    @Override
    public String toString() {
        return type + "=" + status + " " + reason + ": " + message;
    }
}
