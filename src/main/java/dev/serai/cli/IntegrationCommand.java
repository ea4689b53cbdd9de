package dev.serai.cli;

import dev.serai.camelk.Integration;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "integration",
        description = "Prints a Camel K Integration that runs the routes, with its roles and webhooks.")
final class IntegrationCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The route files. Only --jobs adds packed ones.")
    private String folder;

    @Option(
            names = "--image",
            required = true,
            paramLabel = "NAME",
            description = "Serai's image, where you pushed it.")
    private String image;

    @Mixin
    private CrdOptions crds;

    @Mixin
    private SettingOptions options;

    @Override
    public Integer call() throws InterruptedException {
        Settings settings = options.resolve(Map.of(Setting.ROUTES, folder));
        Logs.configure(settings, "error");
        Integration integration = Integration.of(settings, image, crds.kinds());
        RbacCommand.warn(integration.warnings(), spec);
        spec.commandLine().getOut().print(integration.yaml());
        spec.commandLine().getOut().flush();
        return 0;
    }
}
