package dev.serai.manifests.gitops;

import dev.serai.manifests.DataFile;
import dev.serai.manifests.RenderException;
import dev.serai.manifests.Source;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Shape;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A repository's {@code serai.yaml}.
 *
 * @param variables for Flux's variables that no readable file sets
 * @param localCharts a chart's name, and its folder
 * @param clusters a cluster's name, and the folder that is its root; empty if they are to be found
 * @param severity as {@code --severity} takes them
 */
public record RepositorySettings(
        List<Glob> exclude,
        Map<String, String> variables,
        Map<String, String> localCharts,
        Map<String, String> clusters,
        List<String> severity) {
    static final String FILE = "serai.yaml";
    public static final Shape SHAPE = Shape.MAPPING
            .key("exclude", Shape.TEXT.list(), "Paths that are not read, as in .gitignore.")
            .key(
                    "variables",
                    new Shape(Map.of("type", List.of("string", "number"))).byName(),
                    "Values for Flux's variables that no readable file sets.")
            .key("localCharts", Shape.TEXT.byName(), "A chart's name, and the folder to use for it.")
            .key("clusters", Shape.TEXT.byName(), "A cluster's name, and the folder that is its root.")
            .key(
                    "severity",
                    Shape.among(List.of("error", "warning", "off", false)).byName(),
                    "A finding's reason, and its severity.");

    static final RepositorySettings NONE = of(Json.ABSENT);

    static RepositorySettings in(SourceTree tree) {
        List<RepositorySettings> read = new ArrayList<>();
        try {
            if (tree.isFile(FILE)) {
                DataFile.read(tree.shown(FILE), tree.bytes(FILE), document -> read.add(of(document)));
            }
        } catch (RenderException e) {
            throw new CannotRunException(Text.line(tree.shown(FILE) + ": " + e.getMessage() + "; correct it."), e);
        }
        if (read.size() > 1) {
            throw new Source(tree.shown(FILE), 1).refuse("this must be one YAML document, but is " + read.size());
        }
        return read.isEmpty() ? NONE : read.get(0);
    }

    private static RepositorySettings of(Json file) {
        // Many repositories have a manifest of that name, which installs Serai.
        if (file.get("apiVersion").exists() && file.get("metadata").exists()) {
            return NONE;
        }
        List<String> keys = SHAPE.keys();
        file.fields().forEach((key, value) -> {
            if (!keys.contains(key)) {
                throw value.malformed("is unknown; the keys are " + String.join(", ", keys));
            }
        });
        Map<String, String> variables = new TreeMap<>();
        file.get("variables")
                .fields()
                .forEach((name, value) ->
                        variables.put(name, value.value() instanceof Number number ? number.toString() : value.text()));
        return new RepositorySettings(
                file.get("exclude").texts().stream()
                        .map(line -> Glob.ignoring("", line))
                        .toList(),
                variables,
                folders(file.get("localCharts")),
                folders(file.get("clusters")),
                // YAML reads a bare off as false.
                file.get("severity").fields().entrySet().stream()
                        .map(each -> each.getKey() + "="
                                + (Boolean.FALSE.equals(each.getValue().value())
                                        ? "off"
                                        : each.getValue().text()))
                        .toList());
    }

    private static Map<String, String> folders(Json map) {
        Map<String, String> folders = new TreeMap<>(map.textFields());
        folders.replaceAll((name, folder) -> SourceTree.resolve("", folder));
        return folders;
    }
}
