package dev.serai.model;

import dev.serai.resource.FieldRef;

/**
 * A setting outside a rule's own field that shapes what the rule does, such as an annotation.
 *
 * @param advice what does the same in Gateway API; of what is not modelled, a sentence that says so
 */
public record Origin(Aspect aspect, FieldRef source, String advice) {
    public enum Aspect {
        MATCH,
        REDIRECT,
        REWRITE,
        BACKEND,
        /** The gateway may do something else with the rule's requests than the rule says. */
        UNMODELLED,
        AUTHENTICATION,
        AUTHORIZATION,
        RATE_LIMIT,
        CLIENT_TLS,
        BACKEND_TLS;

        public static Aspect of(Protection protection) {
            return valueOf(protection.name());
        }
    }
}
