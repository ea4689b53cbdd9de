package dev.serai.cluster;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Optional;

/** What a step can ask of a {@link Cluster} and of a member of the fleet alike. */
public interface ObjectStore {
    /** Empty if the kind is not installed. */
    Optional<KindInfo> describe(Kind kind);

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

    /**
     * Deletes that version of the object, or marks it terminating if it has finalizers. Fails with 409 if it has
     * changed, and with 404 if it is gone.
     */
    void delete(Resource current);

    /** Who else has written the object's content, the latest first. */
    List<String> otherManagers(Ref ref);
}
