package dev.serai.checks;

import dev.serai.model.Key;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.model.RuleHolder;
import dev.serai.model.Scheme;
import dev.serai.model.TextMatch;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.traffic.Candidate;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.HostRegion;
import dev.serai.traffic.HostTable;
import dev.serai.traffic.Outcome;
import dev.serai.traffic.RouteGroup;
import dev.serai.traffic.Router;
import dev.serai.traffic.Witnesses;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds redirects that never end, and routes that are served in plain text in spite of a redirect to HTTPS. */
final class Redirects implements Check {
    /** Browsers give up after as many. */
    private static final int MOST_HOPS = 20;

    @Override
    public void run(Configuration configuration, Consumer<Finding> findings) {
        Model model = configuration.model();
        if (model.find(Key.ROUTES, RuleHolder.class)
                .anyMatch(route -> route.rules().stream().anyMatch(rule -> rule.redirect() != null))) {
            Router.allOf(model)
                    .forEach(router -> new Search(model, router).found().forEach(findings));
        }
    }

    private static boolean upgrades(Rule rule) {
        return rule.redirect() != null && rule.redirect().scheme().equals("https");
    }

    /** On one gateway. */
    private static final class Search {
        private final Model model;
        private final Router router;
        private final Witnesses witnesses = new Witnesses();
        private final Map<Ref, Finding> loops = new LinkedHashMap<>();
        private final Map<Ref, Finding> bypasses = new LinkedHashMap<>();
        private final Map<List<Route>, Boolean> upgrading = new IdentityHashMap<>();

        Search(Model model, Router router) {
            this.model = model;
            this.router = router;
        }

        Stream<Finding> found() {
            router.gateway()
                    .listeners()
                    .forEach(listener -> router.groups(listener).forEach(this::judge));
            return Stream.concat(loops.values().stream(), bypasses.values().stream());
        }

        private void judge(RouteGroup group) {
            Listener listener = group.listener();
            HostRegion region = router.region(listener.port(), group.servedHostname());
            HostTable table = router.table(region.port(), region.example()).orElseThrow();
            boolean upgraded = region.port().scheme() == Scheme.HTTP
                    && table.groups().stream()
                            .anyMatch(each -> upgrading.computeIfAbsent(
                                    each.routes(),
                                    routes -> routes.stream()
                                            .flatMap(route -> route.rules().stream())
                                            .anyMatch(Redirects::upgrades)));
            for (Route route : group.routes()) {
                for (Rule rule : route.rules()) {
                    if (rule.redirect() != null) {
                        won(region, table, rule).forEach(this::follow);
                    } else if (upgraded && !route.pinned() && !rule.backends().isEmpty() && isOnHttps(route)) {
                        won(region, table, rule).forEach(request -> bypass(listener, table, rule, request));
                    }
                }
            }
        }

        private boolean isOnHttps(Route route) {
            return model.routes(route.object()).stream()
                    .map(Route::listener)
                    .anyMatch(other -> other.port().scheme() == Scheme.HTTPS
                            && other.gateway().equals(router.gateway().ref()));
        }

        // With a prefix itself set apart, there is also a request below it.
        private Stream<Request> won(HostRegion region, HostTable table, Rule rule) {
            return rule.matches().stream()
                    .flatMap(match -> Stream.concat(
                            witnesses.passing(region, match.tests(), List.of()).requests().stream(),
                            witnesses
                                    .passing(
                                            region,
                                            Stream.concat(
                                                            match.tests().stream(),
                                                            Stream.of(RequestField.PATH
                                                                    .is(TextMatch.exact(
                                                                            match.path()
                                                                                            .value()
                                                                                            .isEmpty()
                                                                                    ? "/"
                                                                                    : match.path()
                                                                                            .value()))
                                                                    .negate()))
                                                    .toList(),
                                            List.of())
                                    .requests()
                                    .stream()))
                    .filter(request -> Optional.ofNullable(table.winner(request))
                            .filter(winner -> winner.rule().isSame(rule))
                            .isPresent());
        }

        private void bypass(Listener listener, HostTable table, Rule rule, Request request) {
            // An ACME challenge has to be answered in plain text.
            if (bypasses.containsKey(rule.route()) || request.path().startsWith("/.well-known/acme-challenge")) {
                return;
            }
            table.matching(request).stream()
                    .map(Candidate::rule)
                    .filter(loser -> upgrades(loser) && !loser.route().equals(rule.route()))
                    .findFirst()
                    .ifPresent(redirect -> bypasses.put(
                            rule.route(),
                            Finding.warning(
                                    new FieldRef(rule.route(), "spec.parentRefs"),
                                    Reason.RedirectBypassed,
                                    "%s serves %s in plain text on %s, ahead of the redirect to HTTPS in %s; set the parentRef's sectionName to the HTTPS listener"
                                            .formatted(rule.name(), request.url(), listener, redirect))));
        }

        private void follow(Request first) {
            List<Request> sent = new ArrayList<>();
            List<Rule> redirecting = new ArrayList<>();
            Request request = first;
            while (!sent.contains(request) && sent.size() < MOST_HOPS) {
                Delivery delivery = router.deliver(request)
                        .filter(each -> each.outcome() == Outcome.REDIRECT)
                        .orElse(null);
                if (delivery == null) {
                    return;
                }
                sent.add(request);
                redirecting.add(delivery.rule());
                request = delivery.redirected().orElseThrow();
            }
            int start = sent.indexOf(request);
            // A URL that grows at each hop never comes back, but its rule does. A long chain of rules is no loop.
            for (int i = start >= 0 ? start : MOST_HOPS / 2; i < sent.size(); i++) {
                Rule rule = redirecting.get(i);
                if (start >= 0) {
                    String through = sent.size() - start == 1
                            ? ""
                            : ", by way of "
                                    + sent.get(i + 1 < sent.size() ? i + 1 : start)
                                            .url();
                    loop(
                            rule,
                            "following its redirect from " + sent.get(i).url() + " comes back to that URL" + through);
                } else if (redirecting.stream().filter(rule::isSame).count() > 2) {
                    loop(
                            rule,
                            "its redirects do not end: " + first.url() + " leads to "
                                    + sent.get(1).url() + ", then "
                                    + sent.get(2).url());
                }
            }
        }

        private void loop(Rule rule, String how) {
            loops.putIfAbsent(
                    rule.route(),
                    Finding.error(
                            rule.source(),
                            Reason.RedirectLoop,
                            "in " + rule.name() + ", " + how
                                    + "; narrow its matches, or keep it off that listener with sectionName"));
        }
    }
}
