package dev.serai.cli;

import dev.serai.camel.routes.RouteFile;
import dev.serai.camel.routes.RouteFolder;
import dev.serai.resource.CannotRunException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "export", description = "Copies the shipped route files into a folder, to edit and give to --routes.")
final class ExportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "Made if it is not there.")
    private Path folder;

    @Option(names = "--force", description = "Overwrites files that differ from the shipped ones.")
    private boolean force;

    @Override
    public Integer call() {
        try {
            if (!force) {
                refuseToOverwriteEdits();
            }
            Files.createDirectories(folder);
            for (RouteFile file : RouteFolder.packed()) {
                Path path = place(file);
                if (!holds(path, file)) {
                    Files.writeString(path, file.text());
                }
                spec.commandLine().getOut().println(path);
            }
            return 0;
        } catch (IOException e) {
            throw new CannotRunException(
                    "Cannot export to " + folder + " (" + e.getClass().getSimpleName() + ": " + e.getMessage()
                            + "); name a folder that you may write to.",
                    e);
        }
    }

    private void refuseToOverwriteEdits() throws IOException {
        List<String> edited = new ArrayList<>();
        for (RouteFile file : RouteFolder.packed()) {
            Path path = place(file);
            if (Files.exists(path) && !holds(path, file)) {
                edited.add(path.toString());
            }
        }
        if (!edited.isEmpty()) {
            throw new CannotRunException("Exporting would overwrite the edits in " + String.join(", ", edited)
                    + ", so nothing was written; name another folder, or give --force.");
        }
    }

    // A second file of the same base name would make the folder unusable.
    private Path place(RouteFile file) {
        return Stream.of(".camel.yaml", ".camel.yml", ".yaml", ".yml")
                .map(extension -> folder.resolve(file.job() + extension))
                .filter(Files::exists)
                .findFirst()
                .orElse(folder.resolve(file.source()));
    }

    private static boolean holds(Path path, RouteFile file) throws IOException {
        return Files.exists(path)
                && Arrays.equals(Files.readAllBytes(path), file.text().getBytes(StandardCharsets.UTF_8));
    }
}
