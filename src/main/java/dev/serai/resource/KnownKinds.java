package dev.serai.resource;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The packed table of kinds: what stands in for discovery offline, and for real CRDs in the sandbox. */
public final class KnownKinds {
    private static final String CONSTRAINTS = "constraints.gatekeeper.sh";
    private static final Json DEFAULTS = JsonText.parse(packed("defaults.json"));
    private static final Map<Kind, Row> ROWS = rows();

    private record Row(KindInfo info, boolean builtIn, boolean standsIn, List<String> versions) {}

    private KnownKinds() {}

    /** Gatekeeper makes a kind for each template, all to one pattern, so every one of those is known. */
    public static Optional<KindInfo> describe(Kind kind) {
        Row row = ROWS.get(kind);
        if (row == null && kind.group().equals(CONSTRAINTS)) {
            return Optional.of(
                    new KindInfo(kind, "v1beta1", kind.name().toLowerCase(Locale.ROOT), false, true, List.of(), ""));
        }
        return Optional.ofNullable(row).map(Row::info);
    }

    /** Whether every cluster has it. */
    public static boolean isBuiltIn(Kind kind) {
        Row row = ROWS.get(kind);
        return row != null && row.builtIn;
    }

    /** The known kind that this unknown one is surely a slip for: in its case, by a letter, as a plural, or without its group. */
    public static Optional<Kind> meant(Kind typed) {
        return all().stream()
                .filter(known -> describe(typed).isEmpty()
                        && (known.isCalled(typed.toString())
                                || Spelling.distance(known.kind().locator(), Text.cut(typed.locator(), 400)) == 1))
                .map(KindInfo::kind)
                .findFirst();
    }

    public static List<KindInfo> all() {
        return ROWS.values().stream().map(Row::info).toList();
    }

    /** A CRD that takes any field, and supplies only the defaults that the jobs depend on. Empty where the table has none. */
    public static Optional<Json> standIn(Kind kind) {
        return Optional.ofNullable(ROWS.get(kind)).filter(Row::standsIn).map(KnownKinds::crd);
    }

    /** As {@link #standIn}, but only for a kind that has such defaults. */
    public static Optional<Json> withDefaults(Kind kind) {
        return DEFAULTS.get(kind.toString()).exists() ? standIn(kind) : Optional.empty();
    }

    private static Json crd(Row row) {
        KindInfo info = row.info;
        Map<String, Object> defaults = DEFAULTS.get(info.kind().toString()).toMap();
        List<Object> versions = new ArrayList<>();
        for (String version : row.versions) {
            versions.add(Map.of(
                    "name",
                    version,
                    "served",
                    true,
                    "storage",
                    version.equals(info.version()),
                    "subresources",
                    info.hasStatus() ? Map.of("status", Map.of()) : Map.of(),
                    "schema",
                    Map.of("openAPIV3Schema", schema(defaults))));
        }
        Map<String, Object> names =
                Map.of("kind", info.kind().name(), "plural", info.plural(), "shortNames", info.shortNames());
        return Json.of(Map.of(
                "apiVersion", "apiextensions.k8s.io/v1",
                "kind", Kind.CRD.name(),
                "metadata", Map.of("name", info.plural() + "." + info.kind().group()),
                "spec",
                        Map.of(
                                "group",
                                info.kind().group(),
                                "scope",
                                info.namespaced() ? "Namespaced" : "Cluster",
                                "names",
                                names,
                                "versions",
                                versions)));
    }

    // The keys are dotted paths below this level, in which [] stands for the items of a list.
    private static Map<String, Object> schema(Map<String, Object> defaults) {
        Object leaf = defaults.get("");
        if (leaf != null) {
            return Map.of("type", leaf instanceof Boolean ? "boolean" : "string", "default", leaf);
        }
        Map<String, Map<String, Object>> below = new LinkedHashMap<>();
        defaults.forEach((path, value) -> {
            String[] parts = path.split("\\.", 2);
            below.computeIfAbsent(parts[0], key -> new LinkedHashMap<>()).put(parts.length == 2 ? parts[1] : "", value);
        });
        Map<String, Object> properties = new LinkedHashMap<>();
        below.forEach((key, inner) -> properties.put(key, schema(inner)));
        Object items = properties.get("[]");
        return items != null
                ? Map.of("type", "array", "items", items)
                : Map.of("type", "object", "x-kubernetes-preserve-unknown-fields", true, "properties", properties);
    }

    private static Map<Kind, Row> rows() {
        Map<Kind, Row> rows = new LinkedHashMap<>();
        Map<String, List<String>> core = new HashMap<>();
        table("core-kinds.txt")
                .forEach(cells -> core.put(cells.get(0), cells.size() > 1 ? listed(cells.get(1)) : List.of()));
        for (List<String> cells :
                Stream.concat(table("built-in-kinds.txt"), table("kinds.txt")).toList()) {
            List<String> versions = listed(cells.get(2));
            KindInfo info = new KindInfo(
                    Kind.parse(cells.get(0)),
                    versions.get(0),
                    cells.get(3),
                    cells.get(4).equals("Namespaced"),
                    cells.get(5).equals("yes"),
                    core.getOrDefault(cells.get(0), listed(cells.get(6))),
                    "");
            rows.put(
                    info.kind(),
                    new Row(info, core.containsKey(cells.get(0)), cells.get(1).equals("crd"), versions));
        }
        return rows;
    }

    private static Stream<List<String>> table(String name) {
        return packed(name).lines().filter(line -> !line.startsWith("#")).map(line -> List.of(line.split(" +", -1)));
    }

    private static List<String> listed(String cell) {
        return cell.equals("-") ? List.of() : List.of(cell.split(",", -1));
    }

    private static String packed(String name) {
        try (InputStream in = Objects.requireNonNull(KnownKinds.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
