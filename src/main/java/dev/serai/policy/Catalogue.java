package dev.serai.policy;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.PackedYaml;
import dev.serai.resource.Shape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds and the gateways that Serai understands, and how this installation departs from their defaults. Immutable. */
public final class Catalogue {
    /** No kind of object: the entry for the settings within one listener. */
    public static final Kind LISTENER = new Kind("Listener", GatewayApi.GROUP);

    /** The profile of a gateway that has none of its own. */
    static final String SPECIFIED = "gateway-api";

    private static final String ISTIO_SYSTEM = "istio-system";
    private static final Catalogue PACKED = new Catalogue(new Additions(), ISTIO_SYSTEM).with(packedFiles());

    private final Additions all;
    private final String rootNamespace;
    private final List<Entry> annotated;
    private final Map<String, GatewayEntry> byController = new HashMap<>();
    private final Set<String> familiar = new HashSet<>();
    private final List<String> priorities;
    private final Map<String, List<AnnotationEntry>> annotations;

    /** What catalogue files hold. */
    public static final class Additions {
        private final Map<Kind, Entry> entries = new TreeMap<>();
        private final Map<String, GatewayEntry> gateways = new LinkedHashMap<>();
        private final Map<String, String> aliases = new HashMap<>();
        private final Map<String, ProxyEntry> proxies = new TreeMap<>();
        private final AskedKeys proxyKeys = new AskedKeys();
        private final List<AnnotationEntry> annotations = new ArrayList<>();
        private final AskedKeys entryKeys = new AskedKeys();
        private final AskedKeys gatewayKeys = new AskedKeys();
        private final AskedKeys aliasKeys = new AskedKeys();
        private final AskedKeys annotationKeys = new AskedKeys();

        /** @throws MalformedException with the path of the mistake */
        public void read(Json document) {
            read(document, PACKED.all.gateways);
        }

        private void read(Json document, Map<String, GatewayEntry> packed) {
            if (document.exists() && !document.isList()) {
                throw new MalformedException("", "a catalogue is a YAML list, so it starts with \"- group:\"");
            }
            for (Json item : document.items()) {
                if (item.get("profile").exists()) {
                    add(
                            gateways,
                            item.get("profile").text(),
                            GatewayEntry.read(item, packed, gatewayKeys),
                            item.get("profile"));
                } else if (item.get("proxy").exists()) {
                    add(
                            proxies,
                            item.get("proxy").text(),
                            ProxyEntry.read(new Form(item, proxyKeys)),
                            item.get("proxy"));
                } else if (item.get("annotationsOf").exists()) {
                    annotations.addAll(AnnotationEntry.readAll(new Form(item, annotationKeys)));
                } else if (item.get("controller").exists()) {
                    Form form = new Form(item, aliasKeys);
                    add(
                            aliases,
                            form.get("controller").text(),
                            form.required("is", "istio.io/gateway-controller").text(),
                            item.get("controller"));
                    form.refuseOtherKeys();
                } else {
                    Entry entry = EntryReader.read(new Form(item, entryKeys));
                    add(entries, entry.kind(), entry, item.get("kind"));
                }
            }
        }

        private static <K, V> void add(Map<K, V> known, K key, V value, Json place) {
            if (known.putIfAbsent(key, value) != null) {
                throw place.malformed("repeats " + key + "; keep one entry for it");
            }
        }

        public List<Kind> kinds() {
            return List.copyOf(entries.keySet());
        }
    }

    private Catalogue(Additions all, String rootNamespace) {
        this.all = all;
        this.rootNamespace = rootNamespace;
        this.annotations = all.annotations.stream().collect(Collectors.groupingBy(AnnotationEntry::profile));
        this.annotated = entries().stream()
                .filter(entry -> entry.attaches(Attaching.Method.ANNOTATION)
                        && !entry.attaching().annotation().isEmpty())
                .toList();
        this.priorities = all.gateways.values().stream()
                .map(GatewayEntry::priority)
                .filter(key -> !key.isEmpty())
                .distinct()
                .toList();
        all.gateways
                .values()
                .forEach(gateway -> gateway.controllers().forEach(name -> byController.put(name, gateway)));
        entries().forEach(entry -> familiar.addAll(entry.enforcing().controllers()));
        familiar.addAll(byController.keySet());
    }

