package dev.serai.tlspolicy;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Grants;
import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.resource.Condition;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The forms that a policy's {@code Accepted} condition takes. */
final class Verdicts {
    private static final String TYPE = "Accepted";

    private Verdicts() {}

    static Condition notAGateway(Ref target) {
        String fault = target.kind().group().equals(GatewayApi.GROUP)
                ? "kind is " + Text.quote(target.kind().name()) + ", but must be Gateway"
                : "group is " + Text.quote(target.kind().group()) + ", but must be " + GatewayApi.GROUP;
        return Condition.unmet(TYPE, "Invalid", "spec.targetRef." + fault);
    }

    /** @param noGrants whether the Gateway's namespace has no ReferenceGrant at all */
    static Condition noAccess(Ref policy, Ref gateway, boolean noGrants) {
        String message = gateway + " is in another namespace; " + Grants.remedy(policy, gateway);
        return new Condition(TYPE, Condition.Status.FALSE, "NoAccessToTarget", message, noGrants);
    }

    static Condition targetNotFound(Ref gateway) {
        return Condition.dangling(
                TYPE, "TargetNotFound", gateway + " does not exist; create it or correct spec.targetRef");
    }

    static Condition conflicted(TlsPolicy rival, int port) {
        return Condition.unmet(
                TYPE,
                "Conflicted",
                "%s comes first and sets mTLS to %s on port %d; make the two agree, or drop the port from one"
                        .formatted(rival.ref(), rival.setting(port).orElseThrow(), port));
    }

    /** Says too where the policy has no effect, and why. */
    static Condition accepted(TlsPolicy policy, List<ListenerSpec> valid, Collection<Ref> malformed) {
        List<String> notes = new ArrayList<>(List.of("Accepted"));
        if (policy.ports().isEmpty()) {
            notes.add("no effect, as spec.ports lists no port");
        }
        for (int port : policy.ports().keySet()) {
            whyIdle(policy, port, valid).ifPresent(why -> notes.add("no effect on port " + port + ", " + why));
        }
        malformed.forEach(object -> notes.add("no listener loses mTLS while " + object + " is malformed"));
        return Condition.met(TYPE, "Accepted", String.join("; ", notes));
    }

    private static Optional<String> whyIdle(TlsPolicy policy, int port, List<ListenerSpec> valid) {
        List<ListenerSpec> there =
                valid.stream().filter(listener -> listener.port() == port).toList();
        if (policy.setting(port).isEmpty()) {
            return Optional.of("which has no config");
        }
        if (there.isEmpty()) {
            return Optional.of("which has no accepted listener");
        }
        return there.stream().anyMatch(ListenerSpec::terminatesTls)
                ? Optional.empty()
                : Optional.of("where no listener terminates TLS");
    }
}
