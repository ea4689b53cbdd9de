package dev.serai.traffic;

import dev.serai.model.Hostnames;
import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.Profile;
import dev.serai.model.Request;
import dev.serai.model.Rule;
import dev.serai.model.RuleHolder;
import dev.serai.model.TextMatch;
import dev.serai.resource.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The rules and routes that come nearest to a request which none takes. */
record Misses(Model model, Router router, HostTable table, Request request) {
    static final int SHOWN = 5;

    private record Near(Rule rule, List<String> unmet, int distance) {}

    List<Answer.Miss> all() {
        String host = table.entry().isHttp() ? request.host() : request.server();
        List<Answer.Miss> misses = new ArrayList<>();
        unattached(model, host).forEach(route -> misses.add(new Answer.Miss(route.ref(), null, whyUnattached(route))));
        Set<Node> seen = new HashSet<>();
        table.groups().stream()
                .flatMap(group -> group.routes().stream())
                .flatMap(route -> route.rules().stream())
                .flatMap(rule -> rule.matches().stream()
                        .filter(match -> match.fault().isEmpty())
                        .map(match -> new Near(rule, match.unmet(request), distance(match.path()))))
                .sorted(Comparator.comparingInt(Near::distance).thenComparing(near -> near.unmet.size()))
                .filter(near -> seen.add(near.rule.node()))
                .limit(SHOWN)
                .forEach(near -> misses.add(new Answer.Miss(
                        near.rule.route(),
                        near.rule,
                        near.unmet.isEmpty()
                                ? "the gateway tries only the rules with the best path"
                                : "it needs " + String.join(" and ", near.unmet))));
        if (!table.groups().isEmpty() && table.profile().hosts() == Profile.Hosts.ONE_TABLE) {
            passedOver(host, misses);
        }
        if (misses.isEmpty()) {
            router.groups(table.entry())
                    .filter(group ->
                            !Hostnames.covers(group.hostname(), host) && Spelling.close(host, group.hostname()))
                    .limit(SHOWN)
                    .forEach(group -> misses.add(new Answer.Miss(
                            group.routes().get(0).object(), null, "it needs hostname " + group.hostname())));
        }
        return misses;
    }

    /** A rule of a wider hostname that would take the request. */
    private void passedOver(String host, List<Answer.Miss> misses) {
        String taken = table.groups().get(0).servedHostname();
        List<RouteGroup> wider = Hostnames.covering(host).stream()
                .flatMap(hostname -> router.group(table.entry(), hostname).stream())
                .filter(group -> !group.servedHostname().equals(taken))
                .toList();
        Optional.ofNullable(new HostTable(table.profile(), table.entry(), wider).winner(request))
                .ifPresent(rule -> misses.add(
                        0,
                        new Answer.Miss(
                                rule.rule().route(),
                                rule.rule(),
                                "the gateway tries only the rules of the most specific hostname, " + taken)));
    }

    /** The first routes that no listener admits, of those whose hostnames cover a host. */
    static Stream<RuleHolder> unattached(Model model, String host) {
        return Hostnames.covering(host).stream()
                .filter(hostname -> !hostname.isEmpty())
                .flatMap(hostname -> model.find(Key.hostname(hostname), RuleHolder.class))
                .filter(route -> model.routes(route).isEmpty())
                .sorted(Comparator.comparing(Part::ref))
                .distinct()
                .limit(SHOWN);
    }

    static String whyUnattached(RuleHolder route) {
        return route.unfollowed().stream().findFirst().orElse("no listener admits it; `serai explain` says why");
    }

    /** Below any other if the path matches; otherwise lower for a longer common start, whatever its case. */
    private int distance(TextMatch path) {
        if (path.matches(request.path())) {
            return Integer.MIN_VALUE;
        }
        int common = 0;
        while (path.value().regionMatches(true, common, request.path(), common, 1)) {
            common++;
        }
        return -common;
    }
}
