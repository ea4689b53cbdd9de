package dev.serai.cli;

import dev.serai.operator.Declarations;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.rbac.InstallRoles;
import dev.serai.resource.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "rbac", description = "Prints the roles that the routes need, bound to the account serai.")
final class RbacCommand implements Callable<Integer> {
    private static final String HEAD = """
            # From `serai routes rbac`, which reads the routes' cluster: endpoints.
            # It cannot tell what a camel-kubernetes producer needs: add those rules yourself.
            """;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "Route files to lay over the packed ones, or an Integration's file.")
    private @Nullable String folder;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "PART",
            description = "base: Serai's own roles. home, user: the jobs' roles in that cluster. "
                    + "member: those of a member's account. Default: all but member.")
    private List<InstallRoles.Part> only = new ArrayList<>();

    @Mixin
    private CrdOptions crds;

    @Mixin
    private SettingOptions options;

    @Override
    public Integer call() throws InterruptedException {
        Settings settings = options.resolve(folder == null ? Map.of() : Map.of(Setting.ROUTES, folder));
        Logs.configure(settings, "error");
        InstallRoles roles = new InstallRoles(
                settings,
                Declarations.read(settings),
                crds.kinds(),
                settings.integration().isPresent());
        PrintWriter out = spec.commandLine().getOut();
        out.print(HEAD);
        warn(roles.warnings(), spec);
        out.print(roles.yaml(only.isEmpty() ? EnumSet.complementOf(EnumSet.of(InstallRoles.Part.member)) : only));
        out.flush();
        return 0;
    }

    /** Both in the YAML and to whoever redirects that. */
    static void warn(List<String> warnings, CommandSpec command) {
        for (String warning : warnings) {
            command.commandLine().getOut().println("# Warning: " + Text.line(warning) + ".");
            command.commandLine().getErr().println("serai: " + Text.line(warning) + ".");
        }
    }
}
