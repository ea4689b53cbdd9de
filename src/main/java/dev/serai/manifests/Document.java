package dev.serai.manifests;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One value of a file, packed: compact JSON, and one line number for each of its parts. */
final class Document {
    private final String file;
    private final byte[] json;
    private final int[] lines;
    private final @Nullable Origins origins;

    Document(String file, LocatedValue node) {
        this(file, JsonText.bytes(node.value()), lines(node), null);
    }

    private Document(String file, byte[] json, int[] lines, @Nullable Origins origins) {
        this.file = file;
        this.json = json;
        this.lines = lines;
        this.origins = origins;
    }

    private static int[] lines(LocatedValue node) {
        IntStream.Builder builder = IntStream.builder();
        node.addLines(builder);
        return builder.build().toArray();
    }

    /** The same, with its sources traced to what it was rendered from. */
    Document from(@Nullable Origins traced) {
        return new Document(file, json, lines, traced);
    }

    /** Whether it has an origin annotation that it would lack on its way to a cluster. */
    boolean isAnnotatedForSerai() {
        return origins != null && origins.wereAskedFor();
    }

    /** Parses on every call. */
    Json json() {
        return JsonText.parse(json);
    }

    /** Where it starts in the text that was read, rendered or not. */
    Source position() {
        return new Source(file, lines[0]);
    }

    Source source() {
        return source("");
    }

    /** Where the field that {@code text} starts with stands, or else the nearest field that should hold it. */
    Source source(String text) {
        Search search = new Search(text, json());
        int line = lines[search.found];
        return Optional.ofNullable(origins)
                .flatMap(traced -> traced.find(search.field, line))
                .orElse(new Source(file, line));
    }

    /** The field that {@link #source(String)} finds. */
    Json field(String text) {
        return new Search(text, json()).field.value();
    }

    static Collection<Json> children(Json part) {
        return part.isObject() ? part.fields().values() : part.isList() ? part.items() : List.of();
    }

    // Paths are compared as text and never split, since a key may hold dots and brackets.
    private static final class Search {
        private final String text;
        private final List<Json> trail = new ArrayList<>();
        private final List<Object> steps = new ArrayList<>();
        private Field field;
        private int visited;
        private int found;
        private int longest;

        Search(String text, Json root) {
            this.text = text + " ";
            this.field = new Field(List.of(root), List.of());
            if (!text.isEmpty()) {
                visit(root, true);
            }
        }

        private void visit(Json part, boolean parentMatches) {
            String path = parentMatches ? part.path() : "";
            boolean matches = visited == 0 || parentMatches && startsWith(path);
            trail.add(part);
            if (matches && path.length() > longest) {
                longest = path.length();
                found = visited;
                field = new Field(List.copyOf(trail), List.copyOf(steps));
            }
            visited++;
            if (part.isObject()) {
                part.fields().forEach((key, member) -> step(key, member, matches));
            } else if (part.isList()) {
                List<Json> items = part.items();
                for (int i = 0; i < items.size(); i++) {
                    step(i, items.get(i), matches);
                }
            }
            trail.remove(trail.size() - 1);
        }

        private void step(Object step, Json child, boolean matches) {
            steps.add(step);
            visit(child, matches);
            steps.remove(steps.size() - 1);
        }

        private boolean startsWith(String path) {
            return text.length() > path.length()
                    && text.startsWith(path)
                    && ".[ ".indexOf(text.charAt(path.length())) >= 0;
        }
    }
}
