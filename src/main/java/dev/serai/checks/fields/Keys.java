package dev.serai.checks.fields;

import dev.serai.policy.Attaching;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Entry;
import dev.serai.policy.Merging;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.PackedYaml;
import dev.serai.resource.Spelling;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The keys that Serai knows at one place in an object, and those below each. */
final class Keys {
    static final Keys NONE = new Keys();

    /** Stands for each item of a list, or each member of a map whose keys are the user's. */
    private static final String EACH = "*";

    private static final int LONG_KEY = 10;
    private static final Json PACKED = PackedYaml.read(Keys.class, "keys.yaml");
    private static final Map<Attaching.Method, String> ATTACHING = Map.of(
            Attaching.Method.TARGET_REF, "targetRef",
            Attaching.Method.TARGET_REFS, "targetRefs",
            Attaching.Method.TARGET_SELECTORS, "targetSelectors");

    private final Map<String, Keys> below = new TreeMap<>();

    private Keys() {}

    static Keys of(Kind kind, Catalogue catalogue) {
        Keys object = new Keys();
        object.at(List.of("metadata")).add(PACKED.get("metadata"));
        Json spec = PACKED.get("kinds", kind.toString());
        if (spec.exists()) {
            object.at(List.of("spec")).add(spec);
        }
        Entry entry = catalogue.find(kind);
        if (entry != null && !entry.isInline()) {
            object.add(entry);
        }
        return object;
    }

    private void add(Entry entry) {
        ATTACHING.forEach((way, key) -> {
            if (entry.attaches(way)) {
                at(List.of("spec", key))
                        .add(way == Attaching.Method.TARGET_SELECTORS ? Json.ABSENT : PACKED.get("target"));
            }
        });
        Keys root = at(entry.root().steps());
        List<Keys> blocks = entry.merging().levels() == Merging.Levels.DEFAULTS_OVERRIDES
                ? List.of(root, root.at(List.of("defaults")), root.at(List.of("overrides")))
                : List.of(root);
        blocks.forEach(block -> entry.readPaths().forEach(path -> block.at(path.steps())));
    }

    private void add(Json keys) {
        keys.fields().forEach((key, inner) -> at(List.of(key)).add(inner));
    }

    private Keys at(List<String> steps) {
        Keys place = this;
        for (String step : steps) {
            place = place.below.computeIfAbsent(step, key -> new Keys());
        }
        return place;
    }

    Set<String> names() {
        return below.keySet();
    }

    boolean knows(String key) {
        return below.containsKey(key) || below.containsKey(EACH);
    }

    Keys member(String key) {
        return below.getOrDefault(key, below.getOrDefault(EACH, NONE));
    }

    Keys item() {
        return below.getOrDefault(EACH, this);
    }

    /** The name from which a key differs only in case and separators, or by one letter (two, in a long one). */
    static Optional<String> meant(String key, Collection<String> names) {
        String typed = plain(key);
        return names.stream()
                .filter(name -> {
                    int allowed = name.length() < LONG_KEY ? 1 : 2;
                    return Math.abs(typed.length() - name.length()) <= allowed
                            && Spelling.distance(typed, plain(name)) <= allowed;
                })
                .min(Comparator.comparingInt(name -> Spelling.distance(typed, plain(name))));
    }

    private static String plain(String key) {
        return key.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
    }
}
