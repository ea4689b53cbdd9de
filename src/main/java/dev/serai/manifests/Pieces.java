package dev.serai.manifests;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The quick way through YAML. A line {@code ---} ends a document wherever it stands, so the pieces between such lines
 * are parsed side by side, and a piece that is in memory already is not parsed again.
 */
final class Pieces {
    /** A larger file is a dump of a cluster, whose text is not worth holding. */
    private static final long LARGEST = 32L << 20;

    /** A piece stays for as long as one of its documents is in use. */
    private static final Map<String, WeakReference<Piece>> KNOWN = new WeakHashMap<>();

    /** @param text the key in {@link #KNOWN}, which this keeps alive */
    private record Piece(String text, int lines, List<Composer.Parsed> documents) {}

    private Pieces() {}

    /** Empty for JSON, and for a text with a fault, which only a reading of the whole can place. */
    static Optional<List<Composer.Parsed>> parse(Input input) {
        if (input.size() > LARGEST) {
            return Optional.empty();
        }
        StringWriter all = new StringWriter((int) input.size());
        try (Reader reader = input.lines()) {
            reader.transferTo(all);
        } catch (IOException e) {
            return Optional.empty();
        }
        String text = all.toString();
        if (text.stripLeading().startsWith("{") || text.stripLeading().startsWith("[")) {
            return Optional.empty();
        }
        List<Composer.Parsed> documents = new ArrayList<>();
        int above = 0;
        for (Piece piece : split(text).parallelStream().map(Pieces::piece).toList()) {
            if (piece == null) {
                return Optional.empty();
            }
            for (Composer.Parsed parsed : piece.documents) {
                documents.add(parsed.in(input.name(), above, piece));
            }
            above += piece.lines + 1;
        }
        return Optional.of(documents);
    }

    /** The texts between the lines that hold only {@code ---}, with each line ending in a line feed. */
    static List<String> split(String saved) {
        String text =
                saved.indexOf('\r') < 0 ? saved : saved.replace("\r\n", "\n").replace('\r', '\n');
        List<String> pieces = new ArrayList<>();
        int start = 0;
        for (int at = text.indexOf("---\n"); at >= 0; at = text.indexOf("---\n", at + 1)) {
            if (at == 0 || text.charAt(at - 1) == '\n') {
                pieces.add(text.substring(start, at));
                start = at + "---\n".length();
            }
        }
        pieces.add(text.substring(start));
        return pieces;
    }

    private static @Nullable Piece piece(String text) {
        Piece known = remember(text, null);
        if (known != null) {
            return known;
        }
        int lines = 0;
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            lines++;
        }
        Optional<List<Composer.Parsed>> documents = Syntax.piece(text);
        return documents.isEmpty() ? null : remember(text, new Piece(text, lines, documents.get()));
    }

    /** The piece that is known for the text, or else the offered one, which then is. */
    private static @Nullable Piece remember(String text, @Nullable Piece offered) {
        synchronized (KNOWN) {
            WeakReference<Piece> reference = KNOWN.get(text);
            Piece known = reference == null ? null : reference.get();
            if (known == null && offered != null) {
                KNOWN.remove(text);
                KNOWN.put(text, new WeakReference<>(offered));
            }
            return known == null ? offered : known;
        }
    }
}
