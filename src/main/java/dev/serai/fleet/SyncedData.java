package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The kinds that a member's Gatekeeper keeps in {@code data.inventory}, each as in {@code apps/v1 Deployment}. A
 * template that reads another finds nothing, and so passes everything.
 *
 * @param whole false if its SyncSets or its Config could not be listed
 */
record SyncedData(Set<String> kinds, boolean whole) {
    private static final String REQUIRES = "metadata.gatekeeper.sh/requires-sync-data";
    private static final int MOST_CHOICES = 1000;

    /** A list that could not be had is null. */
    static SyncedData of(@Nullable List<Object> syncSets, @Nullable List<Object> configs) {
        Stream<Json> entries = Stream.concat(
                Json.of(syncSets).items().stream().map(each -> each.get("spec", "gvks")),
                Json.of(configs).items().stream()
                        .filter(each -> each.get("metadata", "name").text().equals("config"))
                        .map(each -> each.get("spec", "sync", "syncOnly")));
        return new SyncedData(
                entries.flatMap(list -> list.items().stream())
                        .map(each -> name(
                                each.get("group").text(),
                                each.get("version").text(),
                                each.get("kind").text()))
                        .collect(Collectors.toSet()),
                syncSets != null && configs != null);
    }

    /** Each need is a choice of kinds. Without the annotation, Rego that reads the inventory needs any kind at all. */
    static List<List<String>> neededBy(Json template) {
        String text = Metadata.of(template).annotation(REQUIRES);
        if (text.isEmpty()) {
            return template.get("spec", "targets").toString().contains("data.inventory")
                    ? List.of(List.of())
                    : List.of();
        }
        try {
            // Gatekeeper's library puts quotes round the JSON, and does not escape those inside.
            return JsonText.parse(text.strip().replaceAll("^\"|\"$", "")).items().stream()
                    .map(SyncedData::choices)
                    .toList();
        } catch (MalformedException e) {
            throw template.get("metadata", "annotations", REQUIRES)
                    .malformed("must be a JSON list of lists of {groups, versions, kinds}: " + e.getMessage());
        }
    }

    private static List<String> choices(Json need) {
        List<String> choices = new ArrayList<>();
        for (Json clause : need.items()) {
            for (String group : clause.get("groups").texts()) {
                for (String version : clause.get("versions").texts()) {
                    clause.get("kinds").texts().forEach(kind -> choices.add(name(group, version, kind)));
                    if (choices.size() > MOST_CHOICES) {
                        throw need.malformed("names more than " + MOST_CHOICES + " kinds");
                    }
                }
            }
        }
        return choices;
    }

    private static String name(String group, String version, String kind) {
        return (group.isEmpty() ? "" : group + "/") + version + " " + kind;
    }

    /** The first need of the template that is not known to be met. */
    Optional<String> lackedBy(Wish template) {
        return template.needs().stream()
                .filter(choices -> choices.isEmpty() ? kinds.isEmpty() : Collections.disjoint(choices, kinds))
                .map(choices -> choices.isEmpty() ? "data.inventory" : String.join(" or ", choices))
                .findFirst();
    }
}
