package dev.serai.cluster.apiserver;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the chunks of a list or a watch into values, so that no more than one object is ever held parsed. Jackson's
 * non-blocking parser gives tokens only.
 */
final class JsonStream implements Consumer<byte[]> {
    private static final JsonFactory PARSERS = new JsonFactory();

    private final Consumer<Json> items;
    private final Consumer<Json> documents;
    private final JsonParser parser;
    private final ServerLimits limits;
    private final Deque<Open> open = new ArrayDeque<>();
    private long held;

    /** An object or array that has begun, and how to put a member into it. */
    private record Open(Object value, Consumer<@Nullable Object> add) {}

    /** A watch's. */
    JsonStream(ServerLimits limits, Consumer<Json> events) {
        this(limits, item -> {}, events);
    }

    /** @param documents gets each whole document, after {@code items} has got the members of its array "items" */
    JsonStream(ServerLimits limits, Consumer<Json> items, Consumer<Json> documents) {
        this.limits = limits;
        this.items = items;
        this.documents = documents;
        try {
            this.parser = PARSERS.createNonBlockingByteArrayParser();
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void accept(byte[] chunk) {
        held += chunk.length;
        try {
            ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(chunk, 0, chunk.length);
            for (JsonToken token = parser.nextToken(); token != JsonToken.NOT_AVAILABLE; token = parser.nextToken()) {
                take(token);
            }
        } catch (IOException e) {
            // Jackson's message would quote what came, which may be a Secret.
            throw new ClusterException(502, "the answer is not valid JSON");
        }
        limits.requirePiece(held);
    }

    private void take(JsonToken token) throws IOException {
        switch (token) {
            case FIELD_NAME -> {}
            case START_OBJECT -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                open.push(new Open(
                        members, value -> members.put(parser.getParsingContext().getCurrentName(), value)));
            }
            case START_ARRAY -> {
                List<@Nullable Object> members = new ArrayList<>();
                boolean listed = open.size() == 1 && "items".equals(parser.currentName());
                open.push(new Open(members, listed ? value -> hand(items, value) : members::add));
            }
            case END_OBJECT, END_ARRAY -> add(open.pop().value());
            case VALUE_STRING -> add(parser.getText());
            case VALUE_NUMBER_INT -> add(parser.getNumberValue());
            case VALUE_NUMBER_FLOAT -> add(parser.getDecimalValue());
            case VALUE_TRUE, VALUE_FALSE -> add(parser.getBooleanValue());
            default -> add(null);
        }
    }

    private void add(@Nullable Object value) {
        Open parent = open.peek();
        if (parent == null) {
            hand(documents, value);
        } else {
            parent.add().accept(value);
        }
    }

    private void hand(Consumer<Json> receiver, @Nullable Object value) {
        held = 0;
        receiver.accept(Json.of(value));
    }
}
