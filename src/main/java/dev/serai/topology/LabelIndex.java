package dev.serai.topology;

import dev.serai.gatewayapi.Namespaces;
import dev.serai.policy.Targets;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the gateways and routes that a selector picks, without trying each selector on each of them. */
final class LabelIndex {
    /** An empty namespace or label stands for any. */
    private record Key(Kind kind, String namespace, String label) {}

    private final Inventory inventory;
    private final Map<Key, List<Outline.Selectable>> index = new HashMap<>();

    LabelIndex(Inventory inventory) {
        this.inventory = inventory;
    }

    List<Ref> select(Targets.Selection selection) {
        // Most clusters have no selector at all, and never pay for the index.
        if (index.isEmpty()) {
            inventory.all(Outline.Selectable.class).forEach(this::add);
        }
        Namespaces namespaces = selection.namespaces();
        String namespace = namespaces.from() == Namespaces.From.SAME ? namespaces.home() : "";
        return selection.selector().requirements().stream()
                .filter(term -> !term.negated() && term.values().size() == 1)
                .map(term -> find(new Key(
                        selection.kind(),
                        namespace,
                        term.key() + "=" + term.values().get(0))))
                .min(Comparator.comparingInt(List::size))
                .orElse(find(new Key(selection.kind(), namespace, "")))
                .stream()
                .filter(object -> selection.selector().matches(object.labels()))
                .map(Outline::ref)
                .filter(ref -> namespaces.admits(ref.namespace(), inventory.namespaceLabels(ref.namespace())))
                .toList();
    }

    private List<Outline.Selectable> find(Key key) {
        return index.getOrDefault(key, List.of());
    }

    private void add(Outline.Selectable object) {
        List<String> labels = new ArrayList<>(List.of(""));
        object.labels().forEach((key, value) -> labels.add(key + "=" + value));
        for (String label : labels) {
            for (String namespace : List.of("", object.ref().namespace())) {
                index.computeIfAbsent(new Key(object.ref().kind(), namespace, label), key -> new ArrayList<>())
                        .add(object);
            }
        }
    }
}
