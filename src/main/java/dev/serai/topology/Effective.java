package dev.serai.topology;

import dev.serai.policy.Defeat;
import dev.serai.policy.Merging;
import dev.serai.policy.Provision;
import dev.serai.policy.Resolution;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the policies of one kind come to on one path.
 *
 * @param merged false for a kind whose way of merging Serai does not know: each policy is then one rule, in order of
 *     precedence
 * @param rules the winners
 * @param caveats why the winners may still do nothing
 */
public record Effective(Kind kind, boolean merged, List<Rule> rules, List<Shadowed> shadowed, List<String> caveats) {
    /**
     * @param key where the rule stands in its policy's block, such as {@code limits.burst}; {@code spec} for a policy
     *     that counts as a whole
     * @param json its value, compact and with sorted keys
     */
    public record Rule(String key, String json, Ref from) {}

    /** Why a rule lost. Each has the name of the {@link Defeat} that it stands for. */
    public enum Cause {
        ATOMIC_DEFAULT,
        MERGED_DEFAULT,
        ATOMIC_OVERRIDE,
        MERGED_OVERRIDE,
        NOTHING_TO_GATE,
        LISTENER_POLICY,
        CONFLICT,
        NO_ISSUER,
        TERMINATING,
        REPLACED,
        NOT_MERGED,
        OTHER_PARENT,
        PATCHED,
        SAME_FIELD,
        DRY_RUN,
        CONNECTIONS_ONLY,
        OTHER_CONTROLLER,
        WIDER_HOSTNAME,
        LISTENER_SET,
        UNREAD_TARGET,
        GROUP_OMITTED,
        SHARED_PORT,
        SHARED_PATH,
        UNUSABLE
    }

    /** @param by the object that the cause speaks of */
    public record Shadowed(Rule rule, Cause cause, Ref by) {
        public String because() {
            return Defeat.valueOf(cause.name()).because(by);
        }
    }

    static Effective of(Resolution resolution) {
        return new Effective(
                resolution.entry().kind(),
                resolution.entry().merging().levels() != Merging.Levels.LISTED,
                resolution.winners().stream()
                        .map(winner -> rule(resolution, winner))
                        .toList(),
                resolution.losers().stream()
                        .map(loser -> new Shadowed(
                                rule(resolution, loser.provision()),
                                Cause.valueOf(loser.defeat().name()),
                                loser.by()))
                        .toList(),
                resolution.caveats());
    }

    private static Rule rule(Resolution resolution, Provision provision) {
        return new Rule(provision.key(), provision.shown(resolution.entry()), provision.from());
    }

    /** With what the same kind comes to on the way to another backend. */
    Effective plus(Effective other) {
        return new Effective(
                kind,
                merged,
                Stream.concat(rules.stream(), other.rules.stream()).distinct().toList(),
                Stream.concat(shadowed.stream(), other.shadowed.stream())
                        .distinct()
                        .toList(),
                caveats);
    }

    /** The policies that supply a winner. */
    public List<Ref> sources() {
        return rules.stream().map(Rule::from).distinct().sorted().toList();
    }

    /** As {@link #policies}, and any that has no rules and yet replaces another. */
    List<Ref> involved() {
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
        return Stream.concat(rules.stream(), shadowed.stream().map(Shadowed::rule))
                .map(Rule::from)
                .distinct()
                .toList();
    }
}
