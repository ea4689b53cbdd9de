package dev.serai.readers.gatewayapi;

import dev.serai.model.Backend;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Rule;
import dev.serai.model.Way;
import dev.serai.policy.Remark;
import dev.serai.readers.core.Backends;
import dev.serai.readers.policies.PolicyGuards;
import dev.serai.readers.policies.PolicyPart;
import dev.serai.readers.policies.PolicyStack;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Joins the rules of one route to their backends, and to the policies below the listener. Thread-safe. */
final class RouteLegs {
    private static final Links SILENT = new Links() {};

    private final Model model;
    private final RoutePart route;
    private final AtomicReferenceArray<List<Below>> below;

    /** What a leg has on every listener. */
    private record Below(@Nullable Backend backend, Backends.Fault fault, PolicyStack stack) {}

    RouteLegs(Model model, RoutePart route) {
        this.model = model;
        this.route = route;
        this.below = new AtomicReferenceArray<>(route.rules().size());
    }

    /** The route's rules, each narrowed by the cookies of its first filter that asks for any. */
    List<Rule> rules() {
        return route.calls().stream().allMatch(calls -> calls.filters().isEmpty())
                ? route.rules()
                : route.rules().stream().map(this::narrowed).toList();
    }

    private Rule narrowed(Rule rule) {

        for (Ref filter : route.calls().get(rule.place()).filters().keySet()) {
            List<Json> narrowings = model.part(filter) instanceof PolicyPart part
                    ? part.policy().narrowings()
                    : List.of();
            if (!narrowings.isEmpty()) {
                return rule.withMatches(rule.matches().stream()
                        .flatMap(match -> narrowings.stream().map(narrowing -> Matches.narrowed(match, narrowing)))
                        .toList());
            }
        }
        return rule;
    }

    List<Way.Leg> under(PolicyGuards.Above above, Rule rule) {
        List<Below> known = below.get(rule.place());
        if (known == null) {
            known = gather(rule);
            below.set(rule.place(), known);
        }
        List<Way.Leg> legs = new ArrayList<>(known.size());
        for (Below each : known) {
            legs.add(new Way.Leg(each.backend, each.fault.why(), each.fault.excused(), above.over(each.stack)));
        }
        return legs;
    }

    private List<Below> gather(Rule rule) {
        Node node = Node.of(route.ref());
        PolicyStack stack = new PolicyStack(model).namespaceOf(route.ref()).aimedAt(node);
        annotations(stack, SILENT);
        filters(stack.aimedAt(rule.node()), rule, SILENT);
        return rule.backends().isEmpty()
                ? List.of(new Below(null, Backends.Fault.NONE, stack))
                : rule.backends().stream()
                        .map(backend -> new Below(
                                backend,
                                Backends.fault(model, route.ref(), backend, true),
                                stack.copy().backend(backend)))
                        .toList();
    }

    /** Tells of the edges to the filters and plugins that it names, and of those that are missing. */
    void link(Links links) {
        PolicyStack unused = new PolicyStack(model);
        annotations(unused, links);
        route.rules().forEach(rule -> filters(unused, rule, links));
    }

    private void annotations(PolicyStack stack, Links links) {
        for (Ref name : route.annotated()) {
            stack.called(
                    Node.of(route.ref()),
                    stack.annotated(name),
                    new FieldRef(route.ref(), "metadata.annotations"),
                    links);
        }
    }

    private void filters(PolicyStack stack, Rule rule, Links links) {
        RuleReader.Calls calls = route.calls().get(rule.place());
        Ref ref = route.ref();
        if (calls != RuleReader.Calls.NONE) {
            calls.inline().forEach(policy -> stack.inline(rule.node(), policy));
            calls.unjudged()
                    .forEach(filter -> stack.remark(
                            Remark.doubt(null, ref, ref + " has " + filter + ", which is not understood")));
            calls.filters()
                    .forEach((filter, field) -> stack.filter(rule.node(), filter, new FieldRef(ref, field), links));
        }
    }
}
