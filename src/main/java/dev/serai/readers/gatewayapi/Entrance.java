package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.model.Hostnames;
import dev.serai.model.Key;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.Port;
import dev.serai.model.Profile;
import dev.serai.model.Scheme;
import dev.serai.model.Verdict;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Enforcing;
import dev.serai.policy.Entry;
import dev.serai.policy.Policy;
import dev.serai.policy.Remark;
import dev.serai.policy.Rulebook;
import dev.serai.policy.Site;
import dev.serai.policy.Skip;
import dev.serai.readers.gatewayapi.MergedListeners.Owned;
import dev.serai.readers.policies.PolicyGuards;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.readers.policies.PolicyStack;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One listener of one model, with the policies that stand on it and above it. Thread-safe. */
final class Entrance {
    private final Model model;
    private final Node node;
    private final @Nullable ListenerOwner owner;
    private final @Nullable ListenerSpec spec;
    private final @Nullable GatewayPart gateway;
    private final Listener listener;
    private final Map<Kind, PolicyGuards.Above> within = new ConcurrentHashMap<>();
    private final Map<Kind, PolicyGuards.Above> wider = new ConcurrentHashMap<>();

    /** @param spec null if the listener is not known; it is then taken to be HTTPS on 443 */
    private Entrance(Model model, Node node, @Nullable ListenerSpec spec, String hostname) {
        this.model = model;
        this.node = node;
        this.spec = spec;
        this.owner = model.part(node.object()) instanceof ListenerOwner found ? found : null;
        Ref ref = owner == null ? node.object() : owner.gateway();
        this.gateway = model.part(ref) instanceof GatewayPart found ? found : null;
        List<Node> nodes = new ArrayList<>(4);
        if (gateway != null) {
            Optional.of(gateway.gatewayClass()).filter(model::has).map(Node::of).ifPresent(nodes::add);
            nodes.add(Node.of(ref));
        }
        if (owner instanceof ListenerSetPart) {
            nodes.add(Node.of(node.object()));
        }
        nodes.add(node);
        this.listener = new Listener(
                ref,
                List.copyOf(nodes),
                spec == null ? "HTTPS" : spec.protocol(),
                spec == null
                        ? new Port(Scheme.HTTPS, 443)
                        : new Port(Scheme.of(spec.protocol()).orElse(Scheme.TCP), spec.port()),
                hostname,
                new FieldRef(node.object(), spec == null ? "" : spec.field()),
                () -> above(
                                spec == null || spec.carries().isEmpty()
                                        ? GatewayApi.HTTP_ROUTE
                                        : spec.carries().get(0),
                                false)
                        .over(new PolicyStack(model)));
    }

    static Entrance of(Model model, Owned owned) {
        return model.memo(
                owned.owner().field(owned.spec()),
                () -> new Entrance(
                        model, owned.node(), owned.spec(), owned.spec().hostname()));
    }

    /** The same listener, as if it took every host. */
    static Entrance forAnyHost(Model model, Owned owned) {
        return model.memo(new Key("any host", owned.node()), () -> new Entrance(model, owned.node(), owned.spec(), ""));
    }

    static Entrance absent(Model model, Ref parent, String section) {
        Node node = Node.of(parent, section);
        return model.memo(new Key("absent", node), () -> new Entrance(model, node, null, ""));
    }

    Listener listener() {
        return listener;
    }

    Profile profile() {
        return new Gateways(model).profile(gateway);
    }

    /** Why it serves no route; empty if it may. */
    String rejection() {
        if (owner == null || spec == null || gateway == null) {
            return "";
        }
        if (Scheme.of(spec.protocol()).isEmpty()) {
            return listener + " has a protocol that Serai does not know";
        }
        Gateways gateways = new Gateways(model);
        return gateways.listeners(gateway)
                .lost(node)
                .filter(conflict -> !gateways.wasLost(conflict.loser()))
                .map(String::valueOf)
                .orElse("");
    }

    /** @param hostnames as the route writes them */
    PolicyGuards.Above above(Kind route, List<String> hostnames) {
        String own = spec == null ? "" : spec.hostname();
        return above(
                route,
                !hostnames.isEmpty()
                        && hostnames.stream()
                                .noneMatch(host -> Hostnames.covers(own, host)
                                        || Placeholder.isIn(host)
                                        || Placeholder.isIn(own)));
    }

    private PolicyGuards.Above above(Kind carried, boolean widerHostname) {
        Map<Kind, PolicyGuards.Above> known = widerHostname ? wider : within;
        PolicyGuards.Above above = known.get(carried);
        if (above == null) {
            above = gather(carried, widerHostname);
            known.put(carried, above);
        }
        return above;
    }

