package dev.serai.readers.policies;

import dev.serai.model.Defeat;
import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.Route;
import dev.serai.policy.Merging;
import dev.serai.policy.Placed;
import dev.serai.policy.Policy;
import dev.serai.policy.Skip;
import dev.serai.readers.core.Target;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the policies that aim at a node of one model, the senior first. Safe to share between threads. */
public final class Placements {
    private static final Comparator<PolicyPart> SENIOR_FIRST =
            Comparator.comparing((PolicyPart part) -> part.policy().seniority()).thenComparing(Part::ref);

    private final Model model;
    private final Map<Node, List<Placed>> placed = new ConcurrentHashMap<>();

    private Placements(Model model) {
        this.model = model;
    }

    public static Placements of(Model model) {
        return model.memo(Placements.class, () -> new Placements(model));
    }

    /** @param namespace empty for those that may stand anywhere */
    static Key malformedIn(String namespace) {
        return new Key("malformed policy", namespace);
    }

    /** Each as {@code key=value}, and an empty one. */
    static List<String> labelsOf(Target target) {
        List<String> labels = new ArrayList<>(List.of(""));
        target.labels().forEach((key, value) -> labels.add(key + "=" + value));
        return labels;
    }

    List<Placed> on(Node node) {
        List<Placed> known = placed.get(node);
        if (known == null) {
            List<PolicyPart> candidates = candidates(node);
            // A node with one policy or none is quick to work out again, and most are such.
            known = place(node, candidates);
            if (candidates.size() > 1) {
                placed.put(node, known);
            }
        }
        return known;
    }

    private List<PolicyPart> candidates(Node node) {
        List<Part> found = new ArrayList<>(model.find(PolicyPart.aimingAt(node.object())));
        Part part = model.part(node.object());
        if (part instanceof Target target) {
            labelsOf(target).forEach(label -> found.addAll(model.find(PolicyPart.selecting(label))));
        }
        if (part instanceof SelectableGateway gateway && node.section() == null) {
            found.addAll(ofPods(gateway));
        }
        if (found.size() < 2) {
            return found.isEmpty() ? List.of() : List.of((PolicyPart) found.get(0));
        }
        return List.copyOf(found.stream()
                .map(PolicyPart.class::cast)
                .collect(Collectors.toCollection(() -> new TreeSet<>(SENIOR_FIRST))));
    }

    /** The policies that may choose a gateway by its pods. */
    List<PolicyPart> ofPods(SelectableGateway gateway) {
        return Stream.of(
                        gateway.pods().namespace(),
                        PolicyReader.catalogue(model).rootNamespace())
                .distinct()
                .flatMap(namespace -> model.find(PolicyPart.ofPodsIn(namespace), PolicyPart.class))
                .filter(part -> new Aim(model, part.policy()).mayChoose(gateway))
                .toList();
    }

    private List<Placed> place(Node node, List<PolicyPart> candidates) {
        List<Placed> found = new ArrayList<>(candidates.size());
        for (PolicyPart part : candidates) {
            Aim aim = new Aim(model, part.policy());
            if (aim.hits(node)
                    || node.section() == null
                            && model.part(node.object()) instanceof SelectableGateway gateway
                            && aim.mayChoose(gateway)
                            && aim.isCertainOf(gateway)) {
                found.add(Placed.on(
                        node, part.policy(), conflict(part.policy(), found).orElseGet(() -> obstacle(aim))));
            }
        }
        return found;
    }

    private static Optional<Placed.Obstacle> conflict(Policy policy, List<Placed> seniors) {
        return policy.entry().merging().sameTarget() == Merging.SameTarget.COMBINE
                ? Optional.empty()
                : seniors.stream()
                        .filter(senior ->
                                senior.obstacle() == null || senior.obstacle().defeat() != Defeat.CONFLICT)
                        .filter(senior -> senior.policy().excludes(policy))
                        .findFirst()
                        .map(senior -> new Placed.Obstacle(
                                Defeat.CONFLICT, senior.policy().ref()));
    }

    private Placed.@Nullable Obstacle obstacle(Aim aim) {
        Ref issuer = aim.policy().issuer();
        if (issuer != null && model.lacks(issuer)) {
            return new Placed.Obstacle(Defeat.NO_ISSUER, issuer);
        }
        return !aim.policy().entry().enforcing().skips().contains(Skip.SHARED_PATH)
                ? null
                : model.memo(aim.policy(), () -> outsider(aim))
                        .map(route -> new Placed.Obstacle(Defeat.SHARED_PATH, route))
                        .orElse(null);
    }

    /** A route that it does not target, and that shares a Gateway, host, port and path with one that it does. */
    private Optional<Ref> outsider(Aim aim) {
        Set<Ref> targeted = aim.all().stream().map(Node::object).collect(Collectors.toSet());
        Map<List<Object>, Set<Ref>> sharing = model.memo(Skip.SHARED_PATH, () -> {
            Map<List<Object>, Set<Ref>> all = new HashMap<>();
            model.served(Key.ROUTES)
                    .forEach(route -> locations(route)
                            .forEach(location -> all.computeIfAbsent(location, any -> new HashSet<>())
                                    .add(route.object())));
            return all;
        });
        return targeted.stream()
                .flatMap(object -> model.routes(object).stream())
                .flatMap(Placements::locations)
                .flatMap(location -> sharing.getOrDefault(location, Set.of()).stream())
                .filter(route -> !targeted.contains(route))
                .min(Comparator.naturalOrder());
    }

    private static Stream<List<Object>> locations(Route route) {
        return route.servedHostnames().stream()
                .flatMap(host -> route.rules().stream()
                        .flatMap(rule -> rule.matches().stream())
                        .map(match -> List.of(
                                route.listener().gateway(),
                                host,
                                route.listener().port(),
                                match.path().value())));
    }
}
