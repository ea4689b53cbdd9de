package dev.serai.console;

import dev.serai.camel.Access;
import dev.serai.camel.ClusterComponent;
import dev.serai.cluster.Cache;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Readiness and liveness. Neither depends on the user cluster, on a forbidden kind, or on being the leader. */
public final class Health {
    private final ClusterComponent component;
    private final Duration stuckAfter;
    private volatile boolean serving;
    private volatile boolean listed;

    /** @param detail why it is down; empty if it is up */
    public record Verdict(boolean up, String detail) {
        private static final Verdict UP = new Verdict(true, "");
    }

    public Health(ClusterComponent component, Duration stuckAfter) {
        this.component = component;
        this.stuckAfter = stuckAfter;
    }

    /** Whether the webhook is answering, and is meant to go on. */
    public void serving(boolean now) {
        serving = now;
    }

    /**
     * Up once the home cluster's caches have been listed. After that one kind in trouble must not take the webhook out
     * of service, so it is down again only if that cluster cannot be read at all.
     */
    public Verdict readiness() {
        if (!serving) {
            return new Verdict(false, "the webhook is not serving");
        }
        List<Cache> home = component.clusters().followedOn(Access.HOME);
        List<Cache> unknown = home.stream()
                .filter(cache -> cache.state().phase() == Cache.Phase.FAILING
                        || !listed && cache.state().phase() == Cache.Phase.STARTING)
                .toList();
        // An absent kind is not asked about often, so it proves nothing about the server.
        if (unknown.isEmpty()
                || listed && home.stream().anyMatch(cache -> cache.state().phase() == Cache.Phase.LISTED)) {
            listed = true;
            return Verdict.UP;
        }
        Cache first = Collections.min(
                unknown, Comparator.comparing(cache -> cache.scope().kind()));
        return new Verdict(
                false, "cannot read " + first.scope() + ": " + first.state().detail());
    }

    /** Every request to a cluster has a deadline, so no outage can keep a pass running this long. */
    public Verdict liveness() {
        return component.allWorkloads().stream()
                .filter(load -> load.longestPass().compareTo(stuckAfter) > 0)
                .findFirst()
                .map(load -> new Verdict(
                        false,
                        "a pass of " + load.route() + " has run for "
                                + load.longestPass().toSeconds() + " s"))
                .orElse(Verdict.UP);
    }
}
