package dev.serai.policy;

import dev.serai.model.Effective;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Redaction;
import dev.serai.resource.Ref;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A part of a policy that wins or loses as a whole.
 *
 * @param place where it stands below the policy's root; empty for the whole policy
 */
public record Provision(List<String> place, Json value, Ref from) {
    /** The value is cut from its object, which it must not keep in memory. */
    static Provision of(List<String> place, Json value, Ref from) {
        return new Provision(place, Json.of(value.value()), from);
    }

    /** Such as {@code limits.burst}; {@code spec} for the whole policy. */
    public String key() {
        return place.isEmpty() ? "spec" : place.size() == 1 ? place.get(0) : String.join(".", place);
    }

    /** With sorted keys, and without the values that the entry hides. Answers end up in the logs of CI. */
    Effective.Setting shown(Entry entry) {
        List<String> endings = entry.meaning().hides();
        return new Effective.Setting(
                key(), JsonText.sorted(endings.isEmpty() ? value.value() : hiding(endings, key(), value)), from);
    }

    private static @Nullable Object hiding(List<String> endings, String name, Json value) {
        if (endings.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith)) {
            return Redaction.HIDDEN;
        }
        if (value.isObject()) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            value.fields().forEach((key, member) -> members.put(key, hiding(endings, key, member)));
            return members;
        }
        return value.isList()
                ? value.items().stream()
                        .map(item -> hiding(endings, name, item))
                        .toList()
                : Redaction.of(value.value());
    }

    /** With more members in the object at a place below the policy's root. */
    public Provision extended(List<String> at, Json members) {
        Object patch = members.value();
        for (int i = at.size() - 1; i >= place.size(); i--) {
            patch = Collections.singletonMap(at.get(i), patch);
        }
        return new Provision(place, Json.of(MergePatch.apply(value, Json.of(patch))), from);
    }

    /** Whether one of the two places holds the other. */
    boolean overlaps(List<String> other) {
        int shared = Math.min(place.size(), other.size());
        return place.subList(0, shared).equals(other.subList(0, shared));
    }

    /** The settings that some provisions make up together. */
    public static Json assemble(Collection<Provision> provisions) {
        Map<String, Object> whole = new LinkedHashMap<>();
        for (Provision provision : provisions) {
            Object value = provision.value.value();
            if (provision.place.size() == 1 && value != null) {
                whole.put(provision.key(), value);
                continue;
            }
            for (int i = provision.place.size() - 1; i >= 0; i--) {
                value = Collections.singletonMap(provision.place.get(i), value);
            }
            whole = MergePatch.apply(Json.of(whole), Json.of(value));
        }
        return Json.of(whole);
    }
}
