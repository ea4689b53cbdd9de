package dev.serai.camel;

import dev.serai.cluster.Query;
import dev.serai.resource.Difference;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.KindInfo;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Metadata;
import dev.serai.resource.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code cluster:apply} wants of an object. Pure.
 *
 * <p>A server may prune or default what it is sent, so that the object never comes to equal it. The object then gets an
 * annotation with a digest of what was sent and one of what was stored. While both hold, nothing is sent again.
 *
 * @param whole the fields that are replaced whole; the rest is merged
 */
record Desired(Json object, List<String> whole, KindInfo kind) {
    static final String APPLIED = "serai.dev/applied";

    /** The stored object as it should be. */
    Json over(Json stored) {
        Map<String, Object> wanted = MergePatch.apply(stored, object);
        for (String field : whole) {
            List<String> path = Query.keys(field);
            Object value = at(object, path).value();
            if (value != null) {
                Patch.set(Json.of(wanted), path, value).applyTo(wanted);
            } else if (at(Json.of(wanted), path.subList(0, path.size() - 1)).value() instanceof Map<?, ?> parent) {
                parent.remove(path.get(path.size() - 1));
            }
        }
        if (Json.of(wanted).get("metadata").value() instanceof Map<?, ?> metadata) {
            if (metadata.get("annotations") instanceof Map<?, ?> annotations && !isRecordOfThis(stored)) {
                annotations.remove(APPLIED);
            }
            metadata.values()
                    .removeIf(value -> Map.of().equals(value) || List.of().equals(value));
        }
        // The server leaves out the empty maps of a built-in kind, such as a ConfigMap's data.
        if (!kind.kind().group().contains(".")) {
            wanted.entrySet()
                    .removeIf(entry -> Map.of().equals(entry.getValue())
                            && !stored.get(entry.getKey()).exists());
        }
        return Json.of(wanted);
    }

    boolean isMetBy(Json stored) {
        return over(stored).equals(stored)
                || isRecordOfThis(stored) && record(stored).equals(digests(stored)) && !lacksFields(stored);
    }

    // Such an object was pruned when an earlier release wrote it. Sending it again gets the refusal that names the
    // field.
    private boolean lacksFields(Json stored) {
        return KindInfo.isStrict(kind.kind().group())
                && !Difference.dropped(object.get("spec"), stored.get("spec")).isEmpty();
    }

    /** The stored object, with the annotation that accepts it as the server's version of this. */
    Json accepting(Json stored) {
        Map<String, Object> accepted = stored.toMap();
        Patch.set(stored, List.of("metadata", "annotations", APPLIED), digests(stored))
                .applyTo(accepted);
        return Json.of(accepted);
    }

    private boolean isRecordOfThis(Json stored) {
        return !record(stored).isEmpty() && record(stored).startsWith(sent());
    }

    private static String record(Json stored) {
        return Metadata.of(stored).annotation(APPLIED);
    }

    // A new schema may keep what the old one pruned.
    private String sent() {
        return JsonText.digest(List.of(object.toMap(), kind.revision())) + ":";
    }

    private String digests(Json stored) {
        List<@Nullable Object> ours = new ArrayList<>();
        whole.forEach(field -> ours.add(at(stored, Query.keys(field)).value()));
        ours.add(project(stored, object));
        return sent() + JsonText.digest(ours);
    }

    /** What the stored object holds at the fields that the desired one names. */
    private static @Nullable Object project(Json stored, Json shape) {
        if (!shape.isObject() || !stored.isObject()) {
            return shape.isObject() ? null : stored.value();
        }
        List<@Nullable Object> members = new ArrayList<>();
        shape.fields().keySet().stream().sorted().forEach(key -> members.add(project(stored.get(key), shape.get(key))));
        return members;
    }

    private static Json at(Json object, List<String> path) {
        return object.get(path.toArray(String[]::new));
    }
}
