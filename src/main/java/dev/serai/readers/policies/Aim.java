package dev.serai.readers.policies;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Namespaces;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.policy.Attaching;
import dev.serai.policy.Policy;
import dev.serai.policy.Skip;
import dev.serai.policy.Targets;
import dev.serai.readers.core.Target;
import dev.serai.readers.core.Tenancy;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nodes that one policy names or selects, and what is wrong with those that it misses. */
public record Aim(Model model, Policy policy) {
    /** The kinds of which an absent object is surely no target. */
    public static final List<Kind> TARGETABLE = Stream.of(
                    List.of(GatewayApi.GATEWAY_CLASS, Kind.SERVICE), GatewayApi.PARENTS, GatewayApi.ROUTES)
            .flatMap(List::stream)
            .toList();

    private static final Links SILENT = new Links() {};

    /** All that it stands on by its own choice. */
    public Set<Node> all() {
        Set<Node> all = pods();
        all.addAll(targets(SILENT));
        return all;
    }

    /** Whether {@link #targets} has the node, found without looking at other objects. */
    public boolean hits(Node node) {
        if (wrongKind().isPresent()) {
            return false;
        }
        for (Targets.Named target : policy.targets().named()) {
            if (target.node().equals(node) && mayTarget(node.object().kind()) && mayExist(target, SILENT)) {
                return true;
            }
        }
        return model.part(node.object()) instanceof Target target
                && policy.targets().selections().stream()
                        .anyMatch(selection ->
                                Objects.equals(selection.section(), node.section()) && selects(selection, target));
    }

    Set<Node> targets(Links links) {
        Targets targets = policy.targets();
        if (policy.entry().isSurelyPolicy()
                && targets.named().isEmpty()
                && targets.selections().isEmpty()
                && targets.workload() == null) {
            notFound("", "it names no target; set spec.targetRef or spec.targetRefs", links);
        }
        Set<Node> found = new LinkedHashSet<>();
        Targets.Named wrong = wrongKind().orElse(null);
        if (wrong != null) {
            Kind kind = wrong.node().object().kind();
            links.finding(Finding.error(
                    new FieldRef(policy.ref(), wrong.field()),
                    Reason.Invalid,
                    "it cannot target a %s of group %s; set %s to %s"
                            .formatted(kind.name(), Text.quote(kind.group()), usualField(), choices())));
            return found;
        }
        for (Targets.Named target : targets.named()) {
            if (mayTarget(target.node().object().kind()) && mayExist(target, links)) {
                found.add(target.node());
            }
        }
        for (Targets.Selection selection : targets.selections()) {
            labelled(selection).stream()
                    .filter(target -> selects(selection, target))
                    .forEach(target -> found.add(Node.of(target.ref(), selection.section())));
        }
        return found;
    }

    /** The gateways whose pods it surely chooses. */
    Set<Node> pods() {
        Set<Node> found = new LinkedHashSet<>();
        if (policy.targets().workload() != null) {
            model.find(SelectableGateway.ALL, SelectableGateway.class)
                    .filter(gateway -> mayChoose(gateway) && isCertainOf(gateway))
                    .forEach(gateway -> found.add(Node.of(gateway.ref())));
        }
        return found;
    }

    boolean mayChoose(SelectableGateway gateway) {
        Map<String, String> wanted = policy.targets().workload();
        String controller = gateway.controller(model);
        return wanted != null
                && policy.entry().enforcing().by(controller)
                && gateway.pods()
                        .mayBeChosen(
                                policy.ref().namespace(),
                                wanted,
                                controller,
                                PolicyReader.catalogue(model).rootNamespace());
    }

    boolean isCertainOf(SelectableGateway gateway) {
        return gateway.pods().labels() != null
                || Map.of().equals(policy.targets().workload());
    }

    String usualField() {
        return policy.entry().attaches(Attaching.Method.TARGET_REFS) ? "targetRefs" : "targetRef";
    }

    // Istio has more kinds of target than a gateway knows of.
    private Optional<Targets.Named> wrongKind() {
        return policy.entry().attaches(Attaching.Method.WORKLOAD)
                ? Optional.empty()
                : policy.targets().named().stream()
                        .filter(target -> !mayTarget(target.node().object().kind()))
                        .findFirst();
    }

