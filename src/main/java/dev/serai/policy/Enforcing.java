package dev.serai.policy;

import dev.serai.resource.Kind;
import dev.serai.resource.Selector;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a kind's vendor enforces it.
 *
 * @param controllers those that do; empty for all but {@code exceptControllers}
 * @param actsOn the kinds of route; empty for all
 * @param onConnections if any, the only fields that apply to a route that carries connections
 * @param requires what a listener must have for it to take effect
 * @param needs a kind of which one object must exist
 * @param through the kind of extension with which its controller configures the gateway
 * @param generated the labels of the objects that another kind's controller writes
 * @param issuer where it names the cert-manager issuer that must exist
 * @param matchedBy the profile with which its vendor picks the rule anew; empty if it goes by the gateway's choice
 */
public record Enforcing(
        List<String> controllers,
        List<String> exceptControllers,
        List<Kind> actsOn,
        List<String> onConnections,
        Set<Skip> skips,
        Set<Requirement> requires,
        @Nullable Kind needs,
        @Nullable Kind through,
        @Nullable Selector generated,
        @Nullable FieldPath issuer,
        OnInvalid onInvalid,
        String matchedBy) {
    /** What becomes of requests when a policy is rejected, or a filter is missing. */
    public enum OnInvalid {
        CLOSED,
        OPEN,
        UNKNOWN
    }

    public enum Requirement {
        HOSTNAME("the listener has no hostname"),
        ROUTE("no route is attached to the listener"),
        ADDRESS("the Gateway's status shows no address"),
        TERMINATES_TLS("the listener does not terminate TLS"),
        LOCAL_SECRETS("the listener's certificateRefs must be Secrets in the Gateway's namespace");

        final String unmet;

        Requirement(String unmet) {
            this.unmet = unmet;
        }
    }

    /** @param controller empty if it is not known; a policy is then taken to be enforced */
    public boolean by(String controller) {
        return controller.isEmpty()
                || (controllers.isEmpty() ? !exceptControllers.contains(controller) : controllers.contains(controller));
    }

    public boolean reaches(Kind route) {
        return actsOn.isEmpty() || actsOn.contains(route);
    }
}
