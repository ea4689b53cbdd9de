package dev.serai.cli;

import dev.serai.cli.trace.ConsoleClient;
import dev.serai.cli.trace.PassText;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.topology.explain.Subject;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "trace", description = "Shows the recent passes of a running Serai, and follows new ones.")
final class TraceCommand implements Callable<Integer> {
    private static final int TAIL = 20;

    enum Format {
        TEXT,
        JSON
    }

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..2",
            paramLabel = "KIND/NAME",
            hideParamSyntax = true,
            description = "Only passes that concern this object, or with KIND alone, that kind. Default: all.")
    private List<String> words = List.of();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "Only objects in this namespace. Default: any.")
    private String namespace = "";

    @Option(names = "--route", paramLabel = "ID", description = "Only passes that went through this route.")
    private String route = "";

    @Option(
            names = "--outcome",
            paramLabel = "OUTCOME",
            description = "Only passes that ended so, such as failed or denied; or caught, or running.")
    private String outcome = "";

    @Option(names = "--wrote", description = "Only passes that wrote or patched something.")
    private boolean wrote;

    @Option(names = "--rerun", description = "Queues the object now, and shows the passes that follow.")
    private boolean rerun;

    @Option(names = "--no-follow", description = "Exits after the recent passes, or after those of --rerun.")
    private boolean once;

    @Option(
            names = "--tail",
            paramLabel = "N",
            description = "How many recent passes; -1 for all. Default: 20; all as JSON; none with --rerun.")
    private Optional<Integer> tail = Optional.empty();

    @Option(names = "--url", paramLabel = "URL", description = "The console. Default: ${DEFAULT-VALUE}.")
    private String url = "http://127.0.0.1:8081";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json",
            description = "json prints one pass a line.")
    private Format format = Format.TEXT;

    private long shown;
    private long ended;
    private long awaited;

    @Override
    public Integer call() {
        ConsoleClient console = new ConsoleClient(url);
        Map<String, String> query = query();
        console.passes(query, line -> {
            Json news = line.isEmpty() ? Json.ABSENT : JsonText.parse(line);
            if (news.get("live").exists()) {
                caughtUp(console, query);
            } else if (news.get("standby").exists()) {
                throw new CannotRunException(news.get("standby").text());
            } else if (news.get("missed").exists()) {
                note("Missed " + news.get("missed") + " passes, which came faster than they were read.");
            } else if (news.get("unsure").exists()) {
                note("Left out " + passes(news.get("unsure").integer(0))
                        + " that may match: not all of their objects were kept. Ask by --route alone to see them.");
            } else if (news.exists()) {
                print(line, news);
            } else if (once && awaited > 0) {
                note("The other passes have not ended yet; leave out --no-follow to wait for them.");
                return false;
            }
            boolean finished = once && awaited > 0 && ended >= awaited;
            // An error here is a closed pipe, as after `| head`.
            return !finished && !spec.commandLine().getOut().checkError();
        });
        return 0;
    }

    private Map<String, String> query() {
        Map<String, String> query =
                new HashMap<>(Map.of("route", route, "namespace", namespace, "follow", String.valueOf(rerun || !once)));
        if (rerun && (wrote || !outcome.isEmpty())) {
            throw new CannotRunException(
                    "--rerun shows all the passes that it queues; leave out --outcome and --wrote.");
        }
        query.putAll(Map.of("outcome", outcome, "wrote", String.valueOf(wrote), "standby", "true", "unsure", "true"));
        // A program that reads JSON counts on each pass coming once, when it has ended.
        query.put("running", String.valueOf(format == Format.TEXT));
        if (words.size() == 1 && words.get(0).matches("[^/:#]+")) {
            query.put("kind", words.get(0));
        } else if (!words.isEmpty()) {
            Subject.Typed typed = Subject.Typed.parse(words, Optional.of(namespace));
            query.putAll(
                    Map.of("kind", typed.kind(), "namespace", typed.namespace().orElse(""), "name", typed.name()));
        }
        int count = tail.orElse(rerun ? 0 : format == Format.JSON ? -1 : TAIL);
        if (count < -1) {
            throw new CannotRunException("--tail is " + count + "; give a count, or -1 for all.");
        }
        query.put("tail", count < 0 ? "" : String.valueOf(count));
        return query;
    }

    // Only now is this reader watching, so that the passes of a rerun record their steps in detail.
    private void caughtUp(ConsoleClient console, Map<String, String> query) {
        if (rerun) {
            long queued = console.rerun(query);
            awaited = ended + queued;
            note("Queued " + passes(queued) + ".");
        } else if (!once) {
            note("Following new passes; Ctrl-C ends.");
        } else if (shown == 0) {
            note("No such pass is on record.");
        }
    }

    private void print(String line, Json pass) {
        PrintWriter out = spec.commandLine().getOut();
        shown++;
        ended += pass.get("outcome").text().equals("running") ? 0 : 1;
        if (format == Format.JSON) {
            out.println(line);
        } else {
            boolean coloured = spec.commandLine().getColorScheme().ansi().enabled();
            out.println(String.join("\n", PassText.of(pass, ZoneId.systemDefault(), coloured)) + "\n");
        }
    }

    private static String passes(long count) {
        return count + (count == 1 ? " pass" : " passes");
    }

    private void note(String sentence) {
        spec.commandLine().getErr().println(sentence);
    }
}
