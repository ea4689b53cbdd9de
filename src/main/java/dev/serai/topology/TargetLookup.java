package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Grants;
import dev.serai.policy.Attaching;
import dev.serai.policy.Entry;
import dev.serai.policy.Policy;
import dev.serai.policy.Skip;
import dev.serai.policy.TargetRef;
import dev.serai.policy.Targets;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the nodes that a policy names or selects, and reports each target that is missing or of a wrong kind. */
final class TargetLookup {
    private static final String TARGET_NOT_FOUND = "TargetNotFound";

    private final Inventory inventory;
    private final Grants grants;
    private final List<Finding> findings;
    private final LabelIndex labels;

    TargetLookup(Inventory inventory, Grants grants, List<Finding> findings) {
        this.inventory = inventory;
        this.grants = grants;
        this.findings = findings;
        this.labels = new LabelIndex(inventory);
    }

    Set<Node> targetsOf(Policy policy) {
        return aimsWell(policy) ? resolve(policy) : Set.of();
    }

    private boolean aimsWell(Policy policy) {
        Targets targets = policy.targets();
        if (policy.entry().isSurelyPolicy()
                && targets.named().isEmpty()
                && targets.selections().isEmpty()
                && targets.workload() == null) {
            notFound(policy, "it names no target; set spec.targetRef or spec.targetRefs");
        }
        // Istio has more kinds of target than a gateway knows of.
        if (policy.entry().attaches(Attaching.Way.WORKLOAD)) {
            return true;
        }
        Optional<Kind> wrong = targets.named().stream()
                .map(target -> target.object().kind())
                .filter(kind -> !mayTarget(policy, kind))
                .findFirst();
        wrong.ifPresent(kind -> findings.add(Finding.error(
                policy.ref(),
                "Invalid",
                "it cannot target a %s of group %s; set %s to %s"
                        .formatted(
                                kind.name(),
                                Text.quote(kind.group()),
                                policy.entry().attaches(Attaching.Way.TARGET_REFS) ? "targetRefs" : "targetRef",
                                choices(policy.entry().attaching().targets())))));
        return wrong.isEmpty();
    }

    private static String choices(List<Kind> kinds) {
        return kinds.stream()
                .collect(Collectors.groupingBy(
                        Kind::group, LinkedHashMap::new, Collectors.mapping(Kind::name, Collectors.joining(" or "))))
                .entrySet()
                .stream()
                .map(group -> "a " + group.getValue() + (group.getKey().isEmpty() ? "" : " of group " + group.getKey()))
                .collect(Collectors.joining(", or "));
    }

    private boolean mayTarget(Policy policy, Kind kind) {
        List<Kind> allowed = policy.entry().attaching().targets();
        boolean rootOnly =
                kind.equals(GatewayApi.GATEWAY_CLASS) && policy.entry().attaches(Attaching.Way.WORKLOAD);
        return (allowed.isEmpty() || allowed.contains(kind))
                && (!rootOnly
                        || policy.ref().namespace().equals(inventory.catalogue().rootNamespace()));
    }

    private Set<Node> resolve(Policy policy) {
        Set<Node> found = new LinkedHashSet<>();
        policy.targets().named().stream()
                .filter(target -> mayTarget(policy, target.object().kind()))
                .map(Node::of)
                .filter(target -> mayExist(policy, target))
                .forEach(found::add);
        for (Targets.Selection selection : policy.targets().selections()) {
            labels.select(selection).stream()
                    .filter(target -> mayTarget(policy, target.kind()) && grants.permits(policy.ref(), target))
                    .map(target -> Node.of(new TargetRef(target, selection.section())))
                    .filter(target -> target.section() == null
                            || inventory.sections(target.object()).contains(target))
                    .forEach(found::add);
        }
        return found;
    }

    // A target of a kind that is not read, and a Service that may be kept in other files, are taken to exist.
    private boolean mayExist(Policy policy, Node target) {
        Ref ref = target.object();
        if (!Kinds.TARGETABLE.contains(ref.kind())) {
            Kinds.TARGETABLE.stream()
                    .filter(kind -> kind.name().equals(ref.kind().name())
                            && ref.kind().group().isEmpty())
                    .forEach(kind -> notFound(
                            policy,
                            "the core group has no " + kind.name() + "; set the target's group to " + kind.group()));
            return true;
        }
        if (inventory.lacks(ref)) {
            notFound(policy, ref + " was not found; create it, or correct the target's name and namespace");
        }
        if (!inventory.has(ref) || inventory.get(ref) instanceof Outline.Malformed) {
            return ref.kind().equals(Kinds.SERVICE);
        }
        if (target.section() != null && !inventory.sections(ref).contains(target)) {
            List<String> names = inventory.sections(ref).stream()
                    .map(section -> Text.quote(String.valueOf(section.section())))
                    .toList();
            notFound(
                    policy,
                    ref + " has no section " + Text.quote(target.section()) + "; remove sectionName"
                            + (names.isEmpty() ? "" : ", or set it to " + String.join(" or ", names)));
            return false;
        }
        return !isUnnamedRule(policy, target);
    }

    // A rule without a name has a node such as rule-2. Kuadrant calls it so too, and other vendors have no name for it.
    private boolean isUnnamedRule(Policy policy, Node target) {
        Entry entry = policy.entry();
        String section = target.section();
        if (section == null
                || !section.startsWith("rule-")
                || !entry.enforcing().skips().contains(Skip.UNNAMED_RULE)
                || !(inventory.get(target.object()) instanceof Route route)
                || route.source().json().get("spec", "rules").items().stream()
                        .anyMatch(rule -> rule.get("name").text().equals(section))) {
            return false;
        }
        notFound(
                policy,
                route.ref() + " has no rule with the name " + Text.quote(section) + "; give the rule that name");
        return true;
    }

    // Where a job judges the policy's kind, as tls-policy does, that job reports the missing target.
    private void notFound(Policy policy, String message) {
        if (!policy.entry().meaning().judgedByJob()) {
            findings.add(Finding.warning(policy.ref(), TARGET_NOT_FOUND, message));
        }
    }
}
