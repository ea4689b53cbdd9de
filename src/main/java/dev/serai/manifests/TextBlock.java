package dev.serai.manifests;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * A line of YAML with those that are indented below it. A Helm template is no YAML, but it keeps that shape, so its lines
 * can be matched with those that it gave.
 *
 * @param parts the text round the line's template actions
 */
record TextBlock(int line, int indent, List<String> parts, List<TextBlock> children) {
    private static final Pattern ACTION = Pattern.compile("\\{\\{.{0,1000}?}}");

    /** One block for each document, on its first line. Comments are left out, and so are lines that hold only actions. */
    static List<TextBlock> documents(List<String> lines, int first, boolean template) {
        List<TextBlock> documents = new ArrayList<>();
        Deque<TextBlock> open = new ArrayDeque<>();
        for (int i = 0; i < lines.size(); i++) {
            String text = lines.get(i).strip();
            List<String> parts = template ? List.of(ACTION.split(text, -1)) : List.of(text);
            if (lines.get(i).startsWith("---")) {
                open.clear();
            } else if (!text.startsWith("#") && !parts.stream().allMatch(String::isBlank)) {
                if (open.isEmpty()) {
                    open.push(new TextBlock(first + i, -1, List.of(""), new ArrayList<>()));
                    documents.add(open.element());
                }
                // An item may stand as far left as its key.
                int indent = 2 * lines.get(i).indexOf(text) + (text.startsWith("-") ? 1 : 0);
                while (open.element().indent >= indent || open.size() > Composer.MAX_DEPTH) {
                    open.pop();
                }
                TextBlock block = new TextBlock(first + i, indent, parts, new ArrayList<>());
                open.element().children.add(block);
                open.push(block);
            }
        }
        return documents;
    }

    /** The line of the templates that gave a line of this block, or else that of the nearest key above it. */
    OptionalInt origin(int wanted, List<TextBlock> templates) {
        TextBlock best = null;
        long bestLikeness = 0;
        for (TextBlock template : templates) {
            long likeness = likeness(template);
            if (likeness > bestLikeness) {
                best = template;
                bestLikeness = likeness;
            }
        }
        if (best == null) {
            return OptionalInt.empty();
        }
        TextBlock holder = children.stream()
                .filter(child -> child.line <= wanted)
                .reduce((earlier, later) -> later)
                .orElse(null);
        return OptionalInt.of(
                holder == null
                        ? best.line
                        : holder.origin(wanted, best.children).orElse(best.line));
    }

    /** The length of the text that both have; 0 if the template's first line cannot have given this one. */
    private long likeness(TextBlock template) {
        if (!template.gives(parts.get(0))) {
            return 0;
        }
        long likeness = (children.size() == template.children.size() ? 2 : 1)
                + template.parts.stream().mapToInt(String::length).sum();
        for (TextBlock child : children) {
            likeness +=
                    template.children.stream().mapToLong(child::likeness).max().orElse(0);
        }
        return likeness;
    }

    private boolean gives(String text) {
        if (parts.size() == 1) {
            return text.equals(parts.get(0));
        }
        int from = 0;
        for (String part : parts) {
            int at = text.indexOf(part.strip(), from);
            if (at < 0) {
                return false;
            }
            from = at + part.strip().length();
        }
        return text.startsWith(parts.get(0).strip());
    }
}
