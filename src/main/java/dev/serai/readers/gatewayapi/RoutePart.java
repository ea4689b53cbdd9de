package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.policy.Catalogue;
import dev.serai.readers.core.Backends;
import dev.serai.readers.core.Numbers;
import dev.serai.readers.core.RouteTarget;
import dev.serai.readers.core.ServicePart;
import dev.serai.readers.core.Target;
import dev.serai.readers.policies.PolicyPart;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Seniority;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A route of any kind.
 *
 * @param parents all that it names, in order
 * @param annotated the policies that its annotations name
 * @param calls for each rule
 */
public record RoutePart(
        Resource source,
        Map<String, String> labels,
        Seniority seniority,
        List<String> hostnames,
        List<ParentRef> parents,
        boolean usesDefaultGateways,
        List<Rule> rules,
        List<Ref> annotated,
        List<RuleReader.Calls> calls,
        List<Finding> unknown)
        implements RouteTarget {
    static final Key WITH_PLACEHOLDER = new Key("placeholder hostname", "");

    static RoutePart of(Resource source, Json object, Catalogue catalogue) {
        Ref ref = source.ref();
        Json spec = object.get("spec");
        Numbers numbers = new Numbers(ref);
        RuleReader rules = new RuleReader(ref, object, catalogue, numbers);
        List<ParentRef> parents = new ArrayList<>(1);
        spec.get("parentRefs")
                .items()
                .forEach(parent ->
                        parents.add(ParentRef.of(parent, ref.namespace(), numbers.of(parent.get("port"), 0))));
        return new RoutePart(
                source,
                Target.labelsOf(object),
                rules.seniority,
                List.copyOf(spec.get("hostnames").texts()),
                List.copyOf(parents),
                spec.get("useDefaultGateways").text().equals("All"),
                List.copyOf(rules.rules),
                ServicePart.annotated(catalogue, ref, object),
                List.copyOf(rules.calls),
                numbers.unknown());
    }

    /** The routes that have a parentRef to an object. */
    static Stream<RoutePart> naming(Model model, Ref parent) {
        return model.listed(ParentRef.class)
                .filter(named -> named.parent().equals(parent))
                .flatMap(named -> model.find(Key.listed(named), RoutePart.class));
    }

    @Override
    public boolean names(String section) {
        return !section.startsWith("rule-")
                || source.json().get("spec", "rules").items().stream()
                        .anyMatch(rule -> rule.get("name").text().equals(section));
    }

    @Override
    public List<Key> keys() {
        List<Key> keys = RouteTarget.super.keys();
        for (ParentRef parent : parents) {
            if (parent.isFollowed()) {
                keys.add(Key.listed(parent));
            }
        }
        for (String hostname : hostnames) {
            if (Placeholder.isIn(hostname)) {
                keys.add(WITH_PLACEHOLDER);
            }
        }
        return keys;
    }

    @Override
    public List<Route> routes(Model model) {
        RouteLegs legs = new RouteLegs(model, this);
        List<Rule> narrowed = legs.rules();
        List<Route> routes = new ArrayList<>(1);
        for (Attachments.Seat seat : new Attachments(model, this).seats()) {
            Entrance entrance = seat.entrance();
            String rejection = entrance.rejection();
            routes.add(new Route(
                    ref(),
                    entrance.listener(),
                    seat.hostnames(),
                    seat.pinned(),
                    narrowed,
                    rejection.isEmpty()
                            ? KindConflicts.lost(model, entrance, ref())
                                    .map(KindConflicts.Conflict::rejection)
                                    .orElse("")
                            : rejection,
                    (listener, rule) -> legs.under(entrance.above(ref().kind(), hostnames), rule),
                    false));
        }
        return routes;
    }

    @Override
    public Optional<List<Ref>> reach(Model model) {
        return KindConflicts.arePossible(model)
                        || !model.find(PolicyPart.NEIGHBOURLY).isEmpty()
                ? Optional.empty()
                : Optional.of(List.of(ref()));
    }

    @Override
    public void link(Model model, Links links) {
        Node node = Node.of(ref());
        links.node(node);
        unknown.forEach(links::finding);
        new Attachments(model, this).link(links);
        new RouteLegs(model, this).link(links);
        for (Rule rule : rules) {
            Node ruleNode = rule.node();
            links.edge(node, ruleNode);
            rule.backends().forEach(backend -> Backends.link(model, ref(), ruleNode, backend, true, links));
            rule.mirrors().forEach(mirror -> Backends.link(model, ref(), null, mirror, true, links));
            calls.get(rule.place())
                    .consulted()
                    .forEach(service -> Backends.link(model, ref(), null, service, true, links));
        }
    }

    @Override
    public boolean asksFor(Listener listener) {
        return parents.stream()
                .anyMatch(parent -> parent.parent().equals(listener.node().object())
                        && parent.selects(listener.name(), listener.port().number()));
    }

    @Override
    public List<String> unfollowed() {
        List<String> notes = new ArrayList<>(0);
        for (ParentRef parent : parents) {
            if (!parent.isFollowed()) {
                notes.add("%s names %s as a parent, and Serai follows only Gateways and ListenerSets of %s"
                        .formatted(ref(), parent.parent(), GatewayApi.GROUP));
            }
        }
        if (usesDefaultGateways) {
            notes.add(ref() + " sets useDefaultGateways, and Serai does not follow it to the default Gateways");
        }
        return notes;
    }

    /** Whether some listener of a parent admits it. */
    public boolean isAdmittedBy(Model model, ParentRef parent) {
        return parents.stream().anyMatch(declared -> declared.parent().equals(parent.parent()))
                && new Attachments(model, this).attach(parent) instanceof Attachment.Admitted;
    }
}
