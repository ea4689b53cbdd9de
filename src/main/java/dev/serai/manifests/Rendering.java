package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A folder that another program turns into manifests. Serai renders nothing itself. */
public abstract sealed class Rendering permits KustomizeBuild, HelmTemplate, RepositoryRendering {
    final Path folder;
    final List<String> flags;
    final boolean offline;

    Rendering(Path folder, List<String> flags, boolean offline) {
        this.offline = offline;
        this.folder = folder;
        this.flags = List.copyOf(flags);
    }

    public static Rendering kustomize(Path folder, List<String> flags, boolean offline) {
        return new KustomizeBuild(folder, flags, offline);
    }

    public static Rendering helm(Path folder, List<Path> values, List<String> flags, boolean offline) {
        return new HelmTemplate(folder, values, flags, offline);
    }

    public static Rendering repository(Path folder, Supplier<Manifests> cluster) {
        return new RepositoryRendering(folder, cluster);
    }

    /** Whether the folder holds what the program starts from. */
    abstract boolean isIn(Tree tree) throws IOException;

    /** @throws CannotRunException if the program is missing or fails */
    abstract ManifestFile read(Tree tree, String namespace) throws IOException;

    /** The files and folders in which an edit may change the output. */
    abstract List<Path> sources() throws IOException;

    /** It runs in the tree's copy of the current folder, where the relative paths among the flags hold. */
    Input output(Program program, Tree tree, List<String> arguments, UnaryOperator<String> reworded)
            throws IOException {
        Path current = Files.createDirectories(tree.place(Path.of("")).actual().toAbsolutePath());
        Program.Run run = program.run(
                folder + " (rendered)",
                current,
                Stream.concat(arguments.stream(), flags.stream()).toList());
        if (!run.succeeded()) {
            throw new CannotRunException(Text.line(program.file().getFileName() + " cannot render " + folder + " ("
                    + reworded.apply(run.complaint()) + "); mend that, or pass it a flag with --render-flag."));
        }
        return run.output();
    }
}
