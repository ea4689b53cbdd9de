package dev.serai.cluster;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A cluster: an API server, or a set of manifests that behaves like one. All methods may be called from any thread.
 *
 * <p>An empty answer always means confirmed absent. Anything else that goes wrong is a {@link ClusterException}, and
 * nothing here retries. A write is in every cache that covers it by the time that it returns.
 */
public interface Cluster extends AutoCloseable {
    /** The server's URL, or the paths of the files. */
    String address();

    /** Empty if the kind is not installed. */
    Optional<KindInfo> describe(Kind kind);

    /**
     * The kinds of which some object has aimed at a path, where objects may lack a CRD to say so. The cache of CRDs
     * reports a change of state when one is added. Internal.
     */
    default Set<Kind> targetingKinds() {
        return Set.of();
    }

    /** The cache of that scope, shared with other followers. It may still be filling. Hand it back to {@link #unfollow}. */
    Cache follow(Scope scope);

    void unfollow(Cache cache);

    /** The object as it is now, never from a cache. Empty also if its kind is not installed. */
    Optional<Resource> fetch(Ref ref);

    /** Fails with 409 if the name is taken, and with 404 if the kind is not installed. */
    Resource create(Json object);

    /**
     * Makes the object equal to {@code desired}, but for a status that is a subresource. Fails with 409 unless
     * {@code current} is its latest version, and with 404 if it is gone. A terminating object goes with its last
     * finalizer.
     */
    Resource update(Resource current, Json desired);

    /** As {@link #update}, for {@code status} alone. */
    Resource updateStatus(Resource current, Json desired);

    /**
     * Deletes that version of the object, or marks it terminating if it has finalizers. Fails with 409 if it has
     * changed, and with 404 if it is gone.
     */
    void delete(Resource current);

    /** A repeat is counted on the first Event, and may be held back for a while. */
    void record(Event event);

    /** Who else has written the object's content, the latest first. */
    List<String> otherManagers(Ref ref);

    @Override
    void close();
}
