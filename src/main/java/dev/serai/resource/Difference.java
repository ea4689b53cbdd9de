package dev.serai.resource;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One field that differs between two JSON values. A null side is absent. */
public record Difference(
        String path, @Nullable Object before, @Nullable Object after) {
    private static final int SHOWN_CHARS = 600;

    public static List<Difference> between(Json before, Json after) {
        List<Difference> found = new ArrayList<>();
        collect(before, after, found);
        return found;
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

    /** One line, with long values cut: {@code + path: new}, {@code - path: old} or {@code ~ path: old -> new}. */
    @Override
    public String toString() {
        String field = Text.line(path);
        if (before == null || after == null) {
            return before == null ? "+ " + field + ": " + shown(after) : "- " + field + ": " + shown(before);
        }
        return "~ " + field + ": " + shown(before) + " -> " + shown(after);
    }

    private static String shown(@Nullable Object value) {
        return Text.line(Text.cut(JsonText.write(value), SHOWN_CHARS));
    }
}
