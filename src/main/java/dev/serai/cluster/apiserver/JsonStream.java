package dev.serai.cluster.apiserver;

import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonNesting;
import dev.serai.resource.JsonSpan;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts the chunks of a watch into its events, or those of a list into its items, so that one is held at a time. */
final class JsonStream implements Consumer<byte[]> {
    private static final Pattern ITEMS = Pattern.compile("\"items\"\\s*:\\s*\\[$");
    private static final int LONGEST_KEY = 32;

    private final ServerLimits limits;
    private final Consumer<JsonSpan> pieces;
    private final JsonNesting piece = new JsonNesting();
    /** Of a list: all but its items. */
    private final @Nullable Envelope envelope;
    /** The start of a piece that goes on in the next chunk. */
    private @Nullable ByteArrayOutputStream begun;

    private static final class Envelope {
        private final JsonNesting nesting = new JsonNesting();
        private final StringBuilder text = new StringBuilder();
        private boolean amongItems;

        void add(byte[] chunk, int at) {
            text.append((char) (chunk[at] & 0xff));
            nesting.advance(chunk, at, at + 1);
            amongItems = chunk[at] == '['
                    && nesting.depth() == 2
                    && ITEMS.matcher(text.substring(Math.max(0, text.length() - LONGEST_KEY)))
                            .find();
        }
    }

    private JsonStream(ServerLimits limits, Consumer<JsonSpan> pieces, @Nullable Envelope envelope) {
        this.limits = limits;
        this.pieces = pieces;
        this.envelope = envelope;
    }

    static JsonStream ofWatch(ServerLimits limits, Consumer<JsonSpan> events) {
        return new JsonStream(limits, events, null);
    }

    static JsonStream ofList(ServerLimits limits, Consumer<JsonSpan> items) {
        return new JsonStream(limits, items, new Envelope());
    }

    /** @throws ClusterException unless a whole list has come */
    Json metadata() {
        try {
            Json rest = envelope == null
                    ? Json.ABSENT
                    : JsonText.parse(envelope.text.toString().getBytes(StandardCharsets.ISO_8859_1));
            // Items that are still here were not handed on, and must not pass for none.
            if (!rest.get("metadata", "resourceVersion").exists()
                    || !rest.get("items").items().isEmpty()) {
                throw new ClusterException(502, "what came is not a list");
            }
            return rest.get("metadata");
        } catch (MalformedException e) {
            // Jackson's message would quote what came, which may be a Secret.
            throw notJson();
        }
    }

    @Override
    public void accept(byte[] chunk) {
        int at = 0;
        while (at < chunk.length) {
            byte next = chunk[at];
            if (begun != null || next == '{' && (envelope == null || envelope.amongItems)) {
                at = take(chunk, at);
            } else {
                between(chunk, at++);
            }
        }
        limits.requirePiece(
                (long) (begun == null ? 0 : begun.size()) + (envelope == null ? 0 : envelope.text.length()));
    }

    private void between(byte[] chunk, int at) {
        byte next = chunk[at];
        if (envelope != null && (!envelope.amongItems || next == ']')) {
            envelope.add(chunk, at);
        } else if (!JsonSpan.isSpace(next) && (envelope == null || next != ',')) {
            throw notJson();
        }
    }

    /** Returns the index after what it has taken. */
    private int take(byte[] chunk, int from) {
        int end = piece.advance(chunk, from, chunk.length);
        ByteArrayOutputStream held = begun;
        if (end < 0) {
            begun = held == null ? new ByteArrayOutputStream() : held;
            begun.write(chunk, from, chunk.length - from);
            return chunk.length;
        }
        begun = null;
        if (held != null) {
            held.write(chunk, from, end - from);
        }
        pieces.accept(JsonSpan.of(held == null ? Arrays.copyOfRange(chunk, from, end) : held.toByteArray()));
        return end;
    }

    private static ClusterException notJson() {
        return new ClusterException(502, "the answer is not valid JSON");
    }
}