    public static Catalogue packed() {
        return PACKED;
    }

    /** Of a catalogue file, as reading the packed ones shows it. */
    public static Shape shape() {
        Additions read = packedFiles().get(0);
        read.read(Json.of(List.of(Map.of("controller", "example.com/mine", "is", SPECIFIED))));
        return Shape.either(
                        read.entryKeys.shape().requiring("group", "kind", "attach"),
                        read.gatewayKeys.shape().requiring("profile"),
                        read.proxyKeys.shape().requiring("proxy"),
                        read.annotationKeys.shape().requiring("annotationsOf", "entries"),
                        read.aliasKeys.shape().requiring("controller", "is"))
                .list();
    }

    /** Each entry replaces any that this catalogue has for its kind, profile or controller. */
    public Catalogue with(List<Additions> files) {
        Additions next = new Additions();
        Stream.concat(Stream.of(all), files.stream()).forEach(file -> {
            next.entries.putAll(file.entries);
            next.gateways.putAll(file.gateways);
            next.proxies.putAll(file.proxies);
            next.aliases.putAll(file.aliases);
            next.annotations.addAll(file.annotations);
        });
        return new Catalogue(next, rootNamespace);
    }

    /** @param aliases for a controller that is installed under another name, the name that the entries know */
    public Catalogue installed(Map<String, String> aliases, String root) {
        Additions renamed = new Additions();
        renamed.aliases.putAll(aliases);
        return new Catalogue(with(List.of(renamed)).all, root);
    }

    public Collection<Entry> entries() {
        return all.entries.values();
    }

    public Collection<ProxyEntry> proxies() {
        return all.proxies.values();
    }

    /** The kinds to read. Inline entries stand for parts of other objects. */
    public List<Kind> kinds() {
        return entries().stream()
                .filter(entry -> !entry.isInline())
                .map(Entry::kind)
                .toList();
    }

    public @Nullable Entry find(Kind kind) {
        return all.entries.get(kind);
    }

    /** For a kind that is known to be a policy. */
    public Entry entry(Kind kind) {
        Entry known = find(kind);
        return known != null ? known : Entry.unknown(kind);
    }

    /** The name under which the entries know a controller. An alias may also name a profile. */
    public String controller(String controllerName) {
        String known = all.aliases.getOrDefault(controllerName, controllerName);
        GatewayEntry named = all.gateways.get(known);
        return named == null || named.controllers().isEmpty()
                ? known
                : named.controllers().get(0);
    }

    /** False for a controller that may be any vendor's, under another name. */
    boolean knows(String controller) {
        return familiar.contains(controller);
    }

    /** @param controller as {@link #controller} gives it */
    public GatewayEntry gateway(String controller) {
        return byController.getOrDefault(controller, profiled(SPECIFIED));
    }

    public GatewayEntry profiled(String name) {
        return Objects.requireNonNull(all.gateways.getOrDefault(name, all.gateways.get(SPECIFIED)));
    }

    /** The annotations that give a route a priority, on some gateway. */
    public List<String> priorities() {
        return priorities;
    }

    /** Istio's: a policy there applies to the Gateways of every namespace. */
    public String rootNamespace() {
        return rootNamespace;
    }

    /** Those of an Ingress that the controllers of a profile read. */
    public List<AnnotationEntry> annotations(String profile) {
        return annotations.getOrDefault(profile, List.of());
    }

    /** The kinds that an annotation names. */
    public List<Entry> annotated() {
        return annotated;
    }

    private static List<Additions> packedFiles() {
        Additions packed = new Additions();
        for (String name : List.of(
                "gateways.catalogue.yaml",
                "vendors.catalogue.yaml",
                "proxies.catalogue.yaml",
                "ingress.catalogue.yaml")) {
            packed.read(PackedYaml.read(Catalogue.class, name), packed.gateways);
        }
        return List.of(packed);
    }
}
