package dev.serai.camel.pass;

import dev.serai.cluster.Query;
import dev.serai.resource.Change;
import dev.serai.resource.JsonSpan;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields that a reader does not depend on, so that a change to them alone is no news to it. */
public final class IgnoredFields {
    private static final List<String> VERSION = List.of("metadata", "resourceVersion");
    private static final Pattern ENTRY = Pattern.compile("([\\w/-]++(?:\\.[\\w/-]++)*+)(?:\\s+of\\s+([A-Z]\\S*))?");

    /** Only the version, which also moves with what no cache holds, such as {@code managedFields}. */
    public static final IgnoredFields NONE = parse(List.of());

    private final Field ofAnyKind = new Field();
    private final Map<Kind, Field> byKind = new HashMap<>();

    /** A tree of paths. */
    private static final class Field {
        private final Map<String, Field> members = new HashMap<>();
        private boolean ignored;

        void ignore(List<String> keys) {
            Field field = this;
            for (String key : keys) {
                field = field.members.computeIfAbsent(key, unused -> new Field());
            }
            field.ignored = true;
        }
    }

    private IgnoredFields() {}

    /**
     * @param entries each {@code PATH [of Kind.group]}
     * @throws IllegalArgumentException with a clause that quotes the bad entry
     */
    public static IgnoredFields parse(List<String> entries) {
        IgnoredFields fields = new IgnoredFields();
        List<List<String>> common = new ArrayList<>(List.of(VERSION));
        for (String entry : entries) {
            Matcher parts = ENTRY.matcher(entry);
            if (!parts.matches()) {
                throw new IllegalArgumentException("has " + Text.quote(entry)
                        + "; write PATH [of Kind.group], as in status.listeners.attachedRoutes, and commas between");
            }
            List<String> keys = Query.keys(parts.group(1));
            if (parts.group(2) == null) {
                common.add(keys);
            } else {
                fields.byKind
                        .computeIfAbsent(Kind.parse(parts.group(2)), unused -> new Field())
                        .ignore(keys);
            }
        }
        Stream.concat(Stream.of(fields.ofAnyKind), fields.byKind.values().stream())
                .forEach(root -> common.forEach(root::ignore));
        return fields;
    }

    /** Whether it is an update that touches nothing else. If so, what a bean has made of the object is kept. */
    public boolean cover(Change change) {
        Resource before = change.before();
        Resource after = change.after();
        if (before == null
                || after == null
                || !before.uid().equals(after.uid())
                || !alike(
                        before.text(),
                        after.text(),
                        byKind.getOrDefault(after.ref().kind(), ofAnyKind))) {
            return false;
        }
        after.resemble(before, this);
        return true;
    }

    // Only what is written differently is parsed, and a server writes the same value in the same way.
    private static boolean alike(JsonSpan one, JsonSpan other, @Nullable Field field) {
        if (field != null && field.ignored) {
            return true;
        }
        if (field != null && (one.isObject() && other.isObject() || one.isList() && other.isList())) {
            return alikeWithin(one, other, field);
        }
        return one.isWrittenAs(other) || one.parse().equals(other.parse());
    }

    private static boolean alikeWithin(JsonSpan one, JsonSpan other, Field field) {
        JsonSpan these = one.first();
        JsonSpan those = other.first();
        for (; these != null && those != null; these = these.next(), those = those.next()) {
            String key = one.isList() ? "" : these.key();
            if (one.isObject() && !key.equals(those.key())) {
                break;
            }
            // A path passes through a list, but not through a list of lists.
            if (!alike(these, those, one.isObject() ? field.members.get(key) : these.isList() ? null : field)) {
                return false;
            }
        }
        return these == null && those == null || one.isObject() && alike(one.members(), other.members(), field);
    }

    private static boolean alike(Map<String, JsonSpan> these, Map<String, JsonSpan> those, Field field) {
        // A status that is no longer empty tells that a controller has reported, whatever it holds.
        if (these.isEmpty() != those.isEmpty()) {
            return false;
        }
        those.keySet().forEach(key -> these.putIfAbsent(key, JsonSpan.ABSENT));
        for (Map.Entry<String, JsonSpan> member : these.entrySet()) {
            String key = member.getKey();
            if (!alike(member.getValue(), those.getOrDefault(key, JsonSpan.ABSENT), field.members.get(key))) {
                return false;
            }
        }
        return true;
    }
}
