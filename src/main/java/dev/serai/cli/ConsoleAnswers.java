package dev.serai.cli;

import dev.serai.camel.Mode;
import dev.serai.console.ConsoleSources;
import dev.serai.operator.Operator;
import dev.serai.operator.Setting;
import dev.serai.review.ListenerTls;
import dev.serai.tlspolicy.TlsRules;

/** Puts the jobs' answers together for the console, as {@code explain} does for the terminal. */
final class ConsoleAnswers {
    private ConsoleAnswers() {}

    static ConsoleSources of(Operator operator) {
        TlsRules tls = new TlsRules(
                operator.settings().flag(Setting.REQUIRE_GRANT),
                operator.component().mode() == Mode.MANIFESTS);
        return new ConsoleSources(
                operator.component(),
                operator.routes(),
                operator::topology,
                operator::findings,
                (graph, paths) -> ListenerTls.along(paths, graph.model(), tls).stream()
                        .map(ListenerTls::toJson)
                        .toList(),
                operator::files);
    }
}
