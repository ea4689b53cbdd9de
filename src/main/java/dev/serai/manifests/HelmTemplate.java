package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** {@code --chart}: {@code helm template}, which asks no cluster. */
final class HelmTemplate extends Rendering {
    private final List<Path> values;

    HelmTemplate(Path folder, List<Path> values, List<String> flags, boolean offline) {
        super(folder, flags, offline);
        this.values = List.copyOf(values);
    }

    @Override
    boolean isIn(Tree tree) throws IOException {
        return tree.place(folder).resolve("Chart.yaml").isFile();
    }

    @Override
    ManifestFile read(Tree tree, String namespace) throws IOException {
        NamedPath chart = tree.place(folder).real();
        if (!isIn(tree)) {
            throw new CannotRunException(Text.line(folder + " is no folder with a Chart.yaml; give --chart one."));
        }
        Program helm = Helm.program();
        List<String> arguments = new ArrayList<>(List.of(
                "--include-crds", "--skip-tests", "--namespace=" + namespace, Helm.apiVersions(Stream.empty())));
        for (Path file : values) {
            NamedPath given = tree.place(file);
            // An earlier commit need not have the file.
            if (given.isFile() || tree == Tree.WORKING) {
                arguments.add("--values=" + given.actual().toAbsolutePath());
            }
        }
        try (Scratch scratch = Scratch.create("chart")) {
            arguments.addAll(0, List.of("template", whole(chart, tree, scratch).toString()));
            Input output = output(helm, tree, arguments, UnaryOperator.identity());
            return ManifestFile.read(output, new Origins(output, true, new Repository(chart), null));
        } catch (RenderException | MalformedException e) {
            throw new CannotRunException(
                    Text.line("Cannot complete " + folder + ": " + e.getMessage()
                            + "; run `helm dependency build` there."),
                    e);
        }
    }

    /** The chart itself, or a copy with the dependencies that it lacks. */
    private Path whole(NamedPath chart, Tree tree, Scratch scratch) throws IOException {
        if (flags.contains("--dependency-update")
                || !Files.readString(chart.actual().resolve("Chart.yaml"), StandardCharsets.ISO_8859_1)
                        .contains("dependencies")) {
            return chart.actual();
        }
        Path top = Repository.around(folder).orElse(folder.toAbsolutePath().getRoot());
        SourceTree files = new SourceTree(
                top,
                tree == Tree.WORKING || top.getNameCount() > 0 ? tree.place(top).actual() : top);
        Fetching fetching = new Fetching(offline);
        if (tree == Tree.WORKING) {
            fetching.distrustNewHosts();
        }
        Charts charts =
                new Charts(new ChartCache(ChartCache.usual(), fetching), Map.of(), files, new SourceTree(top, top));
        return scratch.write(
                "chart",
                charts.in(top.relativize(folder.toAbsolutePath().normalize()).toString())
                        .bundle());
    }

    @Override
    List<Path> sources() {
        return Stream.concat(Stream.of(folder), values.stream()).toList();
    }
}
