package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** {@code --chart}: {@code helm template}, which asks no cluster. */
final class HelmTemplate extends Rendering {
    private final List<Path> values;

    HelmTemplate(Path folder, List<Path> values, List<String> flags) {
        super(folder, flags);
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
        Program helm = Program.find("helm")
                .orElseThrow(() -> new CannotRunException("--chart needs helm, which is not on the PATH; install it."));
        List<String> arguments = new ArrayList<>(List.of(
                "template", chart.actual().toString(), "--include-crds", "--skip-tests", "--namespace=" + namespace));
        for (Path file : values) {
            NamedPath given = tree.place(file);
            // An earlier commit need not have the file.
            if (given.isFile() || tree == Tree.WORKING) {
                arguments.add("--values=" + given.actual().toAbsolutePath());
            }
        }
        Input output = output(helm, tree, arguments, UnaryOperator.identity());
        return ManifestFile.read(output, new Origins(output, true, new Repository(chart), null));
    }

    @Override
    List<Path> sources() {
        return Stream.concat(Stream.of(folder), values.stream()).toList();
    }
}
