package dev.serai.policy;

import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The provisions of one policy, and how they meet those of its rivals.
 *
 * @param mode Kuadrant's {@code defaults} or {@code overrides}, or Envoy Gateway's {@code mergeType}
 */
record Block(Mode mode, List<Provision> provisions) {
    private static final List<String> NO_SETTINGS =
            List.of("targetRef", "targetRefs", "targetSelectors", "apiVersion", "kind", "metadata", "status");

    enum Mode {
        PLAIN,
        MERGED_DEFAULTS,
        ATOMIC_OVERRIDES,
        MERGED_OVERRIDES,
        JSON_MERGE,
        STRATEGIC_MERGE
    }

    static Block of(Entry entry, Ref policy, Json spec) {
        Merging.Levels levels = entry.merging().levels();
        if (levels == Merging.Levels.DEFAULTS_OVERRIDES) {
            return wrapped(entry.merging(), policy, spec);
        }
        Map<String, Object> settings = spec.toMap();
        settings.keySet().removeAll(entry.root().steps().isEmpty() ? NO_SETTINGS : NO_SETTINGS.subList(0, 3));
        if (!levels.splitsFields()) {
            return new Block(Mode.PLAIN, List.of(Provision.of(List.of(), Json.of(settings), policy)));
        }
        Mode mode = Mode.PLAIN;
        if (levels == Merging.Levels.REPLACE_OR_PATCH) {
            settings.remove("mergeType");
            mode = switch (spec.get("mergeType").text()) {
                case "", "Replace" -> Mode.PLAIN;
                case "JSONMerge" -> Mode.JSON_MERGE;
                case "StrategicMerge" -> Mode.STRATEGIC_MERGE;
                default -> throw spec.get("mergeType").malformed("must be StrategicMerge or JSONMerge");
            };
        }
        return new Block(mode, fields(Json.of(settings), name -> policy));
    }

    /** One for each top-level field, by name. The API server drops a field that is null. */
    static List<Provision> fields(Json settings, Function<String, Ref> source) {
        return new TreeMap<>(settings.fields())
                .entrySet().stream()
                        .filter(field -> field.getValue().exists())
                        .map(field -> Provision.of(
                                List.of(field.getKey().intern()), field.getValue(), source.apply(field.getKey())))
                        .toList();
    }

    // Bare fields are atomic defaults.
    private static Block wrapped(Merging merging, Ref policy, Json spec) {
        Json defaults = spec.get("defaults");
        Json overrides = spec.get("overrides");
        List<String> bare = merging.rules().stream()
                .map(path -> path.steps().get(0))
                .filter(field -> !merging.gates().contains(field))
                .distinct()
                .toList();
        if (Stream.concat(Stream.of(defaults, overrides), bare.stream().map(spec::get))
                        .filter(Json::exists)
                        .count()
                > 1) {
            throw spec.malformed("must hold only one of defaults, overrides and " + String.join(", ", bare));
        }
        Json wrapper = overrides.exists() ? overrides : defaults;
        Json strategy = wrapper.get("strategy");
        if (!List.of("atomic", "merge").contains(strategy.text("atomic"))) {
            throw strategy.malformed("must be atomic or merge");
        }
        Json block = wrapper.exists() ? wrapper : spec;
        List<Provision> provisions = new ArrayList<>();
        for (FieldPath path : merging.rules()) {
            requireShape(path, block);
            path.in(block).forEach(hit -> provisions.add(Provision.of(hit.steps(), hit.value(), policy)));
        }
        provisions.sort(Comparator.comparing(Provision::key));
        boolean merges = strategy.text().equals("merge");
        Mode mode = overrides.exists()
                ? merges ? Mode.MERGED_OVERRIDES : Mode.ATOMIC_OVERRIDES
                : merges ? Mode.MERGED_DEFAULTS : Mode.PLAIN;
        return new Block(mode, List.copyOf(provisions));
    }

    // A search by path passes over a value of the wrong type, and rules must not go missing in silence.
    private static void requireShape(FieldPath path, Json block) {
        Json holder = block;
        for (String step : path.steps()) {
            if (step.equals("*")) {
                holder.fields();
                return;
            }
            holder = holder.get(step);
        }
    }
}
