package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds documents from a parser's events, with anchors and merge keys resolved. Each of a document's {@code items}
 * is an object of its own, with its own limit of size.
 */
final class Composer {
    static final int MAX_DEPTH = 200;

    /** The API server takes 3 MiB of JSON, which indented YAML can more than double. */
    static final long MAX_OBJECT = 8L << 20;

    /** @param items those of a list such as {@code kind: List}; they are left out of {@code root} */
    record Parsed(Document root, List<Document> items) {
        Parsed in(String file, int above, Object piece) {
            return new Parsed(
                    root.in(file, above, piece),
                    items.isEmpty()
                            ? items
                            : items.stream()
                                    .map(item -> item.in(file, above, piece))
                                    .toList());
        }
    }

    /** Texts seen lately, so that equal keys and values are held once. Threads race for the slots, to no harm. */
    private static final @Nullable String[] RECENT = new String[1 << 12];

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
        private final int line;
        private final String anchor;
        private final List<LocatedValue> children = new ArrayList<>();
        /** Null for a list. */
        private final @Nullable List<String> keys;
        /** Only once there are many keys. */
        private @Nullable Map<String, Integer> index;

        private Set<String> merged = Set.of();
        private @Nullable LocatedValue key;

        Open(boolean map, int line, String anchor) {
            this.keys = map ? new ArrayList<>() : null;
            this.line = line;
            this.anchor = anchor;
        }

        /** Adds the member and gives -1, or else gives the place of the one that has its name. */
        int add(String name, LocatedValue member) {
            List<String> names = Objects.requireNonNull(keys);
            if (index == null && names.size() > Members.FEW) {
                index = new HashMap<>();
                for (String each : names) {
                    index.put(each, index.size());
                }
            }
            int at = index == null
                    ? names.indexOf(name)
                    : Objects.requireNonNullElse(index.putIfAbsent(name, names.size()), -1);
            if (at < 0) {
                names.add(name);
                children.add(member);
            }
            return at;
        }
    }

    /** @param aliases how many characters aliases may add */
    Composer(String file, long aliases) {
        this.file = file;
        this.aliasesLeft = aliases;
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
        add(LocatedValue.parent(ended.keys, ended.children, ended.line), ended.anchor);
    }

    void scalar(@Nullable Object value, String anchor) {
        add(LocatedValue.scalar(value instanceof String text ? shared(text) : value, line), anchor);
    }

    private static String shared(String text) {
        if (text.length() > 64) {
            return text;
        }
        int slot = text.hashCode() & (RECENT.length - 1);
        String recent = RECENT[slot];
        if (recent != null && recent.equals(text)) {
            return recent;
        }
        RECENT[slot] = text;
        return text;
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
        } else if (parent.keys != null) {
            addToMap(parent, node);
        } else if (open.size() == 2 && node.value() instanceof Map && inItems()) {
            items.add(pack(node));
        } else {
            parent.children.add(node);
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
            int at = map.add(name, node.at(key.line()));
            if (at < 0) {
                return;
            }
            LocatedValue earlier = map.children.set(at, node.at(key.line()));
            if (!(map.merged.contains(name) && map.merged.remove(name))
                    && !Objects.equals(earlier.value(), node.value())) {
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
        map.merged = map.merged.isEmpty() ? new HashSet<>() : map.merged;
        from.members().forEach((name, member) -> {
            int at = map.add(name, member);
            LocatedValue earlier = at < 0 ? member : map.children.get(at);
            if (at < 0) {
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
