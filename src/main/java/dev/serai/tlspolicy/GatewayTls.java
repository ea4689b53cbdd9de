package dev.serai.tlspolicy;

import dev.serai.resource.Condition;
import dev.serai.resource.Ref;
import java.util.Map;
import java.util.Set;

/**
 * What the policies that name one Gateway come to.
 *
 * @param verdicts the {@code Accepted} condition of each policy, in the order in which they were heard
 * @param listeners by name, those that take a setting; on any other, mTLS is off
 * @param malformed the objects that might have changed the answer, had they been readable
 */
public record GatewayTls(Map<Ref, Condition> verdicts, Map<String, Setting> listeners, Set<Ref> malformed) {
    /** @param policy the first accepted policy that has a setting for the port */
    public record Setting(int port, boolean mtls, Ref policy) {}

    boolean hasAcceptedPolicy() {
        return verdicts.values().stream().anyMatch(verdict -> verdict.status() == Condition.Status.TRUE);
    }
}
