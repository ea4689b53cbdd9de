package dev.serai.model;

import dev.serai.resource.Ref;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One way into the cluster.
 *
 * @param listeners those that serve
 * @param neighbours the listeners of other Gateways that share its proxy, and so compete for its requests
 * @param presumption why it is only {@link Model#presuming presumed}; it then has one listener. Empty for a real one.
 * @param notes by listener, a sentence about each that serves nothing
 */
public record Gateway(
        Ref ref,
        Profile profile,
        List<Listener> listeners,
        List<Listener> neighbours,
        String presumption,
        Map<Listener, String> notes) {
    /** The same for one gateway in two models. */
    public record Id(Ref gateway, @Nullable Node presumedListener) {}

    public Id id() {
        return new Id(ref, isPresumed() ? listeners.get(0).node() : null);
    }

    public boolean isPresumed() {
        return !presumption.isEmpty();
    }

    /** Whether a gateway is an IngressClass, whose listeners nobody wrote. */
    public static boolean isClass(Ref gateway) {
        return gateway.kind().name().equals("IngressClass");
    }
}
