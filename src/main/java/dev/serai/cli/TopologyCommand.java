package dev.serai.cli;

import dev.serai.resource.JsonText;
import dev.serai.review.LoadedTopology;
import dev.serai.topology.Dot;
import dev.serai.topology.Topology;
import dev.serai.topology.View;
import dev.serai.topology.explain.Subject;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "topology", description = "Prints the graph of gateways, routes and policies.")
final class TopologyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..2",
            paramLabel = "[KIND/NAME]",
            hideParamSyntax = true,
            description = "Shows only the surroundings of this object.")
    private List<String> object = new ArrayList<>();

    @Mixin
    private TopologyOptions input;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "dot|json",
            description = "Default: dot.")
    private Format format = Format.DOT;

    private enum Format {
        DOT,
        JSON
    }

    @Override
    public Integer call() throws InterruptedException {
        Optional<Subject.Typed> typed =
                object.isEmpty() ? Optional.empty() : Optional.of(Subject.Typed.parse(object, input.namespace()));
        LoadedTopology loaded = input.load(false);
        Topology topology = loaded.topology();
        View view = typed.map(name -> topology.around(loaded.find(name).object()))
                .or(() -> input.namespace().map(topology::inNamespace))
                .orElseGet(topology::whole);
        PrintWriter out = spec.commandLine().getOut();
        if (format == Format.JSON) {
            out.println(JsonText.pretty(view.toJson()));
        } else {
            Dot.write(view.graph(), out::print);
        }
        out.flush();
        return 0;
    }
}
