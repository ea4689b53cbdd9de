package dev.serai.manifests;

import java.util.ArrayList;
import java.util.Collection;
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

    static LocatedValue list(List<LocatedValue> items, int line) {
        List<@Nullable Object> values = new ArrayList<>(items.size());
        items.forEach(item -> values.add(item.value));
        return parent(values, line, items, 0);
    }

    static LocatedValue map(Map<String, LocatedValue> members, int line) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        long keys = 0;
        for (Map.Entry<String, LocatedValue> member : members.entrySet()) {
            values.put(member.getKey(), member.getValue().value);
            keys += member.getKey().length();
        }
        return parent(values, line, members.values(), keys);
    }

    private static LocatedValue parent(Object value, int line, Collection<LocatedValue> children, long keys) {
        long size = OVERHEAD + keys;
        int depth = 0;
        for (LocatedValue child : children) {
            size += child.size;
            depth = Math.max(depth, child.depth);
        }
        return new LocatedValue(value, line, List.copyOf(children), size, depth + 1);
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
        children.forEach(child -> child.addLines(lines));
    }
}
