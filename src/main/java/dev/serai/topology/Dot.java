package dev.serai.topology;

import dev.serai.resource.Text;
import java.util.List;
import java.util.function.Consumer;

/** A graph as the DOT text that Kuadrant writes and its console plugin reads. Ids count up in locator order. */
public final class Dot {
    private Dot() {}

    /** Hands the text over line by line, as a large graph's is tens of megabytes. */
    public static void write(Graph graph, Consumer<String> out) {
        List<Node> nodes = graph.nodes();
        out.accept("digraph  {\n\t\n");
        for (int i = 0; i < nodes.size(); i++) {
            out.accept("\tn" + (i + 1) + "[" + attributes(nodes.get(i)) + "];\n");
        }
        graph.forEachEdge((from, to) -> out.accept("\tn" + (from + 1) + "->n" + (to + 1) + "["
                + attributes(new Edge(nodes.get(from), nodes.get(to))) + "];\n"));
        out.accept("\t\n}\n");
    }

    private static String attributes(Node node) {
        String label = "label=\"" + escape(node.kind()) + "\\n" + escape(node.qualifiedName()) + "\"";
        return switch (node.role()) {
            case TARGETABLE -> "fillcolor=\"#e5e5e5\"," + label + ",shape=\"box\",style=\"filled\"";
            case POLICY -> label + ",shape=\"note\",style=\"dashed\"";
            case OBJECT -> label + ",shape=\"ellipse\"";
        };
    }

    private static String attributes(Edge edge) {
        return edge.attachesPolicy()
                ? "comment=\"Policy -> Target\",style=\"dashed\""
                : "comment=\"" + escape(edge.from().kind()) + " -> "
                        + escape(edge.to().kind()) + "\"";
    }

    // In a label Graphviz reads backslash escapes, such as \N, and HTML entities.
    private static String escape(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\' || c == '"' || c == '&' || Character.isISOControl(c)) {
                return Text.line(text)
                        .replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("&", "&amp;");
            }
        }
        return text;
    }
}
