package dev.serai.model;

import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the policies of one kind come to on one path.
 *
 * @param merged false for a kind whose way of merging Serai does not know: each policy is then one setting, in order of
 *     precedence
 * @param settings the winners
 * @param caveats why the winners may still do nothing
 */
public record Effective(
        Kind kind, boolean merged, List<Setting> settings, List<Shadowed> shadowed, List<String> caveats) {
    /**
     * @param key where it stands in its policy, such as {@code limits.burst}; {@code spec} for a policy that counts as a whole
     * @param json its value, compact and with sorted keys
     */
    public record Setting(String key, String json, Ref from) {
        public Map<String, @Nullable Object> toJson() {
            Map<String, @Nullable Object> shown = new LinkedHashMap<>();
            shown.put("key", key);
            shown.put("value", JsonText.parse(json).value());
            shown.put("from", from.locator());
            return shown;
        }
    }

    /** @param by the object that the defeat speaks of */
    public record Shadowed(Setting setting, Defeat defeat, Ref by) {
        public String because() {
            return defeat.because(by);
        }

        Map<String, Object> toJson() {
            Map<String, Object> json = new LinkedHashMap<>();
            json.put("key", setting.key);
            json.put("from", setting.from.locator());
            json.put("because", because());
            return json;
        }
    }

    /** With what the same kind comes to on the way to another backend. */
    Effective plus(Effective other) {
        return new Effective(
                kind,
                merged,
                Stream.concat(settings.stream(), other.settings.stream())
                        .distinct()
                        .toList(),
                Stream.concat(shadowed.stream(), other.shadowed.stream())
                        .distinct()
                        .toList(),
                caveats);
    }

    /** The policies that supply a winner. */
    public List<Ref> sources() {
        return settings.stream().map(Setting::from).distinct().sorted().toList();
    }

    /** As {@link #policies}, and any that has no settings and yet replaces another. */
    public List<Ref> involved() {
        return Stream.concat(
                        policies().stream(),
                        shadowed.stream()
                                .map(Shadowed::by)
                                .filter(by -> by.kind().equals(kind)))
                .distinct()
                .toList();
    }

    /** All that stand on the path, winners or not. */
    public List<Ref> policies() {
        return Stream.concat(settings.stream(), shadowed.stream().map(Shadowed::setting))
                .map(Setting::from)
                .distinct()
                .toList();
    }

    Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("kind", kind.name());
        json.put("merged", merged);
        json.put("rules", settings.stream().map(Setting::toJson).toList());
        json.put("shadowed", shadowed.stream().map(Shadowed::toJson).toList());
        json.put("caveats", caveats);
        return json;
    }
}
