package dev.serai.topology;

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

    /** Why a rule lost. */
    public enum Cause {
        /** A default of a higher policy that would only count if no lower one had rules. */
        ATOMIC_DEFAULT("it is an atomic default, and the lower-ranked %s has rules of its own"),
        MERGED_DEFAULT("it is a default, and the lower-ranked %s sets the same key"),
        ATOMIC_OVERRIDE("the atomic overrides of %s replace everything below them"),
        MERGED_OVERRIDE("%s overrides the same key"),
        NOTHING_TO_GATE("its policy has no rules, so the defaults of %s replace it"),
        LISTENER_POLICY("the listener has a policy of its own, %s"),
        CONFLICT("it conflicts with %s, which has the same target and comes first by age, then name"),
        NO_ISSUER("its issuer, %s, was not found"),
        TERMINATING("%s is being deleted");

        private final String sentence;

        Cause(String sentence) {
            this.sentence = sentence;
        }
    }

    /** @param by the object that the cause speaks of */
    public record Shadowed(Rule rule, Cause cause, Ref by) {
        public String because() {
            return cause.sentence.formatted(by);
        }
    }

    /** The policies that supply a winner. */
    public List<Ref> sources() {
        return rules.stream().map(Rule::from).distinct().sorted().toList();
    }

    /** All that stand on the path, winners or not. */
    public List<Ref> policies() {
        return Stream.concat(rules.stream(), shadowed.stream().map(Shadowed::rule))
                .map(Rule::from)
                .distinct()
                .toList();
    }
}
