package dev.serai.camel.routes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.dsl.yaml.common.exception.YamlDeserializationException;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * The top-level entries of a route file, read as plain YAML. Camel acts on some as it parses them, so those are judged
 * here first.
 *
 * @param root null if all is commented out
 */
record FileOutline(RouteFile file, @Nullable Node root) {
    private static final Set<String> SHARED = Set.of("routeTemplate", "routeConfiguration");
    private static final Set<String> TEXTS =
            Set.of("id", "description", "log", "message", "name", "value", "constant", "simple", "expression");

    /** @throws RuntimeException if it is no YAML, or not of the shape that its name promises */
    static FileOutline of(RouteFile file) {
        if (file.text().isBlank()) {
            throw new IllegalArgumentException("the file is empty; to run nothing, write [] in it");
        }
        Node root = new Compose(LoadSettings.builder().build())
                .composeString(file.text())
                .orElse(null);
        // Camel would load a file that is no list without a word, and run nothing.
        if (root != null && !file.isKamelet() && !(root instanceof SequenceNode)) {
            throw new YamlDeserializationException(
                    root,
                    text(root, "kind").equals("Kamelet")
                            ? "a Kamelet's file is named NAME.kamelet.yaml; rename it"
                            : "a route file is a YAML list, so it starts with \"- route:\"");
        }
        return new FileOutline(file, root);
    }

    /** Each of the files, with those of the others that it uses, directly or through one of them. */
    static List<RouteFile> linked(List<RouteFile> files) {
        Map<RouteFile, Pattern> offers = new LinkedHashMap<>();
        files.stream()
                .filter(file -> !file.packed())
                .forEach(file -> offer(file).ifPresent(ids -> offers.put(file, ids)));
        return files.stream()
                .map(file -> {
                    List<RouteFile> reached = new ArrayList<>(List.of(file));
                    for (int i = 0; i < reached.size() && !file.packed(); i++) {
                        String text = reached.get(i).text();
                        offers.forEach((other, ids) -> {
                            if (!reached.contains(other) && ids.matcher(text).find()) {
                                reached.add(other);
                            }
                        });
                    }
                    return new RouteFile(
                            file.job(),
                            file.source(),
                            file.text(),
                            file.packed(),
                            List.copyOf(reached.subList(1, reached.size())));
                })
                .toList();
    }

    /** Finds a reference to what the file defines for others. A broken file offers nothing, so its users stay as they run. */
    private static Optional<Pattern> offer(RouteFile file) {
        if (!file.isKamelet() && SHARED.stream().noneMatch(file.text()::contains)) {
            return Optional.empty();
        }
        try {
            FileOutline outline = of(file);
            String ids = (file.isKamelet()
                            ? Stream.of(text(outline.root, "metadata", "name"))
                            : SHARED.stream().flatMap(outline::entries).map(entry -> text(entry, "id")))
                    .filter(id -> !id.isEmpty())
                    .map(Pattern::quote)
                    .collect(Collectors.joining("|"));
            return Optional.of(ids)
                    .filter(any -> !any.isEmpty())
                    .map(any -> Pattern.compile(
                            "(?:kamelet|routeTemplateRef|routeConfigurationId)(?s:.){0,200}?(?<![\\w-])(?:" + any
                                    + ")(?![\\w-])"));
        } catch (RuntimeException | StackOverflowError e) {
            return Optional.empty();
        }
    }

    /** Whether another file may name this item of a file's list. */
    static boolean isShared(Node item) {
        return SHARED.stream().anyMatch(key -> !text(item, key, "id").isEmpty());
    }

    /** The values of the top-level entries with that key. */
    Stream<Node> entries(String key) {
        return items(root).flatMap(item -> Stream.ofNullable(at(item, key)));
    }

    /** The nodes that name the beans which it declares. */
    Stream<ScalarNode> beanNames() {
        return entries("beans")
                .flatMap(FileOutline::items)
                .map(bean -> at(bean, "name"))
                .filter(ScalarNode.class::isInstance)
                .map(ScalarNode.class::cast);
    }

    /** The first key with that value, among those that may hold a boolean or a number. */
    Optional<Node> keyOf(String value) {
        return pairs().filter(pair -> !TEXTS.contains(text(pair.getKeyNode()))
                        && text(pair.getValueNode()).equals(value))
                .map(NodeTuple::getKeyNode)
                .findFirst();
    }

    /** Every key with its value, at any depth, in the order of the file. */
    Stream<NodeTuple> pairs() {
        List<NodeTuple> pairs = new ArrayList<>();
        collect(root, Collections.newSetFromMap(new IdentityHashMap<>()), pairs);
        return pairs.stream();
    }

    private static void collect(@Nullable Node node, Set<Node> seen, List<NodeTuple> pairs) {
        if (node != null && seen.add(node)) {
            items(node).forEach(item -> collect(item, seen, pairs));
            for (NodeTuple pair : pairsOf(node).toList()) {
                pairs.add(pair);
                collect(pair.getValueNode(), seen, pairs);
            }
        }
    }

    static int lineOf(Node node) {
        return node.getStartMark().map(mark -> mark.getLine() + 1).orElse(0);
    }

    static Stream<Node> items(@Nullable Node list) {
        return list instanceof SequenceNode items ? items.getValue().stream() : Stream.empty();
    }

    static Stream<NodeTuple> pairsOf(@Nullable Node mapping) {
        return mapping instanceof MappingNode map ? map.getValue().stream() : Stream.empty();
    }

    static @Nullable Node at(@Nullable Node node, String... path) {
        Node found = node;
        for (String key : path) {
            found = pairsOf(found)
                    .filter(pair -> text(pair.getKeyNode()).equals(key))
                    .map(NodeTuple::getValueNode)
                    .findFirst()
                    .orElse(null);
        }
        return found;
    }

    /** Empty unless a scalar stands there. */
    static String text(@Nullable Node node, String... path) {
        return at(node, path) instanceof ScalarNode scalar ? scalar.getValue() : "";
    }
}