    private PolicyGuards.Above gather(Kind carried, boolean widerHostname) {
        Ref ref = listener.gateway();
        String controller = gateway == null ? "" : gateway.controller(model);
        PolicyStack stack = new PolicyStack(model).everywhere(controller).namespaceOf(ref);
        if (!ref.namespace().equals(node.object().namespace())) {
            stack.namespaceOf(node.object());
        }
        if (gateway == null) {
            stack.aimedAt(Node.of(ref))
                    .remark(Remark.doubt(
                            null, ref, ref + " was not found, and may have policies and settings of its own"));
        }
        for (Node step : listener.nodes()) {
            stack.aimedAt(step);
            if (gateway != null && gateway.inline() != null && step.equals(Node.of(ref))) {
                stack.inline(step, gateway.inline());
            }
        }
        options().ifPresent(policy -> stack.inline(node, policy));
        List<Entry> entries =
                stack.placed().stream().map(placed -> placed.policy().entry()).toList();
        // Only what some policy asks about goes in, so that more listeners share their guards.
        Site site = new Site(
                ref,
                node.object(),
                controller,
                spec == null ? "" : spec.protocol(),
                spec != null
                                && entries.stream()
                                        .anyMatch(entry ->
                                                entry.merging().levels().readsPort())
                        ? spec.port()
                        : 0,
                carried,
                widerHostname,
                entries.stream().anyMatch(entry -> entry.enforcing().skips().contains(Skip.SHARED_PORT))
                        ? portSharers()
                        : Set.of(),
                unmet(entries),
                gateway == null ? Set.of() : gateway.annotations());
        return PolicyGuards.Above.of(
                model,
                site,
                stack,
                entries.stream().anyMatch(entry -> entry.meaning().judgedByJob()) ? mutualTls() : null);
    }

    /** Its TLS options as a policy, if the catalogue knows one of them. */
    private Optional<Policy> options() {
        if (spec == null || owner == null) {
            return Optional.empty();
        }
        Json options = spec.options();
        ListenerOwner holder = owner;
        return Optional.ofNullable(PolicyReader.catalogue(model).find(Catalogue.LISTENER))
                .filter(entry -> Stream.concat(
                                entry.readPaths().stream(), entry.meaning().supersedes().keySet().stream())
                        .anyMatch(path -> path.isSetIn(options)))
                .map(entry -> Policy.inline(entry, holder.source().json(), options));
    }

    private Set<Ref> portSharers() {
        if (gateway == null || spec == null) {
            return Set.of();
        }
        MergedListeners all = new Gateways(model).listeners(gateway);
        return Stream.concat(all.distinct().stream(), all.conflicts().stream().map(MergedListeners.Conflict::loser))
                .filter(other -> other.spec() != spec && other.spec().port() == spec.port())
                .map(other -> other.owner().ref())
                .collect(Collectors.toSet());
    }

    private Set<Enforcing.Requirement> unmet(List<Entry> entries) {
        Set<Enforcing.Requirement> asked = EnumSet.of(Enforcing.Requirement.TERMINATES_TLS);
        entries.forEach(entry -> asked.addAll(entry.enforcing().requires()));
        asked.removeIf(requirement -> spec == null || meets(spec, requirement));
        return asked;
    }

    private boolean meets(ListenerSpec own, Enforcing.Requirement requirement) {
        return switch (requirement) {
            case HOSTNAME -> !own.hostname().isEmpty();
            case ROUTE ->
                RoutePart.naming(model, node.object())
                        .flatMap(part -> model.routes(part).stream())
                        .anyMatch(route -> route.listener().node().equals(node));
            case ADDRESS -> gateway == null || !gateway.unaddressed();
            case TERMINATES_TLS -> own.terminatesTls();
            case LOCAL_SECRETS ->
                !own.terminatesTls()
                        || !own.certificates().isEmpty()
                                && own.certificates().stream()
                                        .allMatch(secret -> secret.kind().equals(Kind.SECRET)
                                                && secret.namespace()
                                                        .equals(node.object().namespace()));
        };
    }

    /** Null if the rulebook has no judge of it, or the judge lacks something. */
    private @Nullable Verdict mutualTls() {
        Rulebook rulebook = model.reader(PolicyReader.class).rulebook();
        Rulebook.MutualTlsJudge judge = rulebook.mutualTls();
        if (judge == null || owner != gateway || model.unreadable().contains(GatewayApi.REFERENCE_GRANT)) {
            return null;
        }
        Map<Ref, Map<String, Verdict>> verdicts = model.memo(judge, () -> {
            Stream<Part> policies = rulebook.catalogue().entries().stream()
                    .filter(entry -> entry.meaning().judgedByJob())
                    .flatMap(entry -> model.all(entry.kind()).stream());
            Stream<Part> others = Stream.concat(
                    model.all(GatewayApi.GATEWAY, GatewayPart.class), model.all(GatewayApi.REFERENCE_GRANT).stream());
            return judge.judge(Snapshot.of(
                    Stream.concat(policies, others).map(Part::source).toList(), Set.of()));
        });
        return verdicts.getOrDefault(listener.gateway(), Map.of()).getOrDefault(listener.name(), Verdict.OFF);
    }
}
