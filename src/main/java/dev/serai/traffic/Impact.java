package dev.serai.traffic;

import dev.serai.topology.Topology;
import java.util.List;

/**
 * What a change does to requests. Internal.
 *
 * @param harms errors first
 */
public record Impact(List<Harm> harms, List<Rerouting> reroutings) {
    public static final Impact NONE = new Impact(List.of(), List.of());

    /** @param whole whether the topologies hold a whole cluster, and not files that may leave objects out */
    public static Impact of(Topology before, Topology after, boolean whole) {
        return new Comparison(new Side(before, before), new Side(after, before), whole).impact();
    }
}
