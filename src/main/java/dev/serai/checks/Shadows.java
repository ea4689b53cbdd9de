package dev.serai.checks;

import dev.serai.model.Hostnames;
import dev.serai.model.Key;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Port;
import dev.serai.model.Profile;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.model.RuleHolder;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.traffic.Candidate;
import dev.serai.traffic.HostTable;
import dev.serai.traffic.Ranking;
import dev.serai.traffic.RouteGroup;
import dev.serai.traffic.Router;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the matches that cannot be used, and the rules that no request can reach on some listener and hostname. */
final class Shadows implements Check {
    private record Place(Port port, String hostname, Node rule) {}

    /** @param byHostname whether only routes with a more specific hostname keep requests from it */
    private record Shadow(Finding finding, boolean byHostname, long listenersLeft) {}

    @Override
    public void run(Configuration configuration, Consumer<Finding> findings) {
        Model model = configuration.model();
        model.find(Key.ROUTES, RuleHolder.class)
                .forEach(route -> route.rules()
                        .forEach(rule -> rule.matches()
                                .forEach(match -> match.fault()
                                        .filter(any -> !model.routes(route).isEmpty())
                                        .ifPresent(fault -> findings.accept(Finding.error(
                                                rule.source().child("matches"),
                                                Reason.UnsupportedValue,
                                                "in " + rule.name() + ", " + fault
                                                        + "; correct it, as that match takes no request"))))));
        for (Router router : Router.allOf(model)) {
            Map<Place, Shadow> shadows = new LinkedHashMap<>();
            Set<List<Object>> sound = new HashSet<>();
            router.gateway()
                    .listeners()
                    .forEach(listener -> router.groups(listener)
                            .forEach(group -> judge(model, router, group, shadows, sound, findings)));
            // One for each rule. A fallback that another listener of the port reaches is meant to give way here.
            Set<Node> told = new HashSet<>();
            shadows.forEach((place, shadow) -> {
                if ((!shadow.byHostname || shadow.listenersLeft == 0) && told.add(place.rule)) {
                    findings.accept(shadow.finding);
                }
            });
        }
    }

    /** @param sound the tables in which no rule is shadowed, so that many listeners with the same routes cost as one */
    private static void judge(
            Model model,
            Router router,
            RouteGroup group,
            Map<Place, Shadow> shadows,
            Set<List<Object>> sound,
            Consumer<Finding> findings) {
        Listener listener = group.listener();
        HostTable table = router.table(
                        listener.port(),
                        router.region(listener.port(), group.servedHostname()).example())
                .orElseThrow();
        RouteGroup tried = table.groups().stream()
                .filter(each -> each.listener() == listener && each.hostname().equals(group.hostname()))
                .findFirst()
                .orElse(null);
        if (tried == null) {
            isolated(model, group, table.entry(), findings);
        } else if (table.groups().size() > 1
                || tried.routes().size() > 1
                || tried.routes().get(0).rules().size() > 1) {
            List<Object> alike = List.of(
                    listener.hostname(),
                    listener.isHttp(),
                    tried.hostname(),
                    tried.routes().stream().map(Route::object).toList());
            if (table.groups().size() == 1 && sound.contains(alike)) {
                return;
            }
            Map<Rule, List<Candidate>> byRule = new IdentityHashMap<>();
            tried.candidates()
                    .forEach(candidate -> byRule.computeIfAbsent(candidate.rule(), rule -> new ArrayList<>(1))
                            .add(candidate));
            boolean shadowed = false;
            for (Route route : tried.routes()) {
                for (Rule rule : route.rules()) {
                    shadowed |= judge(model, table, byRule.getOrDefault(rule, List.of()), shadows);
                }
            }
            if (!shadowed && table.groups().size() == 1) {
                sound.add(alike);
            }
        }
    }

    /** Whether the rule of these matches is shadowed. */
    private static boolean judge(Model model, HostTable table, List<Candidate> matches, Map<Place, Shadow> shadows) {
        if (matches.isEmpty()
                || matches.stream().anyMatch(match -> table.shadowing(match).isEmpty())) {
            return false;
        }
        Candidate own = Collections.min(
                matches, Comparator.comparingInt(match -> match.rule().matches().indexOf(match.written())));
        Candidate winner = table.shadowing(own).orElseThrow();
        Rule rule = own.rule();
        Listener listener = own.route().listener();
        boolean byHostname = matches.stream()
                .noneMatch(
                        match -> table.shadowing(match).orElseThrow().hostname().equals(own.hostname()));
        shadows.compute(new Place(listener.port(), own.hostname(), rule.node()), (place, earlier) -> {
            if (earlier != null && (!earlier.byHostname || byHostname)) {
                return new Shadow(earlier.finding, earlier.byHostname, earlier.listenersLeft - 1);
            }
            String message = "no request for %s on %s reaches %s: %s takes %s, because %s; %s"
                    .formatted(
                            Hostnames.named(Hostnames.narrower(listener.hostname(), own.hostname())),
                            listener,
                            rule.name(),
                            winner.rule(),
                            rule.http() ? own.written() : "every connection",
                            Ranking.of(table.profile()).because(winner, own),
                            byHostname && table.profile().hosts() == Profile.Hosts.ALL
                                    ? "give this route that hostname too"
                                    : "change the matches or hostnames of one, or delete one");
            long listeners = model.routes(rule.route()).stream()
                    .filter(route -> route.isServed()
                            && route.listener().gateway().equals(listener.gateway())
                            && route.listener().port().equals(place.port)
                            && route.hostnames().contains(place.hostname))
                    .count();
            return new Shadow(
                    Finding.warning(rule.source(), Reason.RuleShadowed, message)
                            .causedBy(message, List.of(winner.rule().source())),
                    byHostname,
                    listeners - 1);
        });
        return true;
    }

    /** The routes with this hostname get none of its requests on their listener, since another owns it. */
    private static void isolated(Model model, RouteGroup group, Listener owner, Consumer<Finding> findings) {
        for (Route route : group.routes()) {
            if (owner != group.listener()
                    && model.routes(route.object()).stream()
                            .noneMatch(other -> other.listener() == owner && other.isServed())) {
                findings.accept(Finding.warning(
                        FieldRef.of(route.object()),
                        Reason.RuleShadowed,
                        "no request for %s reaches it on %s: %s takes them all, because its hostname %s is more specific; attach the route to that listener"
                                .formatted(group.hostname(), group.listener(), owner, owner.hostname())));
            }
        }
    }
}
