package dev.serai.topology;

import dev.serai.policy.Assessment;
import dev.serai.policy.Attaching;
import dev.serai.policy.Denial;
import dev.serai.policy.Doubt;
import dev.serai.policy.Entry;
import dev.serai.policy.Hooks;
import dev.serai.policy.Policy;
import dev.serai.policy.Protection;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Places what Gateways, routes and Services themselves call for: inline settings, filters and annotated plugins. */
record Hooking(Inventory inventory, Placements placements, List<Finding> findings, Graph.Builder graph) {
    void link(List<PolicyOutline> policies) {
        for (PolicyOutline outline : policies) {
            Policy policy = outline.policy();
            if (policy.spread() == Policy.Spread.GLOBAL) {
                placements.add(Placements.EVERYWHERE, policy, null);
            } else if (policy.spread() == Policy.Spread.PERHAPS_GLOBAL) {
                doubt(
                        Placements.EVERYWHERE,
                        outline.entry(),
                        policy.ref(),
                        policy + " is global, but perhaps for another ingress class");
            }
            if (outline.entry().attaches(Attaching.Way.BACKEND_REF)) {
                placements.add(Node.targetable(policy.ref()), policy, null);
            }
        }
        for (Outline outline : inventory.all()) {
            if (outline instanceof Route route && route.hooks() != Hooks.NONE) {
                route(route);
            } else if (outline instanceof Service service) {
                service.hooks().annotated().forEach(name -> place(service.node(), annotated(name), new HashSet<>()));
            } else if (outline instanceof Gateway gateway) {
                gateway.hooks().inline().forEach(policy -> placements.add(gateway.node(), policy, null));
            } else if (outline instanceof Outline.Malformed broken
                    && inventory.isPolicy(broken.ref().kind())) {
                malformed(broken.ref());
            }
        }
    }

    // Its targets cannot be read, so it may stand anywhere in its namespace and replace what stands there.
    private void malformed(Ref policy) {
        Entry entry = inventory.catalogue().entry(policy.kind());
        boolean everywhere = policy.namespace().isEmpty()
                || entry.attaches(Attaching.Way.WORKLOAD)
                        && policy.namespace().equals(inventory.catalogue().rootNamespace());
        if (entry.attaching().aims()) {
            placements.remark(
                    everywhere ? Placements.EVERYWHERE : Node.namespaceOf(policy),
                    Placements.Remark.of(
                            entry,
                            new Doubt(
                                    policy,
                                    policy + " is malformed, and may apply here",
                                    Assessment.concerns(entry),
                                    entry.understood())));
        }
    }

    private void route(Route route) {
        Hooks hooks = route.hooks();
        hooks.annotated().forEach(name -> place(route.node(), annotated(name), new HashSet<>()));
        for (int i = 0; i < route.sections().size(); i++) {
            Node rule = route.sections().get(i);
            Hooks.OfRule own = hooks.rule(i);
            own.inline().forEach(policy -> placements.add(rule, policy, null));
            own.unjudged()
                    .forEach(filter -> doubt(
                            rule, null, route.ref(), route.ref() + " has " + filter + ", which is not understood"));
            for (Ref filter : own.filters()) {
                Entry entry = inventory.catalogue().find(filter.kind());
                if (entry == null || !entry.attaches(Attaching.Way.FILTER)) {
                    doubt(
                            rule,
                            null,
                            filter,
                            filter + " is not understood: " + filter.kind() + " is not in the catalogue as a filter");
                } else {
                    place(rule, filter, new HashSet<>());
                }
            }
        }
    }

    private Ref annotated(Ref name) {
        Kind fallback = inventory.catalogue().entry(name.kind()).attaching().fallback();
        Ref other = fallback == null ? name : new Ref(fallback, "", name.name());
        return inventory.lacks(name) && !inventory.lacks(other) ? other : name;
    }

    /** Depth first, without recursion, as a chain may be long or lead back to itself. */
    private void place(Node node, Ref first, Set<Ref> seen) {
        Deque<Ref> open = new ArrayDeque<>(List.of(first));
        while (!open.isEmpty()) {
            Ref filter = open.pop();
            Entry entry = inventory.catalogue().entry(filter.kind());
            if (!seen.add(filter)) {
                continue;
            }
            if (!filter.namespace().equals(first.namespace())) {
                mayEndRule(
                        node,
                        entry,
                        filter,
                        filter + " is in another namespace, which its controller refuses by default");
            } else if (inventory.get(filter) instanceof PolicyOutline found) {
                placements.add(node, found.policy(), null);
                draw(node, found);
                open.addAll(found.policy().includes());
            } else if (inventory.lacks(filter)) {
                missing(node, entry, filter);
            } else {
                doubt(node, entry, filter, filter + " cannot be read");
            }
        }
    }

    // A Service is a node only while a route refers to it.
    private void draw(Node node, PolicyOutline filter) {
        if (node.object().kind().equals(Kinds.SERVICE)) {
            return;
        }
        if (filter.node().role() == Node.Role.POLICY) {
            graph.link(filter.node(), node);
        } else {
            graph.link(node, filter.node());
        }
    }

    private void missing(Node node, Entry entry, Ref filter) {
        String absent = filter + " was not found";
        if (!node.object().kind().equals(Kinds.SERVICE)) {
            findings.add(Finding.warning(node.object(), "FilterNotFound", absent + "; create it, or correct its name"));
        }
        switch (entry.enforcing().onInvalid()) {
            case OPEN ->
                placements.remark(
                        node,
                        new Placements.Remark(entry, null, null, absent + ", and the gateway goes on without it"));
            case CLOSED ->
                placements.remark(
                        node,
                        new Placements.Remark(
                                entry,
                                new Doubt(filter, absent, Assessment.concerns(entry), false),
                                Denial.broken(absent),
                                ""));
            case UNKNOWN -> mayEndRule(node, entry, filter, absent);
        }
    }

    private void mayEndRule(Node node, Entry entry, Ref filter, String fault) {
        String why = fault + ", so the rule may not be served, and a broader one may take its requests";
        placements.remark(node, Placements.Remark.of(entry, new Doubt(filter, why, Protection.OF_REQUESTS, true)));
    }

    private void doubt(Node node, @Nullable Entry entry, Ref culprit, String why) {
        Set<Protection> about = entry == null ? Protection.ALL : Assessment.concerns(entry);
        placements.remark(node, Placements.Remark.of(entry, new Doubt(culprit, why, about, false)));
    }
}
