package dev.serai.topology;

import dev.serai.policy.Defence;
import dev.serai.policy.Distinctions;
import dev.serai.policy.Probe;
import dev.serai.policy.Protection;
import dev.serai.policy.Protections;
import dev.serai.policy.Region;
import dev.serai.policy.TargetRef;
import dev.serai.policy.Verdict;
import dev.serai.resource.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What guards one path. It belongs to the {@link Guards} that made it, and is not thread-safe. Internal. */
public final class Guard {
    private static final Probe ANY = new Probe("", "GET", "/");

    private final Topology topology;
    private final PolicyPath path;
    private final Map<TargetRef, Leg> backends;
    private final List<Leg> legs;
    private final Supplier<List<Region>> regions;

    /**
     * @param backends each with its port number as the section
     * @param legs those of the backends, each once; a path without a backend has one too
     */
    Guard(
            Topology topology,
            List<Node> nodes,
            Map<TargetRef, Leg> backends,
            List<Leg> legs,
            Supplier<List<Region>> regions) {
        this.topology = topology;
        this.backends = backends;
        this.legs = legs;
        this.regions = regions;
        this.path = new PolicyPath(
                nodes,
                legs.size() == 1
                        ? legs.get(0).policies()
                        : List.copyOf(legs.stream()
                                .flatMap(leg -> leg.policies().stream())
                                .collect(Collectors.toMap(Effective::kind, each -> each, Effective::plus, TreeMap::new))
                                .values()));
    }

    public PolicyPath path() {
        return path;
    }

    /** For one request. A protection that only some of the rule's backends have is conditional. */
    public Protections protections(Probe probe) {
        return legs.stream()
                .map(leg -> leg.defence(topology).against(probe))
                .reduce(Protections::or)
                .orElseThrow();
    }

    /** For all the requests that the path may get. A protection that only some of them have is conditional. */
    public Protections protections() {
        if (distinctions().isEmpty()) {
            return protections(ANY);
        }
        return regions.get().stream()
                .flatMap(region -> legs.get(0).defence(topology).probes(region).stream())
                .map(this::protections)
                .reduce(Protections::or)
                .orElseGet(() -> protections(ANY));
    }

    /** Off for a backend that the rule does not have. */
    public Verdict backendTls(Ref backend, int port) {
        Leg leg = backends.get(new TargetRef(backend, String.valueOf(port)));
        return leg == null ? Verdict.OFF : leg.defence(topology).against(ANY).get(Protection.BACKEND_TLS);
    }

    /** Only what stands on the Gateway draws any, so they are the same for all paths through one listener. */
    public Distinctions distinctions() {
        return legs.get(0).distinctions(topology);
    }

    /** Those among the requests to that host, in lower case, with any port. The rules of other hosts draw none. */
    public Distinctions distinctions(String host) {
        return legs.get(0).defence(topology).distinctions(host);
    }

    /** Whether both, which may be of two topologies, give every request and every backend the same protections. */
    public boolean sameAs(Guard other) {
        if (legs.size() == 1 && other.legs.size() == 1) {
            return legs.get(0).defence(topology).equals(other.legs.get(0).defence(other.topology));
        }
        return defences().equals(other.defences());
    }

    private Map<TargetRef, Defence> defences() {
        Map<TargetRef, Defence> defences = new HashMap<>();
        backends.forEach((backend, leg) -> defences.put(backend, leg.defence(topology)));
        return defences;
    }

    List<Leg> legs() {
        return legs;
    }
}
