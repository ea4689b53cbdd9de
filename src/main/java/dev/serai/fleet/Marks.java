package dev.serai.fleet;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a copy says of where it came from. That is all the memory that the job has.
 *
 * @param listedBy the Secret or Cluster through which the member was served
 * @param definition the UID of the ConstraintSet CRD at the time
 */
record Marks(String hub, String namespace, String set, String listedBy, String definition) {
    private static final String HUB = "serai.dev/hub";
    private static final String NAMESPACE = "serai.dev/hub-namespace";
    private static final String SET = "serai.dev/constraint-set";
    private static final String LISTED_BY = "serai.dev/listed-by";
    private static final String DEFINITION = "serai.dev/definition";

    static Marks of(Map<String, String> labels, Map<String, String> annotations) {
        return new Marks(
                labels.getOrDefault(HUB, ""),
                labels.getOrDefault(NAMESPACE, ""),
                annotations.getOrDefault(SET, ""),
                annotations.getOrDefault(LISTED_BY, ""),
                annotations.getOrDefault(DEFINITION, ""));
    }

    Marks from(String name) {
        return new Marks(hub, namespace, name, listedBy, definition);
    }

    /** Whether this install made the copy. One that has lost only its labels is still known by its annotations. */
    boolean owns(Marks copy) {
        return copy.hub.isEmpty() || copy.namespace.isEmpty()
                ? copy.listedBy.equals(listedBy) && copy.definition.equals(definition)
                : copy.hub.equals(hub) && copy.namespace.equals(namespace);
    }

    /** The object to apply, with further annotations. */
    Map<String, Object> on(Wish wish, Map<String, String> notes) {
        Map<String, Object> labels = new TreeMap<>(wish.labels());
        labels.putAll(Map.of(HUB, hub, NAMESPACE, namespace));
        Map<String, Object> annotations = new TreeMap<>(wish.annotations());
        annotations.putAll(notes);
        annotations.putAll(Map.of(SET, set, LISTED_BY, listedBy, DEFINITION, definition));
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("kind", wish.ref().kind().name());
        object.put(
                "metadata",
                new TreeMap<>(Map.of("name", wish.ref().name(), "labels", labels, "annotations", annotations)));
        object.put("spec", wish.spec().copy());
        return object;
    }
}
