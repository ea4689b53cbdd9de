package dev.serai.cli;

import dev.serai.cli.check.Outcome;
import dev.serai.cli.check.Report;
import dev.serai.cluster.CannotRunException;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.apiserver.Kubeconfig;
import dev.serai.cluster.manifests.Manifests;
import dev.serai.operator.EventLoops;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.resource.Finding;
import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import dev.serai.tlspolicy.TlsRules;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Runs the routes over manifests, and prints the findings and what would be written.")
final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private FileOptions files;

    @Option(
            names = "--base",
            paramLabel = "PATH",
            description = "The manifests as they were; shows only what changes. What -f lacks is deleted.")
    private List<String> base = new ArrayList<>();

    @Option(
            names = "--live",
            description = "Lays the manifests over the cluster, which is only read; shows only what changes.")
    private boolean live;

    @Option(
            names = "--fail-on",
            paramLabel = "error|warning",
            description = "The mildest finding that gives exit status 1. Default: error.")
    private Finding.Severity failOn = Finding.Severity.ERROR;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json",
            description = "Default: text.")
    private Format format = Format.TEXT;

    @Mixin
    private ClusterOptions cluster;

    @Mixin
    private SettingOptions options;

    private enum Format {
        TEXT,
        JSON
    }

    @Override
    public Integer call() throws InterruptedException {
        requireOneForm();
        Logs.quiet();
        Settings settings = options.resolve();
        Report report = live ? againstCluster(settings) : base.isEmpty() ? alone(settings) : againstBase(settings);
        PrintWriter out = spec.commandLine().getOut();
        (format == Format.JSON ? List.of(JsonText.pretty(report.toJson())) : report.toLines()).forEach(out::println);
        out.flush();
        return report.reaches(failOn) ? 1 : 0;
    }

    private void requireOneForm() {
        if (!files.given()) {
            throw new CannotRunException(
                    "There is nothing to check; name the manifests with -f, such as -f examples/shop.");
        }
        if (live && !base.isEmpty()) {
            throw new CannotRunException("--live and --base each say what to compare with; give only one.");
        }
        if (cluster.given() && !live) {
            throw new CannotRunException(
                    "Only --live reads a cluster; add it, or leave out --kubeconfig and --context.");
        }
        if (base.contains("-") && files.readsStandardInput()) {
            throw new CannotRunException("--base and -f cannot both be standard input; save one of them to a file.");
        }
    }

    private Report alone(Settings settings) throws InterruptedException {
        Manifests manifests = files.requireAny(noted(files.paths().read()));
        try (Rehearsal rehearsal = Rehearsal.start(settings)) {
            return Report.of(rehearsal.settle(manifests).wellFormed());
        }
    }

    private Report againstBase(Settings settings) throws InterruptedException {
        Manifests old = files.paths(base).read();
        Manifests manifests = noted(files.paths().read());
        // An empty folder may be meant to delete everything, but an empty pipe is a command that failed.
        if (old.all().isEmpty() || files.readsStandardInput()) {
            files.requireAny(manifests);
        }
        try (Rehearsal rehearsal = Rehearsal.start(settings)) {
            return compare(rehearsal, old, manifests, settings);
        }
    }

    private Report againstCluster(Settings settings) throws InterruptedException {
        try (Cluster home = cluster.connect();
                Cluster user = settings.path(Setting.USER_KUBECONFIG)
                        .<Cluster>map(file -> new ApiServer(Kubeconfig.load(file, null), EventLoops.start()).checked())
                        .orElse(home)) {
            Manifests manifests = files.requireAny(noted(files.paths().read(home::describe)));
            try (Rehearsal rehearsal = Rehearsal.over(settings, home, user)) {
                return compare(rehearsal, Manifests.NONE, manifests, settings);
            }
        } catch (ClusterException e) {
            throw new CannotRunException(
                    Text.line("Cannot read the cluster: " + e.getMessage()
                            + "; check the account's access, and try again."),
                    e);
        }
    }

    private static Report compare(Rehearsal rehearsal, Manifests old, Manifests manifests, Settings settings)
            throws InterruptedException {
        Outcome before = rehearsal.settle(old);
        Outcome after = rehearsal.settle(manifests).wellFormed();
        return Report.between(before, after, new TlsRules(settings.flag(Setting.REQUIRE_GRANT), true));
    }

    private Manifests noted(Manifests manifests) {
        manifests.notes().forEach(spec.commandLine().getErr()::println);
        return manifests;
    }
}
