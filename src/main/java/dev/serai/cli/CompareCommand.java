package dev.serai.cli;

import dev.serai.checks.migration.Migration;
import dev.serai.cli.compare.MigrationReport;
import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import dev.serai.resource.Unread;
import dev.serai.review.LoadedTopology;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "compare", description = "Says whether one way in serves every request of another alike.")
final class CompareCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "FROM", description = "ingressclass/NAME or gateway/NAMESPACE/NAME.")
    private String from = "";

    @Parameters(index = "1", paramLabel = "TO", description = "The way in that is to replace it.")
    private String to = "";

    @Option(
            names = "--host",
            paramLabel = "HOST",
            split = ",",
            description = "Only this host, or those of a wildcard. May be repeated.")
    private List<String> hosts = new ArrayList<>();

    @Mixin
    private TopologyOptions input;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json|markdown",
            description = "Default: text.")
    private Output output = Output.TEXT;

    private enum Output {
        TEXT,
        JSON,
        MARKDOWN
    }

    @Override
    public Integer call() throws InterruptedException {
        LoadedTopology loaded = input.load(false);
        Migration migration =
                Migration.of(loaded.topology().model(), loaded.manifests().all().isEmpty(), from, to, hosts);
        loaded.manifests().unread().stream()
                .filter(Unread::mayRoute)
                .forEach(unread -> spec.commandLine()
                        .getErr()
                        .println(Text.line(
                                "The routes of " + unread.source() + " are not compared, as " + unread.because())));
        MigrationReport report = new MigrationReport(migration, loaded.manifests());
        PrintWriter out = spec.commandLine().getOut();
        (switch (output) {
                    case TEXT -> report.text();
                    case MARKDOWN -> report.markdown();
                    case JSON -> List.of(JsonText.pretty(migration.toJson()));
                })
                .forEach(out::println);
        out.flush();
        return migration.isProved() ? 0 : 1;
    }
}
