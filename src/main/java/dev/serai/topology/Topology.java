package dev.serai.topology;

import dev.serai.checks.Checks;
import dev.serai.gatewayapi.ReportedCondition;
import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.Remains;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Rulebook;
import dev.serai.readers.Readers;
import dev.serai.readers.core.Target;
import dev.serai.readers.nginx.ConfigMapReader;
import dev.serai.readers.policies.PolicyPart;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.PolicyMarks;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import dev.serai.resource.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A model as a graph, with its findings. Immutable, and safe to ask from any thread. */
public final class Topology {
    /** The route file that keeps it. */
    public static final String JOB = "topology";

    private static final Selector PUBLISHED = Selector.parse("kuadrant.io/topology=true");

    private final Ref configMap;
    private final Model model;

    private Topology(Ref configMap, Model model) {
        this.configMap = configMap;
        this.model = model;
    }

    /** Kinds that the snapshot could not read are left out, and nothing is reported as missing from them. */
    public static Topology of(Snapshot snapshot, String operatorNamespace, Rulebook rulebook) {
        return of(
                snapshot,
                new Ref(Kind.CONFIG_MAP, operatorNamespace, Publication.DEFAULT_NAME),
                rulebook,
                Stream.empty());
    }

    /** @param configMap where the graph is published, which is a node of it too */
    static Topology of(Snapshot snapshot, Ref configMap, Rulebook rulebook, Stream<Model> earlier) {
        return new Topology(configMap, Readers.of(snapshot, rulebook).read(snapshot, earlier));
    }

    /** As {@link #of}, but reads only what has changed since this topology. */
    public Topology next(Snapshot snapshot, Rulebook rulebook) {
        return of(snapshot, configMap, rulebook, Stream.of(model));
    }

    /** Of some objects, those that the packed route would read. */
    public static Snapshot read(List<Resource> objects, Catalogue catalogue, String operatorNamespace) {
        Set<Kind> policies = new HashSet<>();
        Set<Kind> kinds = new HashSet<>(Readers.KINDS);
        kinds.addAll(catalogue.kinds());
        for (Resource object : objects) {
            Kind kind = object.ref().kind();
            if (kind.equals(Kind.CRD) && PolicyMarks.isLabelled(object.json(), PolicyMarks.LABEL)) {
                policies.add(KindInfo.definedBy(object.json()));
            } else if (!kinds.contains(kind)
                    && KnownKinds.describe(kind).isEmpty()
                    && PolicyMarks.aimsAtPath(object.json())) {
                policies.add(kind);
            }
        }
        kinds.addAll(policies);
        Predicate<Resource> published = object -> object.ref().kind().equals(Kind.CONFIG_MAP)
                && object.ref().namespace().equals(operatorNamespace)
                && PUBLISHED.matches(object);
        return Snapshot.of(
                objects.stream()
                        .filter(object -> kinds.contains(object.ref().kind())
                                || published.test(object)
                                || ConfigMapReader.isControllers(object.ref()))
                        .toList(),
                policies);
    }

    public Model model() {
        return model;
    }

    /** Made when it is first asked for. Its own ConfigMap is drawn even before that exists. */
    public Graph graph() {
        return model.memo(Graph.class, () -> {
            Graph.Builder graph = new Graph.Builder();
            graph.node(Node.plain(configMap));
            model.all().forEach(part -> part.link(model, graph));
            return graph.build();
        });
    }

    /** Errors first. */
    public List<Finding> findings() {
        return Checks.of(model);
    }

    /** Those of the findings that are about an object which cannot be read. They take no look at any other. */
    public Stream<Finding> malformed() {
        return model.find(Key.MALFORMED, Part.Malformed.class).flatMap(part -> Remains.faultOf(part).stream());
    }

    /** Every object that was read, whether it is drawn or not. */
    public List<Ref> objects() {
        return model.all().map(Part::ref).toList();
    }

    /** What controllers say of the object; none if it is not here. */
    public List<ReportedCondition> reports(Ref ref) {
        return model.object(ref).map(ReportedCondition::of).orElse(List.of());
    }

    /** The names of a Gateway's listeners or of a route's rules. */
    public List<String> sections(Ref object) {
        return !object.kind().equals(Kind.SERVICE) && model.part(object) instanceof Target target
                ? target.sections()
                : List.of();
    }

    public View whole() {
        return new View(graph(), findings());
    }

    /** The namespace's objects, and all that they hang from. */
    public View inNamespace(String namespace) {
        return whole().keeping(Graph.reach(
                graph().nodes().stream()
                        .filter(node -> node.object().namespace().equals(namespace))
                        .toList(),
                graph()::parents));
    }

    /** The object, all that it hangs from, all that hangs from it, and the policies on any of these. */
    public View around(Ref object) {
        Graph graph = graph();
        List<Node> own = new ArrayList<>(graph.nodesOf(object));
        if (model.part(object) instanceof PolicyPart policy) {
            own.addAll(graph.children(policy.node()));
        }
        Set<Node> around = Graph.reach(own, graph::parents);
        for (Node below : Graph.reach(own, graph::children)) {
            around.add(below);
            // Its policies and its owner, but not the other routes that share a backend.
            graph.parents(below).stream()
                    .filter(above ->
                            above.role() == Node.Role.POLICY || above.object().equals(below.object()))
                    .forEach(around::add);
        }
        return whole().keeping(around);
    }

    @Override
    public String toString() {
        return graph().toString();
    }
}
