package dev.serai.cluster;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import java.util.Set;

/**
 * A cluster: an API server, or a set of manifests that behaves like one. All methods may be called from any thread.
 *
 * <p>An empty answer always means confirmed absent. Anything else that goes wrong is a {@link ClusterException}, and
 * nothing here retries. A write is in every cache that covers it by the time that it returns.
 */
public interface Cluster extends ObjectStore, AutoCloseable {
    /** The server's URL, or the paths of the files. */
    String address();

    /**
     * The kinds of which some object has aimed at a path, where objects may lack a CRD to say so. The cache of CRDs
     * reports a change of state when one is added.
     */
    default Set<Kind> targetingKinds() {
        return Set.of();
    }

    /** The cache of that scope, shared with other followers. It may still be filling. Hand it back to {@link #unfollow}. */
    Cache follow(Scope scope);

    void unfollow(Cache cache);

    /** As {@link #update}, for {@code status} alone. */
    Resource updateStatus(Resource current, Json desired);

    /** A repeat is counted on the first Event, and may be held back for a while. */
    void record(Event event);

    @Override
    void close();
}
