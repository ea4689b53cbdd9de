package dev.serai.topology;

import dev.serai.model.Node;
import dev.serai.resource.Text;
import java.util.List;
import java.util.function.Consumer;

/** A graph as the DOT text that Kuadrant writes and its console plugin reads. Ids count up in locator order. */
public final class Dot {
    private static final int PIECE = 32 * 1024;

    private final StringBuilder text = new StringBuilder("digraph  {\n\t\n");
    private final Consumer<String> out;

    private Dot(Consumer<String> out) {
        this.out = out;
    }

    /** Hands the text over in pieces of whole lines, as a large graph's is tens of megabytes. */
    public static void write(Graph graph, Consumer<String> out) {
        Dot dot = new Dot(out);
        List<Node> nodes = graph.nodes();
        List<String> kinds = nodes.stream().map(node -> escape(node.kind())).toList();
        for (int i = 0; i < nodes.size(); i++) {
            dot.node(i + 1, kinds.get(i), nodes.get(i));
        }
        graph.forEachEdge((from, to) -> {
            dot.text.append("\tn").append(from + 1).append("->n").append(to + 1).append("[comment=\"");
            if (new Edge(nodes.get(from), nodes.get(to)).attachesPolicy()) {
                dot.text.append("Policy -> Target\",style=\"dashed");
            } else {
                dot.text.append(kinds.get(from)).append(" -> ").append(kinds.get(to));
            }
            dot.endLine();
        });
        out.accept(dot.text + "\t\n}\n");
    }

    private void node(int id, String kind, Node node) {
        text.append("\tn").append(id);
        text.append(node.role() == Node.Role.TARGETABLE ? "[fillcolor=\"#e5e5e5\",label=\"" : "[label=\"");
        text.append(kind).append("\\n").append(escape(node.qualifiedName()));
        text.append(
                switch (node.role()) {
                    case TARGETABLE -> "\",shape=\"box\",style=\"filled";
                    case POLICY -> "\",shape=\"note\",style=\"dashed";
                    case OBJECT -> "\",shape=\"ellipse";
                });
        endLine();
    }

    private void endLine() {
        text.append("\"];\n");
        if (text.length() >= PIECE) {
            out.accept(text.toString());
            text.setLength(0);
        }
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
