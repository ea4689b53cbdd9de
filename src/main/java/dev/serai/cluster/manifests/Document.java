package dev.serai.cluster.manifests;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** One value of a file, packed: compact JSON, and one line number for each of its parts. */
final class Document {
    private final String file;
    private final byte[] json;
    private final int[] lines;

    Document(String file, Node node) {
        IntStream.Builder builder = IntStream.builder();
        node.addLines(builder);
        this.file = file;
        this.json = JsonText.bytes(node.value());
        this.lines = builder.build().toArray();
    }

    /** Parses on every call. */
    Json json() {
        return JsonText.parse(json);
    }

    Source source() {
        return new Source(file, lines[0]);
    }

    /** Where the field that {@code text} starts with stands, or else the nearest field that should hold it. */
    Source source(String text) {
        Search search = new Search(text);
        search.visit(json(), true);
        return new Source(file, lines[search.found]);
    }

    // Paths are compared as text and never split, since a key may hold dots and brackets.
    private static final class Search {
        private final String text;
        private int visited;
        private int found;
        private int longest;

        Search(String text) {
            this.text = text + " ";
        }

        void visit(Json part, boolean parentMatches) {
            String path = parentMatches ? part.path() : "";
            boolean matches = visited == 0 || parentMatches && startsWith(path);
            if (matches && path.length() > longest) {
                longest = path.length();
                found = visited;
            }
            visited++;
            children(part).forEach(child -> visit(child, matches));
        }

        private boolean startsWith(String path) {
            return text.length() > path.length()
                    && text.startsWith(path)
                    && ".[ ".indexOf(text.charAt(path.length())) >= 0;
        }

        private static Collection<Json> children(Json part) {
            return part.isObject() ? part.fields().values() : part.isList() ? part.items() : List.of();
        }
    }
}
