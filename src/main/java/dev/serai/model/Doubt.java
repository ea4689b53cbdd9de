package dev.serai.model;

import dev.serai.resource.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something on a path that Serai cannot see through.
 *
 * @param object null where it is a whole kind
 * @param about the protections that it might give
 * @param overriding whether it might also take away those that other policies give
 */
public record Doubt(@Nullable Ref object, String why, Set<Protection> about, boolean overriding) {
    public Protections castOn(Protections known) {
        List<Ref> culprits = object == null ? List.of() : List.of(object);
        Verdict unknown = new Verdict(State.UNKNOWN, culprits);
        Map<Protection, Verdict> verdicts = new HashMap<>(known.verdicts());
        about.forEach(each -> verdicts.merge(each, unknown, overriding ? Verdict::or : Verdict::and));
        return new Protections(
                        verdicts,
                        known.caveats(),
                        known.weaknesses(),
                        known.notUnderstood(),
                        overriding ? null : known.denial())
                .and(new Protections(Map.of(), List.of(why), List.of(), culprits, null));
    }
}
