package dev.serai.cluster.memory;

import dev.serai.resource.Change;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Schema;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What an API server does to an object on its way into storage, and out of it. Not thread-safe. */
final class Registry {
    /** The metadata that a client cannot change. */
    static final List<String> SERVER_FIELDS =
            List.of("uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp");

    private final Storage storage;
    private final ServedKinds catalog;
    private final Map<Ref, Integer> deletions = new HashMap<>();

    Registry(Storage storage, ServedKinds catalog) {
        this.storage = storage;
        this.catalog = catalog;
    }

    /**
     * The object as it would be stored, at the kind's preferred version.
     *
     * @param held the stored object that it replaces, or absent; a new object keeps what a dump says of its past
     * @throws MalformedException for a field of the wrong type
     */
    Map<String, Object> prepare(KindInfo info, Json object, Json held) {
        Map<String, Object> next = Schema.conform(object, catalog.schema(info));
        Map<String, Object> metadata = object.get("metadata").toMap();
        next.put("apiVersion", info.apiVersion());
        next.put("metadata", metadata);
        metadata.remove("managedFields");
        metadata.values().removeIf(value -> value == null || value.equals(List.of()) || value.equals(Map.of()));
        if (!info.namespaced()) {
            metadata.remove("namespace");
        }
        if (info.kind().equals(Kind.NAMESPACE)) {
            Map<String, Object> labels = object.get("metadata", "labels").toMap();
            labels.put(
                    "kubernetes.io/metadata.name",
                    object.get("metadata", "name").text());
            metadata.put("labels", labels);
        }
        if (held.exists()) {
            SERVER_FIELDS.forEach(
                    field -> set(metadata, field, held.get("metadata", field).value()));
            if (!content(info, Json.of(next)).equals(content(info, held))) {
                metadata.put("generation", Metadata.of(held).generation() + 1);
            }
        } else {
            metadata.putIfAbsent("uid", uid(Ref.of(Json.of(next))));
            metadata.putIfAbsent("generation", 1);
        }
        return next;
    }

    /** Stores a prepared object unless it is the same. The change to the object itself comes first. */
    List<Change> store(Kind kind, @Nullable Resource held, Map<String, Object> next) {
        Metadata metadata = Metadata.of(Json.of(next));
        if (held == null) {
            return List.of(new Change(null, storage.put(kind, next)));
        }
        if (metadata.terminating() && metadata.finalizers().isEmpty()) {
            return remove(held);
        }
        boolean same = JsonText.digest(next).equals(JsonText.digest(held.json().value()));
        return List.of(new Change(held, same ? held : storage.put(kind, next)));
    }

    /** Removes the object, or marks it terminating if it has finalizers. */
    List<Change> delete(Resource held) {
        Metadata metadata = Metadata.of(held.json());
        if (metadata.finalizers().isEmpty()) {
            return remove(held);
        }
        return metadata.terminating()
                ? List.of()
                : List.of(new Change(
                        held,
                        amend(
                                held,
                                Map.of(
                                        "deletionTimestamp",
                                        now().toString(),
                                        "generation",
                                        metadata.generation() + 1))));
    }

    /** Sets metadata that only the server may. */
    Resource amend(Resource held, Map<String, Object> fields) {
        Map<String, Object> next = held.toMap();
        Map<String, Object> metadata = Json.of(next).get("metadata").toMap();
        metadata.putAll(fields);
        next.put("metadata", metadata);
        return storage.put(held.ref().kind(), next);
    }

    /** Gives {@code to} the identity, age and version of {@code from}. */
    static void copyServerFields(Json from, Map<String, Object> to) {
        Map<String, Object> metadata = Json.of(to).get("metadata").toMap();
        SERVER_FIELDS.forEach(
                field -> set(metadata, field, from.get("metadata", field).value()));
        to.put("metadata", metadata);
    }

    static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS);
    }

    /** Given null, removes. */
    static void set(Map<String, Object> object, String key, @Nullable Object value) {
        object.compute(key, (unused, old) -> value);
    }

    // What the object alone owns goes with it, as the garbage collector would see to.
    private List<Change> remove(Resource held) {
        List<Resource> dependents = storage.dependentsOf(held);
        List<Change> changes = new ArrayList<>(List.of(new Change(held, null)));
        storage.remove(held);
        deletions.merge(held.ref(), 1, Integer::sum);
        for (Resource dependent : dependents) {
            List<Json> owners =
                    dependent.json().get("metadata", "ownerReferences").items();
            if (owners.size() == 1 && owners.get(0).get("uid").text().equals(held.uid())) {
                storage.get(dependent.ref()).ifPresent(orphan -> changes.addAll(delete(orphan)));
            }
        }
        return changes;
    }

    // The same in every run, so that output can be compared, but new for an object that is made again.
    private String uid(Ref ref) {
        String seed = ref.locator() + " " + deletions.getOrDefault(ref, 0);
        return UUID.nameUUIDFromBytes(seed.getBytes(StandardCharsets.UTF_8)).toString();
    }

    /** A fingerprint of what the generation counts. */
    private static String content(KindInfo info, Json object) {
        Map<String, Object> content = object.toMap();
        content.remove("metadata");
        content.remove("apiVersion");
        if (info.hasStatus()) {
            content.remove("status");
        }
        return JsonText.digest(content);
    }
}
