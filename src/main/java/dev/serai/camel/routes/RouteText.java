package dev.serai.camel.routes;

import static dev.serai.camel.routes.FileOutline.text;

import dev.serai.resource.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** Rewrites single words of a route file, and leaves its comments and its lines where they are. */
public final class RouteText {
    private static final Set<String> URI_KEYS = Set.of("uri", "to", "toD", "deadLetterUri");
    private static final Pattern OURS = Pattern.compile("(cluster|kamelet):");

    private RouteText() {}

    /** With Camel's step {@code kamelet} as the {@code to: kamelet:NAME} that it stands for. */
    static String withPlainSteps(RouteFile file) {
        if (file.packed() || !file.text().contains("kamelet")) {
            return file.text();
        }
        Map<Node, UnaryOperator<String>> edits = new HashMap<>();
        FileOutline.of(file)
                .pairs()
                .filter(pair -> text(pair.getKeyNode()).equals("steps"))
                .flatMap(steps -> FileOutline.items(steps.getValueNode()))
                .flatMap(FileOutline::pairsOf)
                .filter(step -> text(step.getKeyNode()).equals("kamelet"))
                .forEach(step -> {
                    edits.put(step.getKeyNode(), written -> "to");
                    Optional<NodeTuple> named = FileOutline.pairsOf(step.getValueNode())
                            .filter(pair -> text(pair.getKeyNode()).equals("name"))
                            .findFirst();
                    named.ifPresent(pair -> edits.put(pair.getKeyNode(), written -> "uri"));
                    if (named.orElse(step).getValueNode() instanceof ScalarNode name) {
                        edits.put(name, written -> Text.quote("kamelet:" + name.getValue()));
                    }
                });
        return edited(file.text(), edits);
    }

    /**
     * As Camel K must have it. Its 2.10 refuses a scheme that is not in its catalog, and looks for a Kamelet in the cluster,
     * but lets a placeholder pass.
     */
    public static String forCamelK(RouteFile file) {
        RouteFile plain = new RouteFile(file.job(), file.source(), withPlainSteps(file), false);
        Map<Node, UnaryOperator<String>> edits = new HashMap<>();
        for (ScalarNode uri : refusedByCamelK(plain)) {
            edits.put(
                    uri,
                    written -> OURS.matcher(uri.isPlain() ? Text.quote(uri.getValue()) : written)
                            .replaceFirst("{{scheme:$1}}:"));
        }
        return edited(plain.text(), edits);
    }

    static List<ScalarNode> refusedByCamelK(RouteFile file) {
        return FileOutline.of(file)
                .pairs()
                .filter(pair -> URI_KEYS.contains(text(pair.getKeyNode()))
                        && OURS.matcher(text(pair.getValueNode())).lookingAt())
                .map(pair -> (ScalarNode) pair.getValueNode())
                .toList();
    }

    private static String edited(String text, Map<Node, UnaryOperator<String>> edits) {
        // Marks count code points.
        int[] points = text.codePoints().toArray();
        StringBuilder edited = new StringBuilder();
        int copied = 0;
        for (Node node : edits.keySet().stream()
                .sorted(Comparator.comparingInt(each -> index(each.getStartMark())))
                .toList()) {
            int start = index(node.getStartMark());
            int end = index(node.getEndMark());
            edited.append(new String(points, copied, start - copied))
                    .append(Objects.requireNonNull(edits.get(node)).apply(new String(points, start, end - start)));
            copied = end;
        }
        return edited.append(new String(points, copied, points.length - copied)).toString();
    }

    private static int index(Optional<Mark> mark) {
        return mark.orElseThrow().getIndex();
    }
}
