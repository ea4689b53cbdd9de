package dev.serai.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * From a listener through one rule to its backends, with all that guards it.
 *
 * @param rule null if the way ends at the listener
 * @param legs one for each backend, or one without any
 */
public record Way(Listener listener, @Nullable Rule rule, List<Leg> legs) {
    /**
     * @param fault why the backend takes no requests; empty if it does
     * @param excused whether the fault is only an object that is {@link Model#isElsewhere kept elsewhere}
     */
    public record Leg(@Nullable Backend backend, String fault, boolean excused, Guards guards) {
        public boolean isServed() {
            return backend != null && backend.weight() > 0 && (fault.isEmpty() || excused);
        }

        boolean actsLike(Leg other) {
            return Objects.equals(backend, other.backend)
                    && fault.equals(other.fault)
                    && excused == other.excused
                    && (guards == other.guards
                            || guards.defence().equals(other.guards.defence())
                                    && guards.policies().equals(other.guards.policies()));
        }
    }

    /** Of its first leg. What stands above the backends is the same for all. */
    public Defence defence() {
        return legs.get(0).guards.defence();
    }

    /** One for each kind that has a policy on it. */
    public List<Effective> policies() {
        return legs.size() == 1
                ? legs.get(0).guards.policies()
                : List.copyOf(legs.stream()
                        .flatMap(leg -> leg.guards.policies().stream())
                        .collect(Collectors.toMap(Effective::kind, each -> each, Effective::plus, TreeMap::new))
                        .values());
    }

    public PolicyPath path() {
        List<Node> nodes = new ArrayList<>(listener.nodes());
        if (rule != null) {
            nodes.addAll(List.of(Node.of(rule.route()), rule.node()));
        }
        return new PolicyPath(nodes, policies());
    }

    /** A protection that only some of the backends have is conditional. */
    public Protections protections(Request request) {
        Protections all = legs.get(0).guards.defence().against(request);
        for (Leg leg : legs.subList(1, legs.size())) {
            all = all.or(leg.guards.defence().against(request));
        }
        return all;
    }

    /** The tests by which its guards tell apart the requests for a hostname. */
    public List<FieldTest> distinctions(String hostname) {
        return legs.size() == 1
                ? legs.get(0).guards.defence().distinctions(hostname)
                : legs.stream()
                        .flatMap(leg -> leg.guards.defence().distinctions(hostname).stream())
                        .distinct()
                        .toList();
    }

    /** Whether both, which may be of two models, treat every request alike. */
    public boolean actsLike(Way other) {
        if (!Objects.equals(rule, other.rule) || listener.isHttp() != other.listener.isHttp()) {
            return false;
        }
        for (int i = 0; i < legs.size(); i++) {
            if (!legs.get(i).actsLike(other.legs.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Such as {@code rule-1 via edge/public#web}. */
    @Override
    public String toString() {
        return (rule == null ? "" : rule.name() + " via ") + listener.node().qualifiedName();
    }
}
