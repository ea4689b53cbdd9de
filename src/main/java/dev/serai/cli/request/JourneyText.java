package dev.serai.cli.request;

import dev.serai.cli.explain.PolicyText;
import dev.serai.gatewayapi.matching.Contender;
import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.gatewayapi.matching.RuleFilter;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.manifests.Manifests;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import dev.serai.topology.Topology;
import dev.serai.traffic.Answer;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.Journey;
import dev.serai.traffic.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A request's way, from top to bottom: listener, winner, losers, filters, backends, policies. */
public final class JourneyText {
    private static final int LOSERS_SHOWN = 10;

    private final List<String> lines = new ArrayList<>();
    private final Topology topology;
    private final Manifests manifests;

    private JourneyText(Topology topology, Manifests manifests) {
        this.topology = topology;
        this.manifests = manifests;
    }

    /** @param manifests where rules are looked up for their file and line */
    public static List<String> of(Journey journey, Topology topology, Manifests manifests) {
        JourneyText text = new JourneyText(topology, manifests);
        text.lines.add(journey.request().toString());
        if (journey.answers().isEmpty()) {
            text.lines.add("  no Gateway has a listener for it");
        }
        journey.answers().forEach(text::answer);
        if (!journey.notes().isEmpty()) {
            text.lines.addAll(List.of("", "Notes"));
            journey.notes().forEach(note -> text.lines.add("  " + note));
        }
        return text.lines.stream().map(Text::line).toList();
    }

    private void answer(Answer answer) {
        Delivery delivery = answer.delivery();
        ListenerRouter listener = delivery.listener();
        Ref owner = listener.owned().owner();
        lines.addAll(List.of("", delivery.gateway().toString()));
        row(
                "listener",
                List.of("%s%s: %s on port %s, for %s"
                        .formatted(
                                listener.owned().listener().name(),
                                owner.equals(delivery.gateway()) ? "" : " of " + owner,
                                listener.owned().listener().protocol(),
                                listener.port().number(),
                                HostPatterns.named(listener.hostname()))));
        Contender winner = delivery.winner();
        row(
                "rule",
                winner == null
                        ? List.of("none takes it")
                        : List.of(placed(winner.rule()), "  matches " + matched(winner)));
        row("beats", losers(answer.losers()));
        row("nearest", answer.misses().stream().map(this::miss).toList());
        row(
                "filters",
                delivery.rule().stream()
                        .flatMap(rule -> rule.filters().stream())
                        .map(RuleFilter::toString)
                        .toList());
        row(
                "outcome",
                List.of(answer.denial()
                        .map(denial -> "refused (" + denial.status() + "): " + denial.why())
                        .orElse(outcome(delivery))));
        row(
                "backends",
                delivery.shares().stream()
                        .flatMap(share -> backend(delivery, share))
                        .toList());
        row("caveats", answer.caveats());
        lines.add("");
        lines.addAll(PolicyText.of(answer.path().policies(), answer.protections(), topology::reports));
    }

    private List<String> losers(List<Answer.Loser> losers) {
        List<String> shown = new ArrayList<>();
        losers.stream()
                .limit(LOSERS_SHOWN)
                .forEach(loser -> shown.addAll(List.of(
                        placed(loser.contender().rule()),
                        "  matches " + matched(loser.contender()) + ", but " + loser.because())));
        if (losers.size() > LOSERS_SHOWN) {
            shown.add("and " + (losers.size() - LOSERS_SHOWN) + " more, which -o json lists");
        }
        return shown;
    }

    private String miss(Answer.Miss miss) {
        RouteRule rule = miss.rule();
        return (rule == null ? miss.route() + source(miss.route(), "") : placed(rule)) + ": " + miss.because();
    }

    private static String matched(Contender contender) {
        return HostPatterns.named(contender.hostname())
                + (contender.rule().isHttp() ? " and " + contender.match() : "");
    }

    private static String outcome(Delivery delivery) {
        String status = delivery.status().map(code -> " (" + code + ")").orElse("");
        return switch (delivery.disposition()) {
            case FORWARD -> "forward";
            case REDIRECT -> "redirect" + status + " to " + delivery.location().orElseThrow();
            case ERROR -> "error" + status + (delivery.misdirected() ? ": misdirected" : ": no backend can take it");
            case NOT_FOUND -> "not found" + status;
        };
    }

    private static Stream<String> backend(Delivery delivery, Share share) {
        WebRequest request = delivery.request();
        String seen = delivery.forwardedHost(share.backend()) + delivery.forwardedPath(share.backend());
        return Stream.concat(
                Stream.of(share.shown() + " " + share.backend()
                        + share.fault()
                                .map(fault -> ": refused, as " + fault)
                                .orElse(seen.equals(request.authority() + request.path()) ? "" : ", as " + seen)),
                share.backend().filters().stream().map(filter -> "  " + filter));
    }

    private String placed(RouteRule rule) {
        return rule + source(rule.route(), "spec.rules[" + rule.place() + "]");
    }

    private String source(Ref object, String field) {
        return manifests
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
