package dev.serai.manifests;

import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A parsed value and the line of each of its parts. Aliases share nodes, so a small text can stand for a vast value;
 * {@code size} and {@code depth} tell how vast without walking it.
 *
 * @param children in the order of the value's items or members
 * @param size roughly the length of the value as JSON
 */
record LocatedValue(@Nullable Object value, int line, List<LocatedValue> children, long size, int depth) {
    private static final int OVERHEAD = 8;

    static LocatedValue scalar(@Nullable Object value, int line) {
        return new LocatedValue(
                value, line, List.of(), OVERHEAD + (value instanceof String text ? text.length() : 0), 0);
    }

    /** @param keys one for each child of a map; null for a list */
    static LocatedValue parent(@Nullable List<String> keys, List<LocatedValue> children, int line) {
        @Nullable Object[] values = new Object[children.size()];
        long size = OVERHEAD;
        int depth = 0;
        for (int i = 0; i < values.length; i++) {
            LocatedValue child = children.get(i);
            values[i] = child.value;
            size += child.size + (keys == null ? 0 : keys.get(i).length());
            depth = Math.max(depth, child.depth);
        }
        return new LocatedValue(
                keys == null ? Arrays.asList(values) : Members.of(keys, values), line, children, size, depth + 1);
    }

    LocatedValue at(int otherLine) {
        return otherLine == line ? this : new LocatedValue(value, otherLine, children, size, depth);
    }

    /** Empty unless it is a map. */
    Map<String, LocatedValue> members() {
        Map<String, LocatedValue> members = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            Iterator<LocatedValue> child = children.iterator();
            map.keySet().forEach(key -> members.put(key.toString(), child.next()));
        }
        return members;
    }

    /** Its own line, then those of each child in turn. */
    void addLines(IntStream.Builder lines) {
        lines.add(line);
        for (int i = 0; i < children.size(); i++) {
            children.get(i).addLines(lines);
        }
    }
}
