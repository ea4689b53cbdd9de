package dev.serai.cli;

import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.operator.Validation;
import dev.serai.resource.Text;
import java.io.PrintWriter;
import java.util.Map;
import java.util.concurrent.Callable;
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
        Validation found = Validation.of(settings);
        PrintWriter out = spec.commandLine().getOut();
        boolean oneFile = settings.integration().isPresent();
        found.good()
                .forEach(file ->
                        out.println("ok       " + Text.line(file.source() + (oneFile ? " (" + file.job() + ")" : ""))));
        found.warnings().forEach(warning -> out.println("warning  " + warning));
        found.errors().forEach(error -> out.println("error    " + error));
        return found.errors().isEmpty() ? 0 : 1;
    }
}
