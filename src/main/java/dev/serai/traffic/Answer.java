package dev.serai.traffic;

import dev.serai.model.Filter;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.PolicyPath;
import dev.serai.model.Request;
import dev.serai.model.Rule;
import dev.serai.resource.Ref;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One gateway's answer for a request, with its reasons.
 *
 * @param losers the other rules that match, in order of precedence
 * @param caveats what the answer assumes
 * @param misses if no rule matches, those that come nearest
 */
public record Answer(Delivery delivery, List<Loser> losers, List<String> caveats, List<Miss> misses) {
    public record Loser(Candidate candidate, String because) {}

    /** @param rule null if the whole route misses */
    public record Miss(Ref route, @Nullable Rule rule, String because) {}

    static Answer of(Model model, Router router, Delivery delivery) {
        HostTable table = router.table(delivery.request()).orElseThrow();
        Request request = table.normalised(delivery.request());
        List<String> caveats = new Caveats(model, router, table, delivery).all();
        Candidate winner = delivery.winner();
        if (winner == null) {
            return new Answer(
                    delivery,
                    List.of(),
                    caveats,
                    router.isMisdirected(table.entry(), request.host())
                            ? List.of()
                            : new Misses(model, router, table, request).all());
        }
        Set<Node> seen = new HashSet<>(List.of(winner.rule().node()));
        Ranking ranking = Ranking.of(table.profile());
        return new Answer(
                delivery,
                table.matching(request).stream()
                        .filter(loser -> seen.add(loser.rule().node()))
                        .map(loser -> new Loser(loser, ranking.because(winner, loser)))
                        .toList(),
                caveats,
                List.of());
    }

    Answer noting(String caveat) {
        return new Answer(
                delivery,
                losers,
                Stream.concat(Stream.of(caveat), caveats.stream()).toList(),
                misses);
    }

    public PolicyPath path() {
        return delivery.way().path();
    }

    Map<String, @Nullable Object> toJson() {
        boolean failsClosed =
                delivery.denial().filter(denial -> denial.status() == 500).isPresent();
        Optional<Rule> rule = Optional.ofNullable(delivery.way().rule());
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("gateway", delivery.gateway().locator());
        json.put("profile", delivery.profile().name());
        json.put("listener", delivery.listener().node().locator());
        json.put("rule", rule.map(Rule::locator).orElse(null));
        if (!delivery.rivals().isEmpty()) {
            json.put(
                    "undecided",
                    delivery.rivals().stream()
                            .map(rival -> rival.rule().locator())
                            .distinct()
                            .toList());
        }
        json.put("outcome", (failsClosed ? Outcome.ERROR : delivery.outcome()).toString());
        json.put(
                "status", failsClosed ? Integer.valueOf(500) : delivery.status().orElse(null));
        delivery.denial()
                .ifPresent(denial ->
                        json.put("refused", new TreeMap<>(Map.of("status", denial.status(), "because", denial.why()))));
        json.put("location", delivery.location().orElse(null));
        json.put("backends", delivery.shares().stream().map(this::backend).toList());
        json.put(
                "filters",
                rule.stream()
                        .flatMap(won -> won.filters().stream())
                        .map(Filter::type)
                        .toList());
        json.put(
                "losers",
                losers.stream()
                        .map(loser -> reason(loser.candidate.rule().locator(), loser.because))
                        .toList());
        json.put(
                "misses",
                misses.stream()
                        .map(miss ->
                                reason(miss.rule == null ? miss.route.locator() : miss.rule.locator(), miss.because))
                        .toList());
        json.put(
                "caveats",
                Stream.concat(caveats.stream(), delivery.protections().caveats().stream())
                        .toList());
        json.put("policies", path().policiesJson());
        json.put("protection", delivery.protections().toJson());
        return json;
    }

    private Map<String, @Nullable Object> backend(Share share) {
        Map<String, @Nullable Object> json = share.toJson();
        if (delivery.listener().isHttp()) {
            json.put("host", delivery.forwardedHost(share.backend()));
            json.put("path", delivery.forwardedPath(share.backend()));
        }
        return json;
    }

    private static Map<String, String> reason(String rule, String because) {
        Map<String, String> json = new LinkedHashMap<>();
        json.put("rule", rule);
        json.put("because", because);
        return json;
    }
}
