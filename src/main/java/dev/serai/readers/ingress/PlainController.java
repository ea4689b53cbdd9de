package dev.serai.readers.ingress;

import dev.serai.model.Guards;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.model.TextMatch;
import dev.serai.policy.AnnotationEntry;
import dev.serai.readers.core.OwnGuards;
import dev.serai.readers.core.RuleDraft;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Any controller that Serai does not know. It follows the Kubernetes API, and each annotation may be a guard. */
public record PlainController() implements IngressController {
    private static final Pattern PLAIN_PATH = Pattern.compile("[\\w/.~%-]*");

    @Override
    public String profile() {
        return "ingress";
    }

    @Override
    public boolean isController(String controller) {
        return true;
    }

    @Override
    public boolean isUsualName(String className) {
        return true;
    }

    @Override
    public List<Route> routes(IngressGateway gateway, IngressPart ingress) {
        Model model = gateway.model();
        Annotations annotations = annotations(gateway, ingress);
        List<Route> routes = new ArrayList<>(2);
        for (String host : ingress.hosts()) {
            List<Rule> rules = Stream.concat(ingress.pathsOf(host), Stream.ofNullable(ingress.fallback()))
                    .map(path -> rule(model, path, annotations).oneLabelOf(host))
                    .toList();
            for (Listener listener : gateway.listeners()) {
                Guards guards = annotations.guards(listener, gateway.caveats());
                routes.add(new Route(
                        ingress.ref(),
                        listener,
                        List.of(host),
                        true,
                        rules,
                        "",
                        (same, rule) -> OwnGuards.legs(model, rule, guards),
                        !ingress.tls()));
            }
        }
        return routes;
    }

    private static Rule rule(Model model, IngressPath path, Annotations annotations) {
        RuleDraft rule = path.draft(model);
        annotations.origins().forEach(rule::because);
        if (path.type() == IngressPath.Type.IMPLEMENTATION_SPECIFIC
                && !PLAIN_PATH.matcher(path.text()).matches()) {
            Matcher start = PLAIN_PATH.matcher(path.text());
            rule.matching(
                            TextMatch.starts(start.lookingAt() ? start.group() : ""),
                            path.text().length())
                    .unmodelled(
                            path.written().source(),
                            "only its controller knows what the path " + Text.quote(path.text()) + " matches");
        }
        return rule.rule();
    }

    private static Annotations annotations(IngressGateway gateway, IngressPart ingress) {
        TextMap own = ingress.annotations();
        List<AnnotationEntry> entries = gateway.annotations();
        Annotations annotations = new Annotations(
                own,
                entries.stream()
                        .flatMap(entry -> Annotations.Use.of(entry, entry.names(), own).stream())
                        .toList());
        own.values().keySet().stream()
                .sorted()
                .filter(name -> entries.stream().noneMatch(entry -> entry.covers(name)))
                .forEach(name -> annotations.cloud(
                        own, name, Protection.ALL, false, "say in a catalogue file what the annotation does"));
        gateway.part()
                .filter(IngressReader.ClassPart::parameters)
                .ifPresent(part -> annotations.cloud(
                        new TextMap(new FieldRef(part.ref(), "spec"), Map.of()),
                        "parameters",
                        Protection.OF_REQUESTS,
                        false,
                        "read what the parameters guard"));
        return annotations;
    }
}
