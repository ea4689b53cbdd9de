package dev.serai.resource;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One field that differs between two JSON values. A null side is absent. */
public record Difference(
        String path, @Nullable Object before, @Nullable Object after) {
    private static final int SHOWN_BYTES = 600;
    private static final int CONTEXT_CHARS = 60;

    public static List<Difference> between(Json before, Json after) {
        List<Difference> found = new ArrayList<>();
        collect(before, after, found);
        return found;
    }

    /** The paths that were sent, and that the server did not keep. */
    public static List<String> dropped(Json sent, Json stored) {
        return between(sent, stored).stream()
                .filter(difference -> difference.after == null)
                .map(Difference::path)
                .toList();
    }

    private static void collect(Json before, Json after, List<Difference> found) {
        if (before.equals(after)) {
            return;
        }
        boolean whole = before.path().isEmpty() && (!before.exists() || !after.exists());
        if (before.isObject() && after.isObject() || whole && (before.isObject() || after.isObject())) {
            Set<String> keys = new LinkedHashSet<>(before.fields().keySet());
            keys.addAll(after.fields().keySet());
            keys.forEach(key -> collect(before.get(key), after.get(key), found));
        } else if (before.isList() && after.isList() && lineUp(before.items(), after.items())) {
            collect(before.items(), after.items(), found);
        } else {
            found.add(new Difference(before.path(), before.value(), after.value()));
        }
    }

    private static void collect(List<Json> old, List<Json> now, List<Difference> found) {
        int shared = Math.min(old.size(), now.size());
        for (int i = 0; i < shared; i++) {
            collect(old.get(i), now.get(i), found);
        }
        old.subList(shared, old.size()).forEach(item -> found.add(new Difference(item.path(), item.value(), null)));
        now.subList(shared, now.size()).forEach(item -> found.add(new Difference(item.path(), null, item.value())));
    }

    // An item that comes or goes before the end would make all that follow it look changed.
    private static boolean lineUp(List<Json> old, List<Json> now) {
        int shared = Math.min(old.size(), now.size());
        return old.size() == now.size() || shared > 0 && old.subList(0, shared).equals(now.subList(0, shared));
    }

    /**
     * One line: {@code + path: new}, {@code - path: old} or {@code ~ path: old -> new}. A long value is cut, and two
     * are cut round where they differ.
     */
    @Override
    public String toString() {
        String field = Text.line(path);
        if (before == null || after == null) {
            return before == null ? "+ " + field + ": " + shown(after) : "- " + field + ": " + shown(before);
        }
        String old = JsonText.write(before);
        String now = JsonText.write(after);
        if (Text.cut(old, SHOWN_BYTES).equals(old) && Text.cut(now, SHOWN_BYTES).equals(now)) {
            return "~ " + field + ": " + Text.line(old) + " -> " + Text.line(now);
        }
        int shorter = Math.min(old.length(), now.length());
        int head = 0;
        while (head < shorter && old.charAt(head) == now.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && old.charAt(old.length() - 1 - tail) == now.charAt(now.length() - 1 - tail)) {
            tail++;
        }
        return "~ " + field + ": " + excerpt(old, head, tail) + " -> " + excerpt(now, head, tail);
    }

    private static String shown(@Nullable Object value) {
        return Text.line(Text.cut(JsonText.write(value), SHOWN_BYTES));
    }

    /** Of JSON, which has surrogates as escapes. Leaves out most of that many characters at its head and its tail. */
    private static String excerpt(String text, int head, int tail) {
        int from = Math.max(0, head - CONTEXT_CHARS);
        int to = text.length() - Math.max(0, tail - CONTEXT_CHARS);
        String marked = (from > 0 ? "..." : "") + text.substring(from, to) + (to < text.length() ? "..." : "");
        return Text.line(Text.cut(marked, SHOWN_BYTES));
    }
}
