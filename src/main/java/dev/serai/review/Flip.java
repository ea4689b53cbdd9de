package dev.serai.review;

import dev.serai.resource.Change;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A condition that takes another status or reason.
 *
 * @param before empty if the object had no such condition
 */
public record Flip(Ref object, String type, String before, String after, String reason) {
    public static List<Flip> in(Change write) {
        Map<String, Json> old = conditions(write.before());
        List<Flip> flips = new ArrayList<>();
        conditions(write.after()).forEach((type, now) -> {
            Json was = old.getOrDefault(type, Json.ABSENT);
            if (!was.get("status").equals(now.get("status"))
                    || !was.get("reason").equals(now.get("reason"))) {
                flips.add(new Flip(
                        write.ref(),
                        type,
                        was.get("status").text(),
                        now.get("status").text(),
                        now.get("reason").text()));
            }
        });
        return flips;
    }

    private static Map<String, Json> conditions(@Nullable Resource object) {
        Map<String, Json> conditions = new LinkedHashMap<>();
        if (object != null) {
            object.json()
                    .get("status", "conditions")
                    .items()
                    .forEach(condition -> conditions.put(condition.get("type").text(), condition));
        }
        return conditions;
    }

    /** Such as {@code Accepted: True -> False (Conflicted)}. */
    @Override
    public String toString() {
        return type + ": " + (before.isEmpty() ? "" : before + " -> ") + after
                + (reason.equals(type) ? "" : " (" + reason + ")");
    }
}
