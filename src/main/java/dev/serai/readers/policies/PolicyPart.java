package dev.serai.readers.policies;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.References;
import dev.serai.model.Backend;
import dev.serai.model.Defeat;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.policy.Attaching;
import dev.serai.policy.Entry;
import dev.serai.policy.Merging;
import dev.serai.policy.Placed;
import dev.serai.policy.Policy;
import dev.serai.policy.Skip;
import dev.serai.policy.Targets;
import dev.serai.readers.core.ServicePart;
import dev.serai.readers.core.Tenancy;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A policy, a filter or an extension.
 *
 * @param consulted the services that it asks about each request
 * @param reserves for a consumer, the names of the policies that hold for it alone
 */
public record PolicyPart(Resource source, Policy policy, List<Backend> consulted, List<String> reserves)
        implements Part {
    static final Key GLOBAL = new Key("global", "");

    /** The policies whose effect on a route depends on other routes. */
    public static final Key NEIGHBOURLY = new Key("neighbourly", "");

    /** @throws MalformedException for a field of the wrong type */
    static PolicyPart of(Resource source, Json object, Policy policy) {
        Entry entry = policy.entry();
        PolicyPart part = new PolicyPart(
                source,
                policy,
                entry.reliance()
                        .consulted(
                                source.ref(), Json.of(entry.root().get(object).value())),
                entry.attaches(Attaching.Method.CONSUMER)
                        ? Stream.of(Metadata.of(object)
                                        .annotation(entry.attaching().annotation())
                                        .split(",", -1))
                                .map(String::strip)
                                .toList()
                        : List.of());
        entry.reliance()
                .follows()
                .forEach((path, kind) ->
                        path.in(entry.root().get(object)).forEach(hit -> References.ref(hit.value(), kind, "")));
        if (entry.attaches(Attaching.Method.HOST)) {
            HostPolicies.requireShape(part);
        }
        return part;
    }

    /** The consumers that name a policy of this name. */
    static Key reserving(String name) {
        return new Key("reserves", name);
    }

    static Key aimingAt(Ref object) {
        return new Key("target", object);
    }

    /** @param label one {@code key=value} that the selector asks for; empty if it asks for none */
    static Key selecting(String label) {
        return new Key("selects", label);
    }

    static Key ofPodsIn(String namespace) {
        return new Key("pods", namespace);
    }

    static Node node(Ref policy, Entry entry) {
        return new Node(
                policy,
                null,
                entry.attaching().drawn() == Attaching.Drawn.POLICY ? Node.Role.POLICY : Node.Role.OBJECT);
    }

    public Node node() {
        return node(ref(), entry());
    }

    public Entry entry() {
        return policy.entry();
    }

    @Override
    public List<Key> keys() {
        Targets targets = policy.targets();
        List<Key> keys = new ArrayList<>(1);
        targets.named().forEach(target -> keys.add(aimingAt(target.node().object())));
        targets.selections().forEach(selection -> keys.add(selecting(selection.label())));
        if (targets.workload() != null) {
            keys.add(ofPodsIn(ref().namespace()));
        }
        if (policy.spread() != Policy.Spread.LOCAL) {
            keys.add(GLOBAL);
        }
        if (entry().enforcing().skips().contains(Skip.SHARED_PATH)) {
            keys.add(NEIGHBOURLY);
        }
        if (entry().attaches(Attaching.Method.HOST)) {
            keys.addAll(HostPolicies.keys(policy));
        }
        consulted.forEach(service -> keys.add(ServicePart.consulting(service.object())));
        reserves.forEach(name -> keys.add(reserving(name)));
        return keys;
    }

    @Override
    public Optional<List<Ref>> reach(Model model) {
        Targets targets = policy.targets();
        List<Ref> routes = new ArrayList<>();
        for (Targets.Named target : targets.named()) {
            Ref object = target.node().object();
            if (GatewayApi.ROUTES.contains(object.kind())) {
                routes.add(object);
            } else if (object.kind().equals(Kind.SERVICE)) {
                model.find(Key.backend(object)).forEach(route -> routes.add(route.ref()));
            } else {
                return Optional.empty();
            }
        }
        boolean onlyNamed = entry().attaching().methods().stream().allMatch(Attaching.Method::aims)
                && targets.selections().isEmpty()
                && targets.workload() == null;
        return onlyNamed ? Optional.of(routes) : Optional.empty();
    }

    @Override
    public void link(Model model, Links links) {
        if (entry().attaches(Attaching.Method.CONSUMER)) {
            return;
        }
        links.node(node());
        new Referents(model).link(policy, consulted, links);
        if (!entry().attaching().aims()) {
            return;
        }
        Ref issuer = policy.issuer();
        if (issuer != null && model.has(issuer)) {
            links.edge(node(), Node.plain(issuer));
        } else if (issuer != null) {
            Tenancy.missing(
                    model, new FieldRef(ref(), "spec.issuerRef"), issuer, Reason.IssuerNotFound, "issuerRef", links);
        }
        Aim aim = new Aim(model, policy);
        Set<Node> pods = aim.pods();
        Set<Node> named = aim.targets(links);
        String unread = policy.targets().unread();
        if (unread.isEmpty()) {
            draw(model, pods, named, links);
        } else {
            links.finding(Finding.warning(
                    new FieldRef(ref(), "spec." + unread),
                    Reason.NotEnforced,
                    "its vendor does not read spec.%s, so it has no target; use spec.%s"
                            .formatted(unread, aim.usualField())));
        }
        if (entry().merging().sameTarget() != Merging.SameTarget.COMBINE) {
            conflicts(model, Stream.concat(pods.stream(), named.stream()).toList(), links);
        }
    }

    private void draw(Model model, Set<Node> pods, Set<Node> named, Links links) {
        Attaching.Drawn drawn = entry().attaching().drawn();
        Stream<Node> targets = switch (drawn) {
            case POLICY, OBJECT -> named.stream();
            case OBJECT_ON_GATEWAY ->
                named.stream()
                        .flatMap(target ->
                                target.isListener() ? Stream.of(target, Node.of(target.object())) : Stream.of(target));
            case OBJECT_ON_FIRST_GATEWAY -> named.stream().limit(pods.isEmpty() ? 1 : 0);
        };
        Stream.concat(pods.stream(), targets)
                .filter(target -> isDrawn(model, target.object()))
                .forEach(target -> drawOn(target, links));
    }

    void drawOn(Node target, Links links) {
        if (node().role() == Node.Role.POLICY) {
            links.edge(node(), target);
        } else {
            links.edge(target, node());
        }
    }

    private static boolean isDrawn(Model model, Ref target) {
        return target.kind().equals(Kind.SERVICE)
                ? model.part(target) instanceof ServicePart
                        && !model.find(Key.backend(target)).isEmpty()
                : Aim.TARGETABLE.contains(target.kind());
    }

    private void conflicts(Model model, List<Node> targets, Links links) {
        Set<Ref> rivals = new HashSet<>();
        for (Node target : targets) {
            for (Placed placed : Placements.of(model).on(target)) {
                Placed.Obstacle obstacle = placed.obstacle();
                if (placed.policy() == policy
                        && obstacle != null
                        && obstacle.defeat() == Defeat.CONFLICT
                        && rivals.add(obstacle.by())) {
                    String message =
                            "%s already targets %s, and comes first by age, then name; delete one of the two, or %s"
                                    .formatted(
                                            obstacle.by(),
                                            target,
                                            entry().actsOnListeners()
                                                    ? "aim one at a listener of its own with sectionName"
                                                    : "put their settings in one");
                    links.finding(Finding.error(FieldRef.of(ref()), Reason.Conflicted, message)
                            .causedBy(message, List.of(FieldRef.of(obstacle.by()))));
                }
            }
        }
    }
}
