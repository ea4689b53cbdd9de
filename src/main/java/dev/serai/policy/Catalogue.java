package dev.serai.policy;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The kinds that Serai understands, and how this installation departs from their vendors' defaults. Immutable. */
public final class Catalogue {
    private static final Catalogue PACKED = new Catalogue(Map.of(), Map.of(), "istio-system").with(packedEntries());

    private final Map<Kind, Entry> entries;
    private final Map<String, String> aliases;
    private final String rootNamespace;
    private final List<Entry> annotated;

    private Catalogue(Map<Kind, Entry> entries, Map<String, String> aliases, String rootNamespace) {
        this.entries = entries;
        this.aliases = aliases;
        this.rootNamespace = rootNamespace;
        this.annotated = entries.values().stream()
                .filter(entry -> !entry.attaching().annotation().isEmpty())
                .toList();
    }

    public static Catalogue packed() {
        return PACKED;
    }

    /**
     * Adds the entries of one document to those of the file's earlier ones.
     *
     * @throws MalformedException with the path of the mistake
     */
    public static void read(Json document, List<Entry> entries) {
        if (document.exists() && !document.isList()) {
            throw new MalformedException("", "a catalogue is a YAML list, so it starts with \"- group:\"");
        }
        Set<Kind> kinds = entries.stream().map(Entry::kind).collect(Collectors.toCollection(HashSet::new));
        for (Json each : document.items()) {
            Entry entry = EntryReader.read(each);
            if (!kinds.add(entry.kind())) {
                throw each.get("kind").malformed("repeats " + entry.kind() + "; keep one entry for it");
            }
            entries.add(entry);
        }
    }

    /** Each entry replaces any that this catalogue has for its kind. */
    public Catalogue with(List<Entry> added) {
        Map<Kind, Entry> all = new TreeMap<>(entries);
        added.forEach(entry -> all.put(entry.kind(), entry));
        return new Catalogue(Collections.unmodifiableMap(all), aliases, rootNamespace);
    }

    /** @param aliases for a controller that is installed under another name, the name that the entries know */
    public Catalogue installed(Map<String, String> aliases, String rootNamespace) {
        return new Catalogue(entries, Map.copyOf(aliases), rootNamespace);
    }

    public Collection<Entry> entries() {
        return entries.values();
    }

    /** The kinds to read. Inline entries stand for parts of other objects. */
    public List<Kind> kinds() {
        return entries.values().stream()
                .filter(entry -> !entry.isInline())
                .map(Entry::kind)
                .toList();
    }

    public @Nullable Entry find(Kind kind) {
        return entries.get(kind);
    }

    /** For a kind that is known to be a policy. */
    public Entry entry(Kind kind) {
        Entry known = entries.get(kind);
        return known != null ? known : Entry.unknown(kind);
    }

    /** The name under which the entries know a GatewayClass's controller. */
    public String controller(String controllerName) {
        return aliases.getOrDefault(controllerName, controllerName);
    }

    /** Istio's: a policy there applies to the Gateways of every namespace. */
    public String rootNamespace() {
        return rootNamespace;
    }

    List<Entry> annotated() {
        return annotated;
    }

    private static List<Entry> packedEntries() {
        try (InputStream in = Objects.requireNonNull(Catalogue.class.getResourceAsStream("vendors.catalogue.yaml"))) {
            List<Entry> entries = new ArrayList<>();
            read(Json.of(new Load(LoadSettings.builder().build()).loadFromInputStream(in)), entries);
            return entries;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
