package dev.serai.model;

import dev.serai.resource.Ref;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What guards a request, or all the requests of a rule.
 *
 * @param verdicts without those that are off
 * @param caveats what the answer assumes, and why a part of it is unknown
 * @param notUnderstood the objects on the path whose effect Serai cannot tell
 * @param denial null unless the gateway turns every such request away, whoever sends it
 */
public record Protections(
        Map<Protection, Verdict> verdicts,
        List<String> caveats,
        List<Weakness> weaknesses,
        List<Ref> notUnderstood,
        @Nullable Denial denial) {
    public static final Protections NONE = of(Map.of());

    public Protections {
        Map<Protection, Verdict> held = new EnumMap<>(Protection.class);
        verdicts.forEach((protection, verdict) -> {
            if (verdict.state() != State.OFF) {
                held.put(protection, verdict);
            }
        });
        verdicts = Collections.unmodifiableMap(held);
    }

    public static Protections of(Map<Protection, Verdict> verdicts) {
        return new Protections(verdicts, List.of(), List.of(), List.of(), null);
    }

    public Verdict get(Protection protection) {
        return verdicts.getOrDefault(protection, Verdict.OFF);
    }

    public boolean refused() {
        return denial != null;
    }

    public Protections with(Protection protection, Verdict verdict) {
        if (get(protection).equals(verdict)) {
            return this;
        }
        Map<Protection, Verdict> changed = new HashMap<>(verdicts);
        changed.put(protection, verdict);
        return new Protections(changed, caveats, weaknesses, notUnderstood, denial);
    }

    /** Where a request meets both. */
    public Protections and(Protections other) {
        return join(other, Verdict::and, denial != null ? denial : other.denial);
    }

    /** Where some requests meet these, and the rest the others. Requests that nobody gets through do not count. */
    public Protections or(Protections other) {
        if (refused() != other.refused()) {
            return refused() ? other : this;
        }
        return equals(other) ? this : join(other, Verdict::or, denial);
    }

    private Protections join(Protections other, BinaryOperator<Verdict> both, @Nullable Denial ofAll) {
        Map<Protection, Verdict> joined = new EnumMap<>(Protection.class);
        Protection.ALL.forEach(each -> joined.put(each, both.apply(get(each), other.get(each))));
        return new Protections(
                joined,
                union(caveats, other.caveats),
                union(weaknesses, other.weaknesses),
                union(notUnderstood, other.notUnderstood),
                ofAll);
    }

    private static <T> List<T> union(List<T> one, List<T> other) {
        return other.isEmpty()
                ? one
                : Stream.concat(one.stream(), other.stream()).distinct().toList();
    }

    /** Each of the five, with its {@code state} and the locators that it is {@code from}. */
    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        for (Protection protection : Protection.values()) {
            Map<String, Object> verdict = new LinkedHashMap<>();
            verdict.put("state", get(protection).state().toString());
            verdict.put(
                    "from", get(protection).from().stream().map(Ref::locator).toList());
            json.put(protection.toString(), verdict);
        }
        return json;
    }
}
