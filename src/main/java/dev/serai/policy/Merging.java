package dev.serai.policy;

import java.util.List;
import java.util.Map;

/**
 * How several policies of a kind come to one result.
 *
 * @param clashOn the fields that only one policy on a target may set
 * @param rules for {@code defaultsOverrides}: the places that each hold one rule
 * @param gates those of them that do nothing by themselves
 * @param listKeys for a strategic merge: the lists that merge, each with the field that names an item, or {@code *} if
 *     the items of both are kept
 * @param notInherited the places that a child drops from its parent by setting what holds them; for a list, the items
 *     that lack the given field
 * @param identity the field by which a more specific object replaces another of the same group
 * @param reorderedBy the annotations, on a Gateway or a policy, that change the order in a way that is not followed
 */
public record Merging(
        SameTarget sameTarget,
        Levels levels,
        List<FieldPath> clashOn,
        List<FieldPath> rules,
        List<String> gates,
        Map<String, String> listKeys,
        Map<String, String> notInherited,
        String identity,
        List<String> reorderedBy) {
    public enum SameTarget {
        COMBINE,
        OLDEST,
        COMBINE_UNLESS_CLASH
    }

    public enum Levels {
        /** The most specific policy replaces the others whole. */
        REPLACE,
        /** As that, unless it has a {@code mergeType}: Envoy Gateway's. */
        REPLACE_OR_PATCH,
        /** For each top-level field, the most specific policy that sets it. */
        PER_FIELD,
        /** A listener's own policy, even one that is rejected, or else its Gateway's. */
        PER_LISTENER,
        /** The Gateway's setting for the listener's port, or else its default. */
        PER_PORT,
        ADDITIVE,
        /** Kuadrant's. */
        DEFAULTS_OVERRIDES,
        /** Istio's. */
        ALLOW_DENY,
        /** Not known: a protection counts only as far as every policy agrees. */
        LISTED;

        public boolean readsPort() {
            return this == PER_PORT || this == ALLOW_DENY;
        }

        public boolean splitsFields() {
            return this == REPLACE || this == REPLACE_OR_PATCH || this == PER_FIELD;
        }
    }
}
