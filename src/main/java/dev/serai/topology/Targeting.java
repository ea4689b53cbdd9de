package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Grants;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Links policies and extensions to what they aim at. */
final class Targeting {
    private static final String TARGET_NOT_FOUND = "TargetNotFound";

    private final Inventory inventory;
    private final Grants grants;
    private final Set<Ref> backends;
    private final List<Finding> findings;
    private final LabelIndex labels;

    /** @param backends the Services that are nodes */
    Targeting(Inventory inventory, Grants grants, Set<Ref> backends, List<Finding> findings) {
        this.inventory = inventory;
        this.grants = grants;
        this.backends = backends;
        this.findings = findings;
        this.labels = new LabelIndex(inventory);
    }

    Placements link(Graph.Builder graph) {
        for (Extension extension : inventory.all(Extension.class)) {
            graph.add(extension.node());
            resolve(extension.ref(), extension.targets()).forEach(target -> graph.link(target, extension.node()));
        }
        List<Policy> policies = new ArrayList<>(inventory.all(Policy.class));
        policies.sort(Comparator.comparing(Policy::seniority));
        Placements placements = new Placements();
        for (Policy policy : policies) {
            graph.add(policy.node());
            Ref issuer = policy.issuer();
            if (issuer != null && inventory.has(issuer)) {
                graph.link(policy.node(), Node.plain(issuer));
            } else if (issuer != null && inventory.lacks(issuer)) {
                findings.add(Finding.warning(
                        policy.ref(), "IssuerNotFound", issuer + " was not found; create it, or correct issuerRef"));
            }
            for (Node target : aimsWell(policy) ? resolve(policy.ref(), policy.targets()) : Set.<Node>of()) {
                graph.link(policy.node(), target);
                placements.add(target, policy).ifPresent(rival -> conflict(policy, target, rival));
            }
        }
        return placements;
    }

    private void conflict(Policy policy, Node target, Policy rival) {
        findings.add(Finding.error(
                policy.ref(),
                "Conflicted",
                "%s already targets %s, and comes first by age, then name; delete one of the two, or aim one at a listener of its own with sectionName"
                        .formatted(rival.ref(), target)));
    }

    private boolean aimsWell(Policy policy) {
        Targets targets = policy.targets();
        if (targets.named().isEmpty() && targets.selections().isEmpty()) {
            notFound(policy.ref(), "it names no target; set spec.targetRef or spec.targetRefs");
        }
        List<Kind> allowed = policy.mayTarget();
        for (Node target : targets.named()) {
            Kind kind = target.object().kind();
            if (!allowed.isEmpty() && !allowed.contains(kind)) {
                findings.add(Finding.error(
                        policy.ref(),
                        "Invalid",
                        "it cannot target a %s of group %s; set targetRef to a %s of group %s"
                                .formatted(
                                        kind.name(),
                                        Text.quote(kind.group()),
                                        allowed.stream().map(Kind::name).collect(Collectors.joining(" or ")),
                                        GatewayApi.GROUP)));
                return false;
            }
        }
        return true;
    }

    private Set<Node> resolve(Ref owner, Targets targets) {
        Set<Node> found = new LinkedHashSet<>();
        targets.named().stream().filter(target -> isDrawn(owner, target)).forEach(found::add);
        for (Targets.Selection selection : targets.selections()) {
            labels.select(selection).stream()
                    .filter(target -> grants.permits(owner, target))
                    .forEach(target -> found.add(Node.targetable(target)));
        }
        return found;
    }

    // Nothing can be said of a target whose kind is not in the graph, such as a Namespace.
    private boolean isDrawn(Ref owner, Node target) {
        Ref ref = target.object();
        if (!Kinds.TARGETABLE.contains(ref.kind())) {
            Kinds.TARGETABLE.stream()
                    .filter(kind -> kind.name().equals(ref.kind().name())
                            && ref.kind().group().isEmpty())
                    .forEach(kind -> notFound(
                            owner,
                            "the core group has no " + kind.name() + "; set the target's group to " + kind.group()));
            return false;
        }
        if (inventory.lacks(ref)) {
            notFound(owner, ref + " was not found; create it, or correct the target's name and namespace");
        }
        if (!inventory.has(ref) || inventory.get(ref) instanceof Outline.Malformed) {
            return false;
        }
        if (target.section() != null && !inventory.sections(ref).contains(target)) {
            List<String> names = inventory.sections(ref).stream()
                    .map(section -> Text.quote(String.valueOf(section.section())))
                    .toList();
            notFound(
                    owner,
                    ref + " has no section " + Text.quote(target.section()) + "; remove sectionName"
                            + (names.isEmpty() ? "" : ", or set it to " + String.join(" or ", names)));
            return false;
        }
        return !ref.kind().equals(Kinds.SERVICE) || backends.contains(ref);
    }

    // A GatewayTLSPolicy hears of its target from its own job.
    private void notFound(Ref owner, String message) {
        if (!owner.kind().equals(Kinds.GATEWAY_TLS_POLICY)) {
            findings.add(Finding.warning(owner, TARGET_NOT_FOUND, message));
        }
    }
}
