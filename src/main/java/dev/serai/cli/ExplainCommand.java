package dev.serai.cli;

import dev.serai.cli.explain.ExplanationText;
import dev.serai.cli.explain.RouteSummary;
import dev.serai.model.Request;
import dev.serai.resource.JsonText;
import dev.serai.review.ListenerTls;
import dev.serai.review.LoadedTopology;
import dev.serai.topology.explain.Explanation;
import dev.serai.topology.explain.Subject;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "explain",
        description = "Says which rules apply to an object, from which policy, and which lost and why.")
final class ExplainCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..2",
            paramLabel = "KIND/NAME",
            hideParamSyntax = true,
            description =
                    "Such as httproute/cart, or gateway/edge#https for one listener. A URL is followed as by request.")
    private List<String> object;

    @Mixin
    private TopologyOptions input;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json",
            description = "Default: text.")
    private Format format = Format.TEXT;

    private enum Format {
        TEXT,
        JSON
    }

    @Override
    public Integer call() throws InterruptedException {
        if (object.get(object.size() - 1).contains("://")) {
            return explainRequest();
        }
        Subject.Typed typed = Subject.Typed.parse(object, input.namespace());
        LoadedTopology loaded = input.load(true);
        Subject subject = loaded.find(typed);
        Explanation explanation = Explanation.of(loaded.topology(), subject.object(), subject.section());
        List<ListenerTls> tls =
                ListenerTls.along(explanation.paths(), loaded.topology().model(), loaded.tlsRules());
        Optional<RouteSummary> route = RouteSummary.of(loaded.topology().model(), subject.object(), subject.section());
        PrintWriter out = spec.commandLine().getOut();
        if (format == Format.JSON) {
            Map<String, Object> json = explanation.toJson();
            json.put("listeners", tls.stream().map(ListenerTls::toJson).toList());
            route.map(RouteSummary::toJson).ifPresent(json::putAll);
            out.println(JsonText.pretty(json));
        } else {
            List<String> lines = new ArrayList<>(ExplanationText.of(explanation, tls));
            route.ifPresent(summary -> lines.addAll(1, summary.toLines()));
            lines.forEach(out::println);
        }
        out.flush();
        return 0;
    }

    private int explainRequest() throws InterruptedException {
        Request request = RequestCommand.parse(
                object.size() == 1 ? "GET" : object.get(0), object.get(object.size() - 1), List.of());
        LoadedTopology loaded = input.load(false);
        RequestCommand.print(
                loaded, request, "", format == Format.JSON, spec.commandLine().getOut());
        return 0;
    }
}
