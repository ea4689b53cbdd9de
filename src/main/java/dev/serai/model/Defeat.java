package dev.serai.model;

import dev.serai.resource.Ref;

/** Why a provision does not apply. */
public enum Defeat {
    ATOMIC_DEFAULT("it is an atomic default, and the lower-ranked %s has rules of its own"),
    MERGED_DEFAULT("it is a default, and the lower-ranked %s sets the same key"),
    ATOMIC_OVERRIDE("the atomic overrides of %s replace everything below them"),
    MERGED_OVERRIDE("%s overrides the same key"),
    NOTHING_TO_GATE("its policy has no rules, so the defaults of %s replace it"),
    LISTENER_POLICY("the listener has a policy of its own, %s"),
    CONFLICT("it conflicts with %s, which has the same target and comes first by age, then name"),
    NO_ISSUER("its issuer, %s, was not found"),
    TERMINATING("%s is being deleted"),
    REPLACED("the more specific %s replaces its whole policy"),
    NOT_MERGED("the more specific %s replaces its whole policy, having no mergeType"),
    OTHER_PARENT("%s merges only into the most specific policy above the route"),
    PATCHED("%s sets the same field, and is merged over it"),
    SAME_FIELD("%s sets the same field, and is more specific or older"),
    DRY_RUN("%s is a dry run"),
    CONNECTIONS_ONLY("%s carries connections here, and the field needs requests"),
    OTHER_CONTROLLER("the controller of %s does not enforce this kind"),
    WIDER_HOSTNAME("no hostname of the route is within that of the listener of %s, and its vendor skips such a route"),
    LISTENER_SET("its vendor does not see %s"),
    UNREAD_TARGET("its vendor does not read the field in which it names %s"),
    GROUP_OMITTED("it names %s without a group"),
    SHARED_PORT("the listener is plain HTTP, and shares its port with one of %s that the policy does not target"),
    SHARED_PATH("its route shares a host, port and path with %s, which it does not target"),
    SECOND_GLOBAL("%s is global too and of the same type, and then its controller applies neither"),
    TWICE("%s is of the same type and stands there too, which the gateway refuses"),
    UNUSABLE("the controller of %s rejects how it reads credentials, and goes on to the next level");

    private final String sentence;

    Defeat(String sentence) {
        this.sentence = sentence;
    }

    public String because(Ref by) {
        return sentence.formatted(by);
    }
}
