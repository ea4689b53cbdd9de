package dev.serai.policy;

import dev.serai.model.Protection;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that Serai knows of one kind. {@code docs/catalogue.md} describes each field.
 *
 * @param understood false for a kind that no catalogue has
 * @param root where its settings stand in an object; no steps for the object itself
 */
public record Entry(
        Kind kind,
        boolean understood,
        FieldPath root,
        Attaching attaching,
        Enforcing enforcing,
        Merging merging,
        Meaning meaning,
        Reliance reliance) {
    /** Of a kind that is known only to be a policy. It is linked to what it names, and its effect is unknown. */
    static Entry unknown(Kind kind) {
        Entry bare = EntryReader.read(Json.of(Map.of(
                "group",
                "unknown",
                "kind",
                "Unknown",
                "attach",
                List.of("targetRef", "targetRefs", "targetSelectors"),
                "sections",
                true,
                "crossNamespace",
                true,
                "levels",
                "listed")));
        return new Entry(
                kind, false, bare.root, bare.attaching, bare.enforcing, bare.merging, bare.meaning, bare.reliance);
    }

    /** The protections that some object of the kind might give or take away. */
    public Set<Protection> concerns() {
        if (!understood) {
            return Protection.ALL;
        }
        return merging.levels() == Merging.Levels.ALLOW_DENY
                ? Set.of(Protection.AUTHENTICATION, Protection.AUTHORIZATION)
                : meaning.concerns();
    }

    public boolean attaches(Attaching.Method way) {
        return attaching.methods().contains(way);
    }

    /** The places below the root that say what a policy does. */
    public List<FieldPath> readPaths() {
        Stream<FieldPath> judged = Stream.of(meaning.protects(), meaning.opaque())
                .flatMap(clauses -> clauses.values().stream().flatMap(List::stream))
                .flatMap(clause -> Stream.concat(clause.any().stream(), clause.unless().stream()));
        return Stream.of(
                        judged,
                        merging.rules().stream(),
                        Stream.ofNullable(meaning.verifiesTokens()),
                        Stream.ofNullable(attaching.selector()),
                        Stream.ofNullable(attaching.includes()))
                .flatMap(paths -> paths)
                .toList();
    }

    /** False for an unknown kind, such as Flagger's Canary, whose objects may have other work and another shape. */
    public boolean isSurelyPolicy() {
        return understood || kind.name().endsWith("Policy");
    }

    /** Whether it is a part of a Gateway or a route, and no kind of its own. */
    public boolean isInline() {
        return attaches(Attaching.Method.INLINE);
    }

    /** Whether it configures listeners, whatever routes they have. */
    public boolean actsOnListeners() {
        return merging.levels() == Merging.Levels.PER_LISTENER || meaning.judgedByJob();
    }
}
