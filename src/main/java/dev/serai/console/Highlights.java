package dev.serai.console;

import dev.serai.console.Sketch.Light;
import dev.serai.model.Effective;
import dev.serai.model.Node;
import dev.serai.model.Rule;
import dev.serai.resource.Ref;
import dev.serai.topology.Edge;
import dev.serai.topology.Graph;
import dev.serai.traffic.Answer;
import dev.serai.traffic.Share;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The nodes and edges that a request passes, and those of the rules and policies that lose. Ports are left out. */
final class Highlights {
    static final Highlights NONE = new Highlights(List.of(), Map.of());

    private static final int LOSERS_DRAWN = 4;

    private final Map<Node, Light> nodes = new HashMap<>();
    private final Map<Edge, Light> edges = new HashMap<>();
    /** Each policy, with a way on which it stands. */
    private final Map<Ref, List<Node>> policies = new TreeMap<>();

    /** @param statuses {@link PolicyStatus#along} the answers' paths */
    Highlights(List<Answer> answers, Map<String, PolicyStatus> statuses) {
        for (Answer answer : answers) {
            List<Node> path = answer.path().nodes();
            Node listener = answer.delivery().listener().node();
            follow(path, Light.LIT);
            if (answer.delivery().denial().isEmpty()) {
                answer.delivery().shares().stream()
                        .filter(Share::isServed)
                        .map(share -> Node.of(share.backend().object()))
                        .forEach(backend -> follow(List.of(answer.path().end(), backend), Light.LIT));
            }
            answer.losers().stream()
                    .limit(LOSERS_DRAWN)
                    .forEach(loser -> lose(listener, loser.candidate().rule()));
            Set<Ref> told = new HashSet<>();
            for (Effective effective : answer.path().policies()) {
                for (Ref policy : effective.policies()) {
                    told.add(policy);
                    policies.putIfAbsent(policy, path);
                    mark(nodes, new Node(policy, null, Node.Role.POLICY), judge(policy, effective, statuses));
                }
            }
            answer.delivery()
                    .protections()
                    .verdicts()
                    .values()
                    .forEach(verdict -> verdict.from().stream()
                            .filter(source -> !told.contains(source)
                                    && path.stream()
                                            .noneMatch(node -> node.object().equals(source)))
                            .forEach(source -> {
                                policies.putIfAbsent(source, path);
                                mark(
                                        nodes,
                                        new Node(source, null, Node.Role.POLICY),
                                        verdict.holds() ? Light.LIT : Light.UNSURE);
                            }));
        }
    }

    /**
     * The published graph draws some vendors' policies as plain objects, or not at all. Here each is a policy, aimed at what it hangs from
     * there, or else at the way's end.
     */
    List<Edge> missingFrom(Graph graph) {
        Set<Node> drawn = Set.copyOf(graph.nodes());
        List<Edge> missing = new ArrayList<>();
        policies.forEach((policy, path) -> {
            Node node = new Node(policy, null, Node.Role.POLICY);
            if (!drawn.contains(node)) {
                List<Node> targets = graph.parents(Node.plain(policy)).stream()
                        .filter(this::touches)
                        .toList();
                (targets.isEmpty() ? path.subList(path.size() - 1, path.size()) : targets)
                        .forEach(target -> missing.add(new Edge(node, target)));
            }
        });
        return missing;
    }

    Light light(Node node) {
        return nodes.getOrDefault(node, Light.NONE);
    }

    Light light(Edge edge) {
        return edge.attachesPolicy()
                ? Collections.min(List.of(light(edge.from()), light(edge.to())))
                : edges.getOrDefault(edge, Light.NONE);
    }

    boolean touches(Node node) {
        return light(node) != Light.NONE;
    }

    private static Light judge(Ref policy, Effective effective, Map<String, PolicyStatus> statuses) {
        if (!effective.sources().contains(policy)) {
            return Light.LOST;
        }
        if (effective.merged()) {
            return Light.LIT;
        }
        PolicyStatus status = Objects.requireNonNull(statuses.get(policy.locator()));
        return status.accepted() ? Light.LIT : status.refused() ? Light.LOST : Light.UNSURE;
    }

    private void lose(Node listener, Rule rule) {
        follow(List.of(listener, Node.of(rule.route()), rule.node()), Light.LOST);
    }

    private void follow(List<Node> path, Light light) {
        path.forEach(node -> mark(nodes, node, light));
        for (int i = 1; i < path.size(); i++) {
            mark(edges, new Edge(path.get(i - 1), path.get(i)), light);
        }
    }

    private static <T> void mark(Map<T, Light> marks, T part, Light light) {
        marks.merge(part, light, (one, other) -> Collections.max(List.of(one, other)));
    }
}
