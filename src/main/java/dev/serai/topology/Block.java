package dev.serai.topology;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules of one policy, and how they meet those of the policies that rank below it. */
record Block(boolean overrides, boolean merges, List<Effective.Rule> rules) {
    private static final String WHEN = "when";
    private static final String PATTERNS = "patterns";
    private static final List<String> AUTH_SECTIONS = List.of(
            PATTERNS,
            "rules.authentication",
            "rules.metadata",
            "rules.authorization",
            "rules.callbacks",
            "rules.response.success.headers",
            "rules.response.success.filters");
    private static final List<String> AUTH_SINGLES =
            List.of("rules.response.unauthenticated", "rules.response.unauthorized");

    /** Of an AuthPolicy or a rate-limit policy. Bare fields are atomic defaults. */
    static Block of(Ref policy, Json spec) {
        boolean auth = policy.kind().equals(Kinds.AUTH_POLICY);
        Json defaults = spec.get("defaults");
        Json overrides = spec.get("overrides");
        Json bare = spec.get(auth ? "rules" : "limits");
        if (Stream.of(defaults, overrides, bare).filter(Json::exists).count() > 1) {
            throw spec.malformed("must hold only one of defaults, overrides and " + (auth ? "rules" : "limits"));
        }
        Json wrapped = overrides.exists() ? overrides : defaults;
        Json strategy = wrapped.get("strategy");
        if (!List.of("atomic", "merge").contains(strategy.text("atomic"))) {
            throw strategy.malformed("must be atomic or merge");
        }
        Json block = wrapped.exists() ? wrapped : spec;
        List<Effective.Rule> rules = new ArrayList<>();
        for (String section : auth ? AUTH_SECTIONS : List.of("limits")) {
            at(block, section).fields().forEach((name, value) -> rules.add(rule(section + "." + name, value, policy)));
        }
        for (String single : auth ? AUTH_SINGLES : List.<String>of()) {
            if (at(block, single).exists()) {
                rules.add(rule(single, at(block, single), policy));
            }
        }
        if (!block.get(WHEN).items().isEmpty()) {
            rules.add(rule(WHEN, block.get(WHEN), policy));
        }
        rules.sort(Comparator.comparing(Effective.Rule::key));
        return new Block(overrides.exists(), strategy.text().equals("merge"), List.copyOf(rules));
    }

    /** Of any other policy: one rule, the spec without its targets. */
    static Block whole(Ref policy, Json spec) {
        Map<String, Object> settings = spec.toMap();
        settings.keySet().removeAll(List.of("targetRef", "targetRefs", "targetSelectors"));
        return new Block(false, false, List.of(rule("spec", Json.of(settings), policy)));
    }

    /** Conditions and patterns do nothing by themselves. */
    static boolean acts(Effective.Rule rule) {
        return !rule.key().equals(WHEN) && !rule.key().startsWith(PATTERNS + ".");
    }

    private static Json at(Json block, String path) {
        return block.get(path.split("\\.", -1));
    }

    private static Effective.Rule rule(String key, Json value, Ref policy) {
        return new Effective.Rule(key.intern(), JsonText.write(sorted(value)), policy);
    }

    // A file and the API server order keys differently, and equal rules must compare equal.
    private static @Nullable Object sorted(Json value) {
        if (value.isObject()) {
            Map<String, @Nullable Object> members = new TreeMap<>();
            value.fields().forEach((key, member) -> members.put(key, sorted(member)));
            return members;
        }
        return value.isList() ? value.items().stream().map(Block::sorted).toList() : value.value();
    }
}
