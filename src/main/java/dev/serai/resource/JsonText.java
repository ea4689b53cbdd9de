package dev.serai.resource;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** JSON text to and from maps, lists and scalars. Numbers stay exact. */
public final class JsonText {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private static final ObjectReader VALUE = MAPPER.readerFor(Object.class);
    private static final ObjectReader DOCUMENT = VALUE.with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final ObjectWriter COMPACT = MAPPER.writer();
    private static final ObjectWriter SORTED = MAPPER.writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

    private JsonText() {}

    /** @throws MalformedException if the text is not exactly one JSON value */
    public static Json parse(byte[] text) {
        try {
            return Json.of(DOCUMENT.readValue(text));
        } catch (JsonProcessingException e) {
            throw new MalformedException("", "not valid JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new MalformedException("", "not valid JSON: " + e.getMessage());
        }
    }

    public static Json parse(String text) {
        return parse(text.getBytes(StandardCharsets.UTF_8));
    }

    /** The value as it would be after being written and parsed, so that its numbers compare equal to a stored object's. */
    public static Json reparsed(@Nullable Object value) {
        return parse(bytes(value));
    }

    public static byte[] bytes(@Nullable Object value) {
        return bytes(COMPACT, value);
    }

    public static String write(@Nullable Object value) {
        return new String(bytes(value), StandardCharsets.UTF_8);
    }

    /** Compact, with the keys of each object in order. */
    public static String sorted(@Nullable Object value) {
        return new String(bytes(SORTED, value), StandardCharsets.UTF_8);
    }

    public static String pretty(@Nullable Object value) {
        return new String(bytes(MAPPER.writerWithDefaultPrettyPrinter(), value), StandardCharsets.UTF_8);
    }

    /** A short fingerprint that does not depend on the order of keys. */
    public static String digest(@Nullable Object value) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes(SORTED, value)), 0, 12);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] bytes(ObjectWriter writer, @Nullable Object value) {
        try {
            return writer.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
