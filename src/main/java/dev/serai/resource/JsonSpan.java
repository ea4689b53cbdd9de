package dev.serai.resource;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value where it stands in a text, to be cut out, passed over or compared without being parsed. Most of what an
 * API server sends is never read, and even Jackson's tokens cost several times as much. What is read goes to Jackson.
 *
 * <p>It checks only what it passes, and throws {@link MalformedException} for that. One thread at a time may use it.
 */
public final class JsonSpan {
    public static final JsonSpan ABSENT = of("null".getBytes(StandardCharsets.US_ASCII));

    private final byte[] text;
    private final @Nullable JsonSpan parent;
    /** Of its key, if it is a member of an object. */
    private final int keyStart;

    private final int start;
    private int end = -1;

    private JsonSpan(byte[] text, @Nullable JsonSpan parent, int keyStart, int start) {
        this.parent = parent;
        this.text = text;
        this.keyStart = keyStart;
        this.start = afterSpace(start);
    }

    /** @param text exactly one value, with no space after it; it is not copied */
    public static JsonSpan of(byte[] text) {
        JsonSpan whole = new JsonSpan(text, null, -1, 0);
        whole.end = text.length;
        return whole;
    }

    /** Of a text that is yet to prove one object. */
    public static JsonSpan object(byte[] text) {
        JsonSpan object = new JsonSpan(text, null, -1, 0);
        require(object.isObject() && object.end() > 0);
        return object;
    }

    /** Absent and null are alike. */
    public boolean exists() {
        return text[start] != 'n';
    }

    public boolean isObject() {
        return text[start] == '{';
    }

    public boolean isList() {
        return text[start] == '[';
    }

    /** Absent if anything on the way is, or is no object. It passes over no more than what stands before. */
    public JsonSpan get(String... keys) {
        JsonSpan found = this;
        for (String key : keys) {
            JsonSpan member = found.isObject() ? found.first() : null;
            while (member != null && !member.key().equals(key)) {
                member = member.next();
            }
            found = member == null ? ABSENT : member;
        }
        return found;
    }

    /** The first member or item of an object or a list; null if it is empty. */
    public @Nullable JsonSpan first() {
        int at = afterSpace(start + 1);
        return text[at] == closer() ? null : element(at);
    }

    /** The member or item that follows this one, if any does. */
    public @Nullable JsonSpan next() {
        JsonSpan holder = Objects.requireNonNull(parent);
        int at = afterSpace(end());
        if (text[at] == ',') {
            return holder.element(afterSpace(at + 1));
        }
        require(text[at] == holder.closer());
        holder.end = at + 1;
        return null;
    }

    /** Of a member. */
    public String key() {
        return string(keyStart, afterString(keyStart));
    }

    /** In their order; none unless it is an object. */
    public Map<String, JsonSpan> members() {
        Map<String, JsonSpan> members = new LinkedHashMap<>();
        for (JsonSpan member = isObject() ? first() : null; member != null; member = member.next()) {
            members.put(member.key(), member);
        }
        return members;
    }

    /** None unless it is a list. */
    public List<JsonSpan> items() {
        List<JsonSpan> items = new ArrayList<>();
        for (JsonSpan item = isList() ? first() : null; item != null; item = item.next()) {
            items.add(item);
        }
        return items;
    }

    public Json parse() {
        if (this == ABSENT) {
            return Json.ABSENT;
        }
        return text[start] == '"' ? Json.of(string(start, end())) : parse(start, end());
    }

    /** Equal values may still be written differently. */
    public boolean isWrittenAs(JsonSpan other) {
        // What is closed by a bracket or a quote ends where its twin does, so only one of the two is passed over.
        boolean closed = isObject() || isList() || text[start] == '"';
        int itsEnd = closed ? Math.min(other.start + end() - start, other.text.length) : other.end();
        boolean same = Arrays.equals(text, start, end(), other.text, other.start, itsEnd);
        other.end = same ? itsEnd : other.end;
        return same;
    }

    /**
     * Its text without those members.
     *
     * @param unwanted at any depth, but no two of one object and none inside another; absent ones do not count
     */
    public byte[] without(List<JsonSpan> unwanted) {
        List<JsonSpan> inOrder = new ArrayList<>(unwanted);
        inOrder.removeIf(member -> member.keyStart < 0);
        inOrder.sort(Comparator.comparingInt(member -> member.start));
        ByteArrayOutputStream kept = new ByteArrayOutputStream(end() - start);
        int from = start;
        for (JsonSpan member : inOrder) {
            JsonSpan next = member.next();
            kept.write(text, from, (next == null ? member.commaBefore() : member.keyStart) - from);
            from = next == null ? member.end() : next.keyStart;
        }
        kept.write(text, from, end() - from);
        return kept.toByteArray();
    }

    /** The key's own place, if it is the first. */
    private int commaBefore() {
        int at = keyStart - 1;
        while (isSpace(text[at])) {
            at--;
        }
        return text[at] == ',' ? at : keyStart;
    }

    private char closer() {
        return isObject() ? '}' : ']';
    }

    private JsonSpan element(int at) {
        if (isList()) {
            return new JsonSpan(text, this, -1, at);
        }
        int colon = afterSpace(afterString(at));
        require(text[colon] == ':');
        return new JsonSpan(text, this, at, colon + 1);
    }

    private String string(int from, int to) {
        String plain = new String(text, from + 1, to - from - 2, StandardCharsets.UTF_8);
        return plain.indexOf('\\') < 0 ? plain : parse(from, to).text();
    }

    private Json parse(int from, int to) {
        try {
            return JsonText.parse(Arrays.copyOfRange(text, from, to));
        } catch (MalformedException e) {
            throw notJson();
        }
    }

    private int end() {
        if (end < 0) {
            end = isObject() || isList()
                    ? new JsonNesting().advance(text, start, text.length)
                    : text[start] == '"' ? afterString(start) : afterWord();
            require(end > start);
        }
        return end;
    }

    private int afterString(int from) {
        int quote = JsonNesting.closingQuote(text, from + 1, text.length);
        require(text[from] == '"' && quote < text.length);
        return quote + 1;
    }

    private int afterWord() {
        int at = start;
        while (at < text.length && text[at] != ',' && text[at] != '}' && text[at] != ']' && !isSpace(text[at])) {
            at++;
        }
        return at;
    }

    private int afterSpace(int from) {
        int at = from;
        while (at < text.length && isSpace(text[at])) {
            at++;
        }
        require(at < text.length);
        return at;
    }

    public static boolean isSpace(byte next) {
        return next == ' ' || next == '\n' || next == '\r' || next == '\t';
    }

    private static void require(boolean sound) {
        if (!sound) {
            throw notJson();
        }
    }

    // It quotes nothing, since the text may be a Secret's.
    private static MalformedException notJson() {
        return new MalformedException("", "not valid JSON");
    }
}
