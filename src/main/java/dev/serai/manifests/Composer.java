package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds documents from a parser's events, with anchors and merge keys resolved. Each of a document's {@code items} is
 * packed as soon as it ends, so a dump of a whole cluster is never held as a tree.
 */
final class Composer {
    static final int MAX_DEPTH = 200;

    /** The API server takes 3 MiB of JSON, which indented YAML can more than double. */
    static final long MAX_OBJECT = 8L << 20;

    /** What aliases may add to a file, beyond ten times its size. */
    private static final long ALIAS_ALLOWANCE = 4L << 20;

    /** @param items those of a list such as {@code kind: List}; they are left out of {@code root} */
    record Parsed(Document root, List<Document> items) {}

    private final String file;
    private final List<Parsed> documents = new ArrayList<>();
    private final Deque<Open> open = new ArrayDeque<>();
    private final Map<String, LocatedValue> anchors = new HashMap<>();
    private List<Document> items = new ArrayList<>();
    private long aliasesLeft;
    private long unpackedChars;
    private int line = 1;

    /** A map or a list that has not ended yet. */
    private static final class Open {
        private final boolean map;
        private final int line;
        private final String anchor;
        private final List<LocatedValue> items = new ArrayList<>(0);
        private final Map<String, LocatedValue> members = new LinkedHashMap<>();
        private final Set<String> merged = new HashSet<>(0);
        private @Nullable LocatedValue key;

        Open(boolean map, int line, String anchor) {
            this.map = map;
            this.line = line;
            this.anchor = anchor;
        }
    }

    Composer(Input input) {
        this.file = input.name();
        this.aliasesLeft = Math.min(Input.MAX_BYTES - input.size(), ALIAS_ALLOWANCE + 10 * input.size());
    }

    /** Without the empty ones. */
    List<Parsed> documents() {
        return documents;
    }

    /** The line of the events that follow. */
    void at(int nextLine) {
        line = nextLine;
    }

    int line() {
        return line;
    }

    boolean awaitsKey() {
        Open parent = open.peek();
        return parent != null && parent.map && parent.key == null;
    }

    /** Whether the next value stands on the line of its key. */
    boolean isBesideKey() {
        Open parent = open.peek();
        return parent != null && parent.key != null && parent.key.line() == line;
    }

    /** Counts text as the parser takes it, since one endless scalar gives no event. */
    void took(int chars) {
        unpackedChars += chars;
        checkSize(unpackedChars);
    }

    /** An empty anchor is none. */
    void start(boolean map, String anchor) {
        open.push(new Open(map, line, anchor));
        checkDepth(0);
    }

    void end() {
        Open ended = open.pop();
        add(
                ended.map ? LocatedValue.map(ended.members, ended.line) : LocatedValue.list(ended.items, ended.line),
                ended.anchor);
    }

    void scalar(@Nullable Object value, String anchor) {
        add(LocatedValue.scalar(value, line), anchor);
    }

    void alias(String anchor) {
        LocatedValue node = anchors.get(anchor);
        if (node == null) {
            throw refuse(line, "no anchor &" + anchor + " ends above this alias; if *" + anchor + " is text, quote it");
        }
        aliasesLeft -= node.size();
        if (aliasesLeft < 0) {
            throw refuse(line, "aliases make this file more than ten times as large; write the values out");
        }
        checkDepth(node.depth());
        add(node.at(line), "");
    }

    CannotRunException refuse(String complaint) {
        return refuse(line, complaint);
    }

    private void add(LocatedValue node, String anchor) {
        checkSize(node.size());
        if (!anchor.isEmpty()) {
            anchors.put(anchor, node);
        }
        Open parent = open.peek();
        if (parent == null) {
            if (node.value() != null) {
                documents.add(new Parsed(pack(node), items));
            }
            items = new ArrayList<>();
            anchors.clear();
        } else if (parent.map) {
            addToMap(parent, node);
        } else if (open.size() == 2 && node.value() instanceof Map && inItems()) {
            items.add(pack(node));
        } else {
            parent.items.add(node);
        }
    }

    private boolean inItems() {
        LocatedValue key = open.getLast().key;
        return key != null && "items".equals(key.value());
    }

    private Document pack(LocatedValue node) {
        unpackedChars = 0;
        return new Document(file, node);
    }

    private void addToMap(Open map, LocatedValue node) {
        LocatedValue key = map.key;
        map.key = key == null ? node : null;
        if (key == null) {
            if (node.depth() > 0 || node.value() == null) {
                throw refuse(node.line(), "a key must be text; if this is a template, render it first (helm template)");
            }
        } else if ("<<".equals(key.value()) && node.depth() > 0) {
            (node.value() instanceof List ? node.children() : List.of(node)).forEach(from -> merge(map, from, key));
        } else {
            String name = String.valueOf(key.value());
            LocatedValue earlier = map.members.put(name, node.at(key.line()));
            if (earlier != null && !map.merged.remove(name) && !Objects.equals(earlier.value(), node.value())) {
                throw refuse(
                        key.line(),
                        Text.quote(name) + " was given another value on line " + earlier.line()
                                + "; remove one, or put --- between two objects");
            }
        }
    }

    private void merge(Open map, LocatedValue from, LocatedValue key) {
        if (!(from.value() instanceof Map)) {
            throw refuse(key.line(), "<< can merge only maps; point it at the anchor of one");
        }
        from.members().forEach((name, member) -> {
            LocatedValue earlier = map.members.putIfAbsent(name, member);
            if (earlier == null) {
                map.merged.add(name);
            } else if (!map.merged.contains(name) && !Objects.equals(earlier.value(), member.value())) {
                throw refuse(
                        key.line(),
                        "kubectl lets this << replace " + Text.quote(name) + " of line " + earlier.line()
                                + ", and other tools do not; move << to the top of its map");
            }
        });
    }

    private void checkDepth(int below) {
        if (open.size() + below > MAX_DEPTH) {
            throw refuse(line, "values are nested more than " + MAX_DEPTH + " deep; flatten them");
        }
    }

    private void checkSize(long size) {
        if (size > MAX_OBJECT) {
            throw refuse(
                    line,
                    "one object is larger than " + (MAX_OBJECT >> 20)
                            + " MiB, which no API server takes; leave it out");
        }
    }

    private CannotRunException refuse(int at, String complaint) {
        return new Source(file, at).refuse(complaint);
    }
}