    private String choices() {
        return policy.entry().attaching().targets().stream()
                .collect(Collectors.groupingBy(
                        Kind::group, LinkedHashMap::new, Collectors.mapping(Kind::name, Collectors.joining(" or "))))
                .entrySet()
                .stream()
                .map(group -> "a " + group.getValue() + (group.getKey().isEmpty() ? "" : " of group " + group.getKey()))
                .collect(Collectors.joining(", or "));
    }

    private boolean mayTarget(Kind kind) {
        List<Kind> allowed = policy.entry().attaching().targets();
        boolean rootOnly =
                kind.equals(GatewayApi.GATEWAY_CLASS) && policy.entry().attaches(Attaching.Method.WORKLOAD);
        return (allowed.isEmpty() || allowed.contains(kind))
                && (!rootOnly
                        || policy.ref()
                                .namespace()
                                .equals(PolicyReader.catalogue(model).rootNamespace()));
    }

    private boolean selects(Targets.Selection selection, Target target) {
        Ref ref = target.ref();
        return selection.kind().equals(ref.kind())
                && !ref.kind().equals(Kind.SERVICE)
                && mayTarget(ref.kind())
                && selection.selector().matches(target.labels())
                && selection.namespaces().admits(ref.namespace(), Tenancy.labels(model, ref))
                && Tenancy.permits(model, policy.ref(), ref)
                && (selection.section() == null || target.sections().contains(selection.section()));
    }

    // Most clusters have no selector at all, and never pay for this index.
    private List<Target> labelled(Targets.Selection selection) {
        Map<String, List<Target>> byLabel = model.memo(new Key("labels", selection.kind()), () -> {
            Map<String, List<Target>> index = new HashMap<>();
            model.all(selection.kind(), Target.class)
                    .forEach(target -> Placements.labelsOf(target).forEach(label -> {
                        index.computeIfAbsent(label, any -> new ArrayList<>()).add(target);
                        index.computeIfAbsent(target.ref().namespace() + " " + label, any -> new ArrayList<>())
                                .add(target);
                    }));
            return index;
        });
        Namespaces namespaces = selection.namespaces();
        return byLabel.getOrDefault(
                (namespaces.from() == Namespaces.From.SAME ? namespaces.home() + " " : "") + selection.label(),
                List.of());
    }

    // A target of a kind that is not read, and a Service that may be kept in other files, are taken to exist.
    private boolean mayExist(Targets.Named named, Links links) {
        Ref ref = named.node().object();
        String section = named.node().section();
        if (!TARGETABLE.contains(ref.kind())) {
            TARGETABLE.stream()
                    .filter(kind -> kind.name().equals(ref.kind().name())
                            && ref.kind().group().isEmpty())
                    .forEach(kind -> notFound(
                            named.field(),
                            "the core group has no " + kind.name() + "; set the target's group to " + kind.group(),
                            links));
            return true;
        }
        if (!(model.part(ref) instanceof Target target)) {
            if (model.lacks(ref)) {
                notFound(
                        named.field(),
                        ref + " was not found; create it, or correct the target's name and namespace",
                        links,
                        FieldRef.of(ref));
            }
            return ref.kind().equals(Kind.SERVICE) || model.isElsewhere(ref) && GatewayApi.PARENTS.contains(ref.kind());
        }
        if (section != null && !target.sections().contains(section)) {
            List<String> names = target.sections().stream().map(Text::quote).toList();
            notFound(
                    named.field(),
                    ref + " has no section " + Text.quote(section) + "; remove sectionName"
                            + (names.isEmpty() ? "" : ", or set it to " + String.join(" or ", names)),
                    links);
            return false;
        }
        // Kuadrant too calls a rule without a name rule-2, and other vendors have no name for it.
        if (section != null
                && policy.entry().enforcing().skips().contains(Skip.UNNAMED_RULE)
                && !target.names(section)) {
            notFound(
                    named.field(),
                    ref + " has no rule with the name " + Text.quote(section) + "; give the rule that name",
                    links);
            return false;
        }
        return true;
    }

    // Where a job judges the policy's kind, as tls-policy does, that job reports the missing target.
    private void notFound(String field, String message, Links links, FieldRef... absent) {
        if (!policy.entry().meaning().judgedByJob()) {
            links.finding(Finding.warning(new FieldRef(policy.ref(), field), Reason.TargetNotFound, message)
                    .causedBy(message, List.of(absent)));
        }
    }
}
