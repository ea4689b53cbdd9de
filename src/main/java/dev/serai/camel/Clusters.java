package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ObjectStore;
import dev.serai.cluster.Scope;
import dev.serai.cluster.members.Directory;
import dev.serai.cluster.members.FleetSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The clusters by name, and which of their caches the routes are using. */
public final class Clusters {
    // A feed gives up long before this; it bounds only a list that keeps coming.
    private static final Duration FIRST_LIST = Duration.ofMinutes(5);

    private final Cluster home;
    private final Cluster user;
    private final Directory directory;
    private final Map<Followed, Integer> followers = new ConcurrentHashMap<>();

    public record Followed(String cluster, Cache cache) {
        /** The members are in Serai's own memory, so nobody has to confirm them. */
        public Instant lastContact() {
            return cluster.equals(Access.FLEET) ? Instant.now() : cache.lastContact();
        }

        /** Waits out the first attempt to list, so that a pass never fails merely for being early. */
        Cache started() throws InterruptedException {
            if (cache.state().phase() == Cache.Phase.STARTING) {
                cache.awaitStart(FIRST_LIST);
            }
            return cache;
        }
    }

    /** The two may be the same. */
    public Clusters(Cluster home, Cluster user) {
        this(home, user, new Directory(home, FleetSettings.NONE, null));
        directory.start();
    }

    /** The directory stays the caller's to start and close. */
    public Clusters(Cluster home, Cluster user, Directory directory) {
        this.directory = directory;
        this.home = home;
        this.user = user;
    }

    /** A member has no name here, since it is the pass that says which is meant. */
    public Cluster named(String name) {
        return switch (name) {
            case Access.HOME -> home;
            case Access.FLEET -> directory.roster();
            default -> user;
        };
    }

    ObjectStore named(String name, Pass pass) {
        return name.equals(Access.MEMBER) ? pass.member() : named(name);
    }

    public Directory directory() {
        return directory;
    }

    public Followed follow(String cluster, Scope scope) {
        Followed followed = new Followed(cluster, named(cluster).follow(scope));
        followers.merge(followed, 1, Integer::sum);
        return followed;
    }

    public void unfollow(Followed followed) {
        followers.computeIfPresent(followed, (same, count) -> count == 1 ? null : count - 1);
        named(followed.cluster).unfollow(followed.cache);
    }

    /** In no order. */
    public List<Cache> followedOn(String cluster) {
        return followers.keySet().stream()
                .filter(each -> each.cluster.equals(cluster))
                .map(Followed::cache)
                .toList();
    }

    public List<Followed> followed() {
        // Probes and waits ask often, so each scope is put into words once, and not for each comparison.
        return followers.keySet().stream()
                .map(each -> Map.entry(each.cluster + "\n" + each.cache.scope(), each))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }
}
