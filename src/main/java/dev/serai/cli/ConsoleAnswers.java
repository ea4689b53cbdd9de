package dev.serai.cli;

import dev.serai.camel.Mode;
import dev.serai.cli.check.Blame;
import dev.serai.cli.explain.ListenerTls;
import dev.serai.console.Exhibit;
import dev.serai.operator.Operator;
import dev.serai.operator.Setting;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.tlspolicy.TlsRules;
import java.util.List;
import java.util.Set;

/** Puts the jobs' answers together for the console, as {@code explain} does for the terminal. */
final class ConsoleAnswers {
    private ConsoleAnswers() {}

    static Exhibit of(Operator operator) {
        TlsRules tls = new TlsRules(
                operator.settings().flag(Setting.REQUIRE_GRANT),
                operator.component().mode() == Mode.MANIFESTS);
        return new Exhibit(
                operator.component(),
                operator.routes(),
                operator::topology,
                operator::findings,
                (graph, paths) -> {
                    List<Resource> objects = graph.objects().stream()
                            .flatMap(ref -> graph.object(ref).stream())
                            .toList();
                    return ListenerTls.along(paths, tls.effective(Snapshot.of(objects, Set.of()))).stream()
                            .map(ListenerTls::toJson)
                            .toList();
                },
                operator::files,
                Blame::source);
    }
}
