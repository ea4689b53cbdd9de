package dev.serai.gatewayapi.matching;

import dev.serai.resource.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What is wrong with the way that one Gateway's rules share its requests. Time is linear in the matches. */
public final class RoutingFindings {
    private final GatewayRouter gateway;
    private final Shadows shadows = new Shadows();
    private final Redirects redirects;
    private final List<Finding> findings = new ArrayList<>();

    private RoutingFindings(GatewayRouter gateway) {
        this.gateway = gateway;

        this.redirects = new Redirects(gateway);
    }

    public static List<Finding> of(GatewayRouter gateway) {
        RoutingFindings found = new RoutingFindings(gateway);
        for (GatewayPort port : gateway.ports()) {
            Set<String> hostnames = gateway.hostnames(port);
            gateway.listeners().stream()
                    .filter(listener -> listener.port().equals(port))
                    .forEach(listener -> found.on(listener, hostnames));
        }
        found.findings.addAll(found.shadows.findings());
        found.findings.addAll(found.redirects.findings());
        return found.findings;
    }

    private void on(ListenerRouter listener, Set<String> taken) {
        for (KindConflict conflict : listener.conflicts()) {
            findings.add(Finding.error(
                    conflict.loser().source().ref(),
                    "Conflicted",
                    "%s also serves %s on %s, and comes first by age, then name; give HTTP and gRPC a hostname each, or use HTTPRoutes for both"
                            .formatted(conflict.winner(), HostPatterns.named(conflict.hostname()), listener)));
        }
        for (String hostname : listener.routeHostnames()) {
            String served = HostPatterns.shared(listener.hostname(), hostname).orElseThrow();
            String host = HostPatterns.example(served, taken::contains);
            MatchIndex index = listener.index(hostname);
            index.rules().forEach(this::unsupported);
            ListenerRouter owner = gateway.owner(listener.port(), host).orElseThrow();
            if (owner == listener) {
                HostRules rules = listener.rulesFor(host);
                index.rules().forEach(rule -> shadows.judge(listener, hostname, rule, rules));
                redirects.judge(listener, hostname, host, rules);
            } else {
                shadows.isolated(listener, hostname, owner);
            }
        }
    }

    private void unsupported(RouteRule rule) {
        for (RuleMatch match : rule.matches()) {
            match.fault()
                    .ifPresent(fault -> findings.add(Finding.error(
                            rule.route(),
                            "UnsupportedValue",
                            "in " + rule.name() + ", " + fault + "; correct it, as that match takes no request")));
        }
    }
}
