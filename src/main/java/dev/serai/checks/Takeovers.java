package dev.serai.checks;

import dev.serai.model.Model;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.RequestChange;
import java.util.List;

/** Finds a route that takes requests from a route of another namespace, which still asks for them. */
record Takeovers(Model after, Harms harms) implements ChangeCheck {
    @Override
    public void judge(RequestChange change) {
        Delivery old = change.before();
        Delivery now = change.after();
        if (change.relation() != RequestChange.Relation.SAME_GATEWAY
                || old == null
                || now == null
                || now.winner() == null
                || !old.isServed()) {
            return;
        }
        Ref owner = old.rule().route();
        if (!owner.namespace().equals(now.rule().route().namespace())
                && Harms.isStillClaimed(after, old)
                && after.routes(owner).stream()
                        .anyMatch(route -> route.isServed()
                                && route.listener().node().equals(old.listener().node()))
                && !staysWithOwner(old, now)) {
            harms.add(
                    now,
                    Reason.HostTakenOver,
                    "taken from " + owner.namespace(),
                    () -> List.of(old.rule().source()),
                    () ->
                            "reached %s through %s, and now %s of this route takes it, for %s; agree on that with namespace %s, or use another host"
                                    .formatted(old.result(), old.rule(), now.way(), now.result(), owner.namespace()));
        }
    }

    /** It goes to the same backends, or is only sent on to HTTPS. */
    private static boolean staysWithOwner(Delivery old, Delivery now) {
        return now.isOnlySecured()
                || now.isForwarded() && now.backends().stream().allMatch(backend -> old.reaches(backend.object()));
    }
}
