package dev.serai.cli.explain;

import dev.serai.model.Backend;
import dev.serai.model.Filter;
import dev.serai.model.Model;
import dev.serai.model.Rule;
import dev.serai.model.RuleHolder;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a route asks for: its hostnames, and each rule's matches, filters and backends. */
public record RouteSummary(List<String> hostnames, List<Rule> rules) {
    /**
     * @param section the name of one rule; empty for all
     * @return empty unless it is a route that can be read
     */
    public static Optional<RouteSummary> of(Model model, Ref object, String section) {
        return model.part(object) instanceof RuleHolder route
                ? Optional.of(new RouteSummary(
                        route.hostnames(),
                        route.rules().stream()
                                .filter(rule -> section.isEmpty() || rule.name().equals(section))
                                .toList()))
                : Optional.empty();
    }

    public List<String> toLines() {
        List<String> lines = new ArrayList<>(List.of(
                "  hostnames: " + (hostnames.isEmpty() ? "those of its listeners" : String.join(", ", hostnames))));
        for (Rule rule : rules) {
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

    private static Map<String, Object> rule(Rule rule) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("rule", rule.locator());
        json.put("matches", rule.shownMatches());
        json.put("filters", rule.filters().stream().map(Filter::type).toList());
        json.put("backends", rule.backends().stream().map(Backend::toJson).toList());
        return json;
    }
}
