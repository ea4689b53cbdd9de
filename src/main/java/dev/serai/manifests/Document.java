package dev.serai.manifests;

import dev.serai.resource.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One value of a file, and the line of each of its parts. */
final class Document {
    private final String file;
    private final int above;
    private final Content content;
    private final @Nullable Origins origins;
    private final boolean tolerated;

    /** What equal texts share, wherever they stand. */
    private static final class Content {
        private final Json json;
        private final int[] lines;
        private @Nullable Json completed;

        @SuppressWarnings("UnusedVariable")
        private @Nullable Object piece;

        Content(Json json, int[] lines) {
            this.json = json;
            this.lines = lines;
        }
    }

    Document(String file, LocatedValue node) {
        this(file, 0, new Content(Json.of(node.value()), lines(node)), null, false);
    }

    private Document(String file, int above, Content content, @Nullable Origins origins, boolean tolerated) {
        this.tolerated = tolerated;
        this.file = file;
        this.above = above;
        this.content = content;
        this.origins = origins;
    }

    /**
     * The same text in another place, below that many lines.
     *
     * @param piece is kept from the garbage collector for as long as this is in use
     */
    Document in(String otherFile, int linesAbove, Object piece) {
        content.piece = piece;
        return new Document(otherFile, linesAbove, content, origins, tolerated);
    }

    private static int[] lines(LocatedValue node) {
        IntStream.Builder builder = IntStream.builder();
        node.addLines(builder);
        return builder.build().toArray();
    }

    /** The same, with its sources traced to what it was rendered from. */
    Document from(@Nullable Origins traced) {
        return new Document(file, above, content, traced, tolerated);
    }

    boolean isTolerated() {
        return tolerated;
    }

    /** As one part of a text in which a fault hides no other part. */
    Document below(int lines) {
        return new Document(file, above + lines, content, origins, true);
    }

    /** Whether it has an origin annotation that it would lack on its way to a cluster. */
    boolean isAnnotatedForSerai() {
        return origins != null && origins.wereAskedFor();
    }

    Json json() {
        return content.json;
    }

    /** One instance for equal objects that are made of equal texts. */
    Json shared(Json completed) {
        synchronized (content) {
            if (!completed.equals(content.completed)) {
                content.completed = completed;
            }
            return Objects.requireNonNull(content.completed);
        }
    }

    /** Where it starts in the text that was read, rendered or not. */
    Source position() {
        return new Source(file, above + content.lines[0]);
    }

    Source source() {
        return source("");
    }

    /** Where the field that {@code text} starts with stands, or else the nearest field that should hold it. */
    Source source(String text) {
        Search search = new Search(text, json());
        int line = above + content.lines[search.found];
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
