package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.policy.Verdict;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one snapshot of a cluster comes to. Immutable, and safe to ask from any thread. */
public final class Topology {
    /** The reason of the finding about an object that cannot be read. */
    public static final String MALFORMED = "Malformed";

    private final Ref configMap;
    private final Rulebook rulebook;
    private final Inventory inventory;
    private final Wiring.Result wiring;
    private final Map<Node, Entrance> entrances = new ConcurrentHashMap<>();

    // It takes a walk of every path, so it waits until someone asks. Threads that race compute equal lists.
    private volatile @Nullable List<Finding> findings;

    private volatile @Nullable Routing routing;

    private volatile @Nullable Map<Ref, Map<String, Verdict>> mutualTls;

    private Topology(Ref configMap, Rulebook rulebook, Inventory inventory) {
        this.rulebook = rulebook;
        this.configMap = configMap;
        this.inventory = inventory;
        this.wiring = Wiring.of(inventory, configMap);
    }

    /** Kinds that the snapshot could not read are left out, and nothing is reported as missing from them. */
    public static Topology of(Snapshot snapshot, String operatorNamespace) {
        return of(snapshot, operatorNamespace, Rulebook.PACKED);
    }

    /** Internal. */
    public static Topology of(Snapshot snapshot, String operatorNamespace, Rulebook rulebook) {
        return of(snapshot, new Ref(Kind.CONFIG_MAP, operatorNamespace, Publication.DEFAULT_NAME), rulebook);
    }

    /** @param configMap where the graph is published, which is a node of it too */
    static Topology of(Snapshot snapshot, Ref configMap, Rulebook rulebook) {
        return new Topology(configMap, rulebook, Inventory.EMPTY.next(snapshot, rulebook.catalogue()));
    }

    /** As {@link #of}, but parses only what has changed since this topology. */
    Topology next(Snapshot snapshot, Rulebook edition) {
        return new Topology(configMap, edition, inventory.next(snapshot, edition.catalogue()));
    }

    public Graph graph() {
        return wiring.graph();
    }

    /** Made when it is first asked for, so that it never holds up the graph. */
    public Routing routing() {
        Routing known = routing;
        if (known == null) {
            known = new Routing(inventory, wiring);
            routing = known;
        }
        return known;
    }

    /** Errors first. */
    public List<Finding> findings() {
        List<Finding> known = findings;
        if (known == null) {
            known = Stream.of(wiring.findings(), routing().findings(), ineffective())
                    .flatMap(List::stream)
                    .distinct()
                    .sorted()
                    .toList();
            findings = known;
        }
        return known;
    }

    /** The fault behind each {@link #MALFORMED} finding, with the path of its field. */
    public Map<Ref, MalformedException> malformed() {
        return inventory.malformed().stream()
                .collect(Collectors.toMap(Outline::ref, Outline.Malformed::fault, (one, other) -> one, TreeMap::new));
    }

    /** Every object that was read, whether it is drawn or not. */
    public List<Ref> objects() {
        return inventory.all().stream().map(Outline::ref).toList();
    }

    public Optional<Resource> object(Ref ref) {
        return Optional.ofNullable(inventory.get(ref)).map(Outline::source);
    }

    /** What controllers say of the object; none if it is not here. Internal. */
    public List<Report> reports(Ref ref) {
        return object(ref).map(Report::of).orElse(List.of());
    }

    /** Of all five kinds, attached or not. */
    public List<Ref> routes() {
        return inventory.all(Route.class).stream().map(Route::ref).toList();
    }

    /**
     * The paths that bear on an object, with their effective policies. A route has one for each listener that admits
     * it and each rule, and so none if it is not attached. Those of a Gateway or a GatewayClass end at the listeners. A
     * policy has those that it stands on, with its own kind alone. Any other object has those of what it is linked to.
     */
    public List<PolicyPath> paths(Ref object) {
        return new Reach(inventory, graph(), placements(), paths()).paths(object);
    }

    /** The paths that a route would have if its absent Gateway or Namespace, kept in other files, admitted it. */
    public List<PolicyPath> presumedPaths(Ref object) {
        return guards().presumedPathsOf(object);
    }

    /** The names of a Gateway's listeners or of a route's rules. */
    public List<String> sections(Ref object) {
        return object.kind().equals(Kinds.SERVICE)
                ? List.of()
                : inventory.sections(object).stream()
                        .map(node -> String.valueOf(node.section()))
                        .toList();
    }

    /**
     * @param section one of {@link #sections}, to leave out the paths that do not pass through it; empty for all
     * @return empty if there is no such object
     */
    public Optional<Explanation> explain(Ref object, String section) {
        return object(object).map(found -> Explanation.of(this, object, section));
    }

    public View whole() {
        return new View(graph(), findings());
    }

    /** The namespace's objects, and all that they hang from. */
    public View inNamespace(String namespace) {
        List<Node> inside = graph().nodes().stream()
                .filter(node -> node.object().namespace().equals(namespace))
                .toList();
        return whole().keeping(Graph.reach(inside, graph()::parents));
    }

    /** The object, all that it hangs from, all that hangs from it, and the policies on any of these. */
    public View around(Ref object) {
        return whole().keeping(new Reach(inventory, graph(), placements(), paths()).surroundings(object));
    }

    /** The forbidden kinds that only their schema marks as policies. They make protections unknown. Internal. */
    public Set<Kind> suspectedKinds() {
        return inventory.suspected();
    }

    Wiring.Result wiring() {
        return wiring;
    }

    Inventory inventory() {
        return inventory;
    }

    /** For one question on one thread. Internal. */
    public Guards guards() {
        return new Guards(this, wiring);
    }

    /** Kept, since every question about a route on the listener begins with it. */
    Entrance entrance(Node listener) {
        return entrances.computeIfAbsent(listener, node -> new Entrance(node, inventory, wiring));
    }

    Placements placements() {
        return wiring.placements();
    }

    /** Empty if the rulebook has no judge of it, or the judge lacks a kind. */
    Optional<Map<Ref, Map<String, Verdict>>> mutualTls() {
        Rulebook.MutualTlsJudge judge = rulebook.mutualTls();
        if (mutualTls == null && judge != null && inventory.couldRead(GatewayApi.REFERENCE_GRANT)) {
            mutualTls = judge.judge(Snapshot.of(
                    inventory.all().stream()
                            .filter(outline -> !(outline instanceof Route
                                    || outline instanceof Service
                                    || outline instanceof Outline.Malformed
                                            && outline.ref().kind().equals(GatewayApi.GATEWAY)))
                            .map(Outline::source)
                            .toList(),
                    Set.of()));
        }
        return Optional.ofNullable(mutualTls);
    }

    private List<Finding> ineffective() {
        return placements().isEmpty() ? List.of() : Ineffective.in(inventory, paths());
    }

    private Paths paths() {
        return new Paths(inventory, graph(), guards());
    }

    @Override
    public String toString() {
        return graph().toString();
    }
}
