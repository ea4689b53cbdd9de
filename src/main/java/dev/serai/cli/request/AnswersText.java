package dev.serai.cli.request;

import dev.serai.cli.explain.PolicyText;
import dev.serai.model.Filter;
import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Request;
import dev.serai.model.Rule;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import dev.serai.review.LoadedTopology;
import dev.serai.traffic.Answer;
import dev.serai.traffic.Answers;
import dev.serai.traffic.Candidate;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A request's way, from top to bottom: listener, winner, losers, filters, backends, policies. */
public final class AnswersText {
    private static final int LOSERS_SHOWN = 10;

    private final List<String> lines = new ArrayList<>();
    private final LoadedTopology loaded;

    private AnswersText(LoadedTopology loaded) {
        this.loaded = loaded;
    }

    public static List<String> of(Answers answers, LoadedTopology loaded) {
        AnswersText text = new AnswersText(loaded);
        text.lines.add(answers.request().toString());
        if (answers.answers().isEmpty()) {
            text.lines.add("  no Gateway has a listener for it");
        }
        answers.answers().forEach(text::answer);
        if (!answers.notes().isEmpty()) {
            text.lines.addAll(List.of("", "Notes"));
            answers.notes().forEach(note -> text.lines.add("  " + note));
        }
        return text.lines.stream().map(Text::line).toList();
    }

    private void answer(Answer answer) {
        Delivery delivery = answer.delivery();
        Listener listener = delivery.listener();
        Ref owner = listener.node().object();
        lines.addAll(List.of("", delivery.gateway().toString()));
        row("profile", List.of(delivery.profile().name()));
        row(
                "listener",
                List.of("%s%s: %s on port %s, for %s"
                        .formatted(
                                listener.name(),
                                owner.equals(delivery.gateway()) ? "" : " of " + owner,
                                listener.protocol(),
                                listener.port().number(),
                                Hostnames.named(listener.hostname()))));
        Candidate winner = delivery.winner();
        row(
                "rule",
                winner == null
                        ? List.of("none takes it")
                        : List.of(placed(winner.rule()), "  matches " + winner.shown()));
        row("beats", losers(answer.losers()));
        row("nearest", answer.misses().stream().map(this::miss).toList());
        row(
                "filters",
                Stream.ofNullable(delivery.way().rule())
                        .flatMap(rule -> rule.filters().stream())
                        .map(Filter::toString)
                        .toList());
        row(
                "outcome",
                List.of(delivery.denial()
                        .map(denial -> "refused (" + denial.status() + "): " + denial.why())
                        .orElse(outcome(delivery))));
        row(
                "backends",
                delivery.shares().stream()
                        .flatMap(share -> backend(delivery, share))
                        .toList());
        row("caveats", answer.caveats());
        lines.add("");
        lines.addAll(PolicyText.of(answer.path().policies(), delivery.protections(), loaded::reports));
    }

    private List<String> losers(List<Answer.Loser> losers) {
        List<String> shown = new ArrayList<>();
        losers.stream()
                .limit(LOSERS_SHOWN)
                .forEach(loser -> shown.addAll(List.of(
                        placed(loser.candidate().rule()),
                        "  matches " + loser.candidate().shown() + ", but " + loser.because())));
        if (losers.size() > LOSERS_SHOWN) {
            shown.add("and " + (losers.size() - LOSERS_SHOWN) + " more, which -o json lists");
        }
        return shown;
    }

    private String miss(Answer.Miss miss) {
        Rule rule = miss.rule();
        return (rule == null ? miss.route() + source(miss.route(), "") : placed(rule)) + ": " + miss.because();
    }

    private static String outcome(Delivery delivery) {
        String status = delivery.status().map(code -> " (" + code + ")").orElse("");
        return switch (delivery.outcome()) {
            case FORWARD -> "forward";
            case REDIRECT -> "redirect" + status + " to " + delivery.location().orElseThrow();
            case ERROR -> "error" + status + (delivery.misdirected() ? ": misdirected" : ": no backend can take it");
            case NOT_FOUND -> "not found" + status;
        };
    }

    private static Stream<String> backend(Delivery delivery, Share share) {
        Request request = delivery.request();
        String seen = delivery.forwardedHost(share.backend()) + delivery.forwardedPath(share.backend());
        return Stream.concat(
                Stream.of(share.shown() + " " + share.backend()
                        + (share.isRefused()
                                ? ": refused, as " + share.fault()
                                : seen.equals(request.authority() + request.path()) ? "" : ", as " + seen)),
                share.backend().filters().stream().map(filter -> "  " + filter));
    }

    private String placed(Rule rule) {
        return rule + source(rule.route(), rule.source().path());
    }

    private String source(Ref object, String field) {
        return loaded.manifests()
                .find(object)
                .map(manifest -> " (" + manifest.source(field) + ")")
                .orElse("");
    }

    private void row(String label, List<String> entries) {
        for (int i = 0; i < entries.size(); i++) {
            lines.add("  %-11s %s".formatted(i == 0 ? label : "", entries.get(i)));
        }
    }
}
