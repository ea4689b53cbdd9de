package dev.serai.cli;

import dev.serai.resource.CannotRunException;
import dev.serai.schema.Schemas;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "schema", description = "Writes the JSON Schemas of the files that you write, for an editor.")
final class SchemaCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "Made if it is not there.")
    private Path folder;

    @Override
    public Integer call() {
        try {
            Files.createDirectories(folder);
            for (Map.Entry<String, String> schema : Schemas.all().entrySet()) {
                spec.commandLine()
                        .getOut()
                        .println(Files.writeString(folder.resolve(schema.getKey()), schema.getValue()));
            }
            return 0;
        } catch (IOException e) {
            throw new CannotRunException(
                    "Cannot write to " + folder + " (" + e.getClass().getSimpleName()
                            + "); name a folder that you may write to.",
                    e);
        }
    }
}
