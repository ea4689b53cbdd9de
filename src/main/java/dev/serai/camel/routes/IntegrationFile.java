package dev.serai.camel.routes;

import static dev.serai.camel.routes.FileOutline.at;
import static dev.serai.camel.routes.FileOutline.items;
import static dev.serai.camel.routes.FileOutline.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * A file with a Camel K Integration, read as its pods would have it. Each route file in it keeps its place, so that a
 * fault is told by its line in this file.
 *
 * @param inline those of {@code spec.sources} and {@code spec.flows}, which always run
 * @param mounted those of the ConfigMap {@code serai-routes}, if the file has it
 */
public record IntegrationFile(
        String namespace,
        List<RouteFile> inline,
        List<RouteFile> mounted,
        List<RouteError> unreadable,
        Map<String, String> properties,
        Map<String, String> environment) {
    private static final Pattern KIND = Pattern.compile("kind\"?: *[\"']?Integration\\b");

    /** Empty for anything else, such as a folder, a route file, or a file that cannot be read. */
    public static Optional<IntegrationFile> of(Path path) {
        try {
            String text = Files.isRegularFile(path) ? RouteFolder.text(path) : "";
            return KIND.matcher(text).find() ? of(path.toString(), text) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Optional<IntegrationFile> of(String source, String text) {
        List<Node> documents = new ArrayList<>();
        try {
            new Compose(LoadSettings.builder().build())
                    .composeAllFromString(text)
                    .forEach(documents::add);
        } catch (YamlEngineException e) {
            return Optional.of(faulty(RouteError.of(new RouteFile("integration", source, text, false), 0, e)));
        }
        List<Node> integrations = documents.stream()
                .filter(each -> text(each, "kind").equals("Integration"))
                .toList();
        if (integrations.size() > 1) {
            return Optional.of(faulty(new RouteError(
                    "integration",
                    source,
                    FileOutline.lineOf(integrations.get(1)),
                    "this is a second Integration; give each a file of its own")));
        }
        return integrations.stream().findFirst().map(integration -> read(source, text, integration, documents));
    }

    private static IntegrationFile faulty(RouteError fault) {
        return new IntegrationFile("", List.of(), List.of(), List.of(fault), Map.of(), Map.of());
    }

    private static IntegrationFile read(String source, String text, Node integration, List<Node> documents) {
        List<RouteFile> inline = new ArrayList<>();
        List<RouteError> unreadable = new ArrayList<>();
        items(at(integration, "spec", "sources")).forEach(entry -> {
            String name = text(entry, "name");
            Node content = at(entry, "content");
            if (content instanceof ScalarNode
                    && name.matches(".+\\.ya?ml")
                    && !text(entry, "compression").equals("true")) {
                inline.add(file(name, source, content));
            } else {
                unreadable.add(new RouteError(
                        RouteFolder.job(name),
                        source,
                        FileOutline.lineOf(entry),
                        "this source cannot be read; give it a name that ends in .yaml, and its text as content"));
            }
        });
        Node flows = at(integration, "spec", "flows");
        if (flows != null) {
            Mark start = flows.getStartMark().orElseThrow();
            int end = flows.getEndMark().orElseThrow().getIndex();
            String part = text.substring(text.offsetByCodePoints(0, start.getIndex()), text.offsetByCodePoints(0, end));
            inline.add(new RouteFile(
                    "camel-k-embedded-flow",
                    source,
                    "\n".repeat(start.getLine()) + " ".repeat(start.getColumn()) + part,
                    false));
        }
        List<RouteFile> mounted = documents.stream()
                .filter(each -> text(each, "kind").equals("ConfigMap")
                        && text(each, "metadata", "name").equals("serai-routes"))
                .flatMap(each -> FileOutline.pairsOf(at(each, "data")))
                .map(pair -> file(text(pair.getKeyNode()), source, pair.getValueNode()))
                .toList();
        return new IntegrationFile(
                text(integration, "metadata", "namespace"),
                inline,
                mounted,
                unreadable,
                assignments(at(integration, "spec", "traits", "camel", "properties")),
                assignments(at(integration, "spec", "traits", "environment", "vars")));
    }

    // A block begins on the line after its mark.
    private static RouteFile file(String name, String source, Node content) {
        return new RouteFile(
                RouteFolder.job(name), source, "\n".repeat(FileOutline.lineOf(content)) + text(content), false);
    }

    private static Map<String, String> assignments(@Nullable Node list) {
        return items(list)
                .map(item -> text(item).split("=", 2))
                .filter(parts -> parts.length == 2)
                .collect(Collectors.toMap(
                        parts -> parts[0].strip(), parts -> parts[1].strip(), (earlier, later) -> later));
    }

    /** What Serai would run, and Camel K 2.10 refuse. */
    public List<RouteError> warnings() {
        List<RouteError> warnings = new ArrayList<>();
        for (RouteFile file : inline) {
            try {
                RouteText.refusedByCamelK(
                                new RouteFile(file.job(), file.source(), RouteText.withPlainSteps(file), false))
                        .forEach(uri -> warnings.add(new RouteError(
                                file.job(),
                                file.source(),
                                FileOutline.lineOf(uri),
                                "Camel K 2.10 refuses this scheme; write it in quotes, as \""
                                        + uri.getValue()
                                                .replaceFirst("(?s):.*", "")
                                                .replaceFirst(".+", "{{scheme:$0}}") + ":...\"")));
            } catch (RuntimeException e) {
                // Loading the file reports that.
                continue;
            }
        }
        return warnings;
    }
}
