package dev.serai.cli.explain;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.matching.BackendRef;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.gatewayapi.matching.RuleFilter;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import dev.serai.topology.Topology;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a route asks for: its hostnames, and each rule's matches, filters and backends. Internal. */
public record RouteSummary(List<String> hostnames, List<RouteRule> rules) {
    /**
     * @param section the name of one rule; empty for all
     * @return empty unless it is a route that can be read
     */
    public static Optional<RouteSummary> of(Topology topology, Ref object, String section) {
        return topology.object(object)
                .filter(found -> GatewayApi.ROUTES.contains(object.kind())
                        && !topology.malformed().containsKey(object))
                .map(Resource::json)
                .map(route -> new RouteSummary(
                        route.get("spec", "hostnames").texts(),
                        RouteRule.allOf(object, route).stream()
                                .filter(rule -> section.isEmpty() || rule.name().equals(section))
                                .toList()));
    }

    public List<String> toLines() {
        List<String> lines = new ArrayList<>(List.of(
                "  hostnames: " + (hostnames.isEmpty() ? "those of its listeners" : String.join(", ", hostnames))));
        for (RouteRule rule : rules) {
            lines.add("  #" + rule.name());
            rule.shownMatches().forEach(match -> lines.add("    match    " + match));
            rule.filters().forEach(filter -> lines.add("    filter   " + filter));
            rule.backends()
                    .forEach(backend -> lines.add("    backend  " + backend
                            + (rule.backends().size() > 1 ? ", weight " + backend.weight() : "")));
        }
        return lines.stream().map(Text::line).toList();
    }

    /** Maps and lists, ready to be written as JSON. */
    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("hostnames", hostnames);
        json.put("rules", rules.stream().map(RouteSummary::rule).toList());
        return json;
    }

    private static Map<String, Object> rule(RouteRule rule) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("rule", rule.locator());
        json.put("matches", rule.shownMatches());
        json.put("filters", rule.filters().stream().map(RuleFilter::type).toList());
        json.put("backends", rule.backends().stream().map(BackendRef::toJson).toList());
        return json;
    }
}
