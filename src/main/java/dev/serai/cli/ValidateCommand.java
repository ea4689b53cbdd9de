package dev.serai.cli;

import dev.serai.camel.Mode;
import dev.serai.camel.routes.IntegrationFile;
import dev.serai.camel.routes.RouteError;
import dev.serai.camel.routes.RouteFile;
import dev.serai.camel.routes.RunningFile;
import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.operator.Operator;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "validate", description = "Loads route files as run would, without a cluster, and names each fault.")
final class ValidateCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "DIR",
            description = "The route files, laid over the packed ones, or an Integration's file.")
    private String folder;

    @Mixin
    private SettingOptions options;

    @Override
    public Integer call() throws InterruptedException {
        // Any source will do, and without one the fleet's file would go unchecked.
        Settings settings = options.resolve(Map.of(Setting.ROUTES, folder, Setting.FLEET, "secrets"));
        Logs.configure(settings, "error");
        try (ManifestCluster empty = new ManifestCluster("no cluster");
                Operator operator = new Operator(settings, Mode.MANIFESTS, empty, empty)) {
            List<RouteError> errors = new ArrayList<>(operator.tryStart());
            List<RouteFile> good = Stream.concat(
                            operator.routes().running().stream().map(RunningFile::file),
                            operator.routes().catalogueFiles().stream())
                    .filter(file -> !file.packed())
                    .toList();
            if (good.isEmpty() && errors.isEmpty()) {
                throw new CannotRunException("There is no route file to check in " + folder
                        + "; name a folder that holds *.yaml or *.yml files itself.");
            }
            PrintWriter out = spec.commandLine().getOut();
            List<RouteError> warnings = new ArrayList<>(
                    settings.integration().map(IntegrationFile::warnings).orElse(List.of()));
            operator.routes()
                    .unknownKinds()
                    .forEach(unknown -> (unknown.misspelt() ? errors : warnings).add(unknown.where()));
            good.stream()
                    .filter(file ->
                            errors.stream().noneMatch(error -> error.job().equals(file.job())))
                    .forEach(file -> out.println("ok       "
                            + Text.line(file.source()
                                    + (settings.integration().isPresent() ? " (" + file.job() + ")" : ""))));
            warnings.forEach(warning -> out.println("warning  " + warning));
            errors.forEach(error -> out.println("error    " + error));
            return errors.isEmpty() ? 0 : 1;
        }
    }
}
