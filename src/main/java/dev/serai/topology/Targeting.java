package dev.serai.topology;

import dev.serai.gatewayapi.Grants;
import dev.serai.policy.Assessment;
import dev.serai.policy.Attaching;
import dev.serai.policy.Defeat;
import dev.serai.policy.Doubt;
import dev.serai.policy.Placed;
import dev.serai.policy.Policy;
import dev.serai.policy.Skip;
import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Places each policy on what it aims at, and links the two. */
final class Targeting {
    private final Inventory inventory;
    private final Set<Ref> backends;
    private final List<Finding> findings;
    private final Graph.Builder graph;
    private final TargetLookup lookup;
    private final SharedPaths sharedPaths;
    private final Placements placements = new Placements();
    private final Map<String, List<Gateway>> gateways;

    /** @param backends the Services that are nodes */
    Targeting(Inventory inventory, Grants grants, Set<Ref> backends, List<Finding> findings, Graph.Builder graph) {
        this.inventory = inventory;
        this.backends = backends;
        this.findings = findings;
        this.graph = graph;
        this.lookup = new TargetLookup(inventory, grants, findings);
        this.sharedPaths = new SharedPaths(inventory);
        this.gateways = inventory.all(Gateway.class).stream()
                .collect(
                        Collectors.groupingBy(gateway -> gateway.ref().namespace(), TreeMap::new, Collectors.toList()));
    }

    Placements link() {
        List<PolicyOutline> policies = new ArrayList<>(inventory.all(PolicyOutline.class));
        policies.sort(Comparator.comparing(outline -> outline.policy().seniority()));
        for (PolicyOutline outline : policies) {
            graph.add(outline.node());
            if (outline.entry().attaching().aims()) {
                aim(outline);
            }
        }
        new Hooking(inventory, placements, findings, graph).link(policies);
        return placements;
    }

    private void aim(PolicyOutline outline) {
        Policy policy = outline.policy();
        Placed.Obstacle obstacle = issuer(outline);
        Set<Node> workloads = workloads(policy);
        Set<Node> named = lookup.targetsOf(policy);
        String unread = policy.targets().unread();
        if (unread.isEmpty()) {
            draw(outline, workloads, named);
        } else {
            findings.add(Finding.warning(
                    policy.ref(),
                    Ineffective.NOT_ENFORCED,
                    "its vendor does not read spec.%s, so it has no target; use spec.%s"
                            .formatted(
                                    unread,
                                    outline.entry().attaches(Attaching.Way.TARGET_REFS) ? "targetRefs" : "targetRef")));
        }
        if (obstacle == null && outline.entry().enforcing().skips().contains(Skip.SHARED_PATH)) {
            obstacle = sharedPaths
                    .outsider(named)
                    .map(route -> new Placed.Obstacle(Defeat.SHARED_PATH, route))
                    .orElse(null);
        }
        Set<Policy> rivals = new HashSet<>();
        for (Node target :
                Stream.concat(workloads.stream(), named.stream()).distinct().toList()) {
            Policy rival = placements.rivalOf(policy, target).orElse(null);
            placements.add(
                    target, policy, rival == null ? obstacle : new Placed.Obstacle(Defeat.CONFLICT, rival.ref()));
            if (rival != null && rivals.add(rival)) {
                conflict(policy, target, rival);
            }
        }
    }

    private Placed.@Nullable Obstacle issuer(PolicyOutline outline) {
        Ref issuer = outline.policy().issuer();
        if (issuer != null && inventory.has(issuer)) {
            graph.link(outline.node(), Node.plain(issuer));
        } else if (issuer != null && inventory.lacks(issuer)) {
            findings.add(Finding.warning(
                    outline.ref(), "IssuerNotFound", issuer + " was not found; create it, or correct issuerRef"));
            return new Placed.Obstacle(Defeat.NO_ISSUER, issuer);
        }
        return null;
    }

    private void draw(PolicyOutline outline, Set<Node> workloads, Set<Node> named) {
        Attaching.Drawn drawn = outline.entry().attaching().drawn();
        Stream<Node> targets = switch (drawn) {
            case POLICY, OBJECT -> named.stream();
            case OBJECT_ON_GATEWAY ->
                named.stream()
                        .flatMap(target -> target.isListener()
                                ? Stream.of(target, Node.targetable(target.object()))
                                : Stream.of(target));
            case OBJECT_ON_FIRST_GATEWAY -> named.stream().limit(workloads.isEmpty() ? 1 : 0);
        };
        Stream.concat(workloads.stream(), targets).filter(this::isNode).forEach(target -> {
            if (drawn == Attaching.Drawn.POLICY) {
                graph.link(outline.node(), target);
            } else {
                graph.link(target, outline.node());
            }
        });
    }

    private boolean isNode(Node target) {
        Ref ref = target.object();
        return ref.kind().equals(Kinds.SERVICE) ? backends.contains(ref) : Kinds.TARGETABLE.contains(ref.kind());
    }

    private Set<Node> workloads(Policy policy) {
        if (policy.targets().workload() == null) {
            return Set.of();
        }
        String root = inventory.catalogue().rootNamespace();
        String home = policy.ref().namespace();
        Set<Node> found = new LinkedHashSet<>();
        for (Gateway gateway : home.equals(root)
                ? gateways.values().stream().flatMap(List::stream).toList()
                : gateways.getOrDefault(home, List.of())) {
            if (!gateway.workload().takes(policy, inventory.controllerOf(gateway), root)) {
                continue;
            }
            if (gateway.workload().isCertainOf(policy)) {
                found.add(gateway.node());
            } else {
                String why =
                        "%s may select the pods of %s, which are deployed by hand".formatted(policy, gateway.ref());
                placements.remark(
                        gateway.node(),
                        Placements.Remark.of(
                                null, new Doubt(policy.ref(), why, Assessment.concerns(policy.entry()), true)));
            }
        }
        return found;
    }

    private void conflict(Policy policy, Node target, Policy rival) {
        findings.add(Finding.error(
                policy.ref(),
                "Conflicted",
                "%s already targets %s, and comes first by age, then name; delete one of the two, or %s"
                        .formatted(
                                rival.ref(),
                                target,
                                policy.entry().actsOnListeners()
                                        ? "aim one at a listener of its own with sectionName"
                                        : "put their settings in one")));
    }
}
