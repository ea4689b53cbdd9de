package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What the job needs of a template, constraint or SyncSet on a member, whoever made it.
 *
 * @param defines for a template, the kind of its constraints
 */
record Copy(
        Ref ref,
        String uid,
        boolean terminating,
        Map<String, String> labels,
        Map<String, String> annotations,
        Marks marks,
        String digest,
        String defines,
        PodReports pods) {

    static Copy of(Json object) {
        Ref ref = Ref.of(object);
        Metadata metadata = Metadata.of(object);
        Map<String, String> labels = shared(metadata.labels());
        Map<String, String> annotations =
                shared(metadata.json().get("annotations").textFields());
        return new Copy(
                ref,
                metadata.json().get("uid").text(),
                metadata.terminating(),
                labels,
                annotations,
                Marks.of(labels, annotations),
                JsonText.digest(object.get("spec").value()).intern(),
                ref.kind().equals(Gatekeeper.TEMPLATE)
                        ? Gatekeeper.kindDefinedBy(object).text()
                        : "",
                PodReports.of(object));
    }

    // Interned, since each member's copy holds the same keys and values.
    private static Map<String, String> shared(Map<String, String> texts) {
        return texts.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(
                        each -> each.getKey().intern(), each -> each.getValue().intern()));
    }

    boolean fulfils(Wish wish) {
        return digest.equals(wish.digest())
                && labels.entrySet().containsAll(wish.labels().entrySet())
                && annotations.entrySet().containsAll(wish.annotations().entrySet());
    }

    /** The object to delete. */
    Map<String, Object> toRemoval() {
        return Map.of(
                "kind", ref.kind().name(), "metadata", Map.of("name", ref.name(), "uid", uid), "defines", defines);
    }
}
