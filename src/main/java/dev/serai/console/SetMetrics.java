package dev.serai.console;

import dev.serai.camel.ClusterComponent;
import dev.serai.fleet.Tally;
import dev.serai.resource.Condition;
import dev.serai.resource.Resource;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.List;

/** Each ConstraintSet's status as metrics. They are counted afresh, since a set may be too large to store one. */
record SetMetrics(ClusterComponent component) implements MultiCollector {
    @Override
    public MetricSnapshots collect() {
        GaugeSnapshot.Builder ready = gauge("serai_set_ready", "1 while a ConstraintSet is Ready");
        GaugeSnapshot.Builder members = gauge("serai_set_members", "A ConstraintSet's members");
        GaugeSnapshot.Builder violations = gauge("serai_set_violations", "What the audits of a ConstraintSet found");
        for (Tally set : tallies()) {
            Condition condition = set.ready();
            Labels name = Labels.of("set", set.name());
            ready.dataPoint(
                    point(condition.status() == Condition.Status.TRUE ? 1 : 0, name.add("reason", condition.reason())));
            set.members().forEach((state, count) -> members.dataPoint(point(count, name.add("state", state))));
            set.violations().ifPresent(count -> violations.dataPoint(point(count, name)));
        }
        return MetricSnapshots.of(ready.build(), members.build(), violations.build());
    }

    // Only the leader hears from members.
    private List<Tally> tallies() {
        return FleetSurvey.sets(component)
                .filter(sets -> component.leading())
                .map(sets -> Tally.of(
                        sets.lastSeen().stream().map(Resource::json).toList(),
                        component.clusters().directory().roster().members().stream()
                                .map(Resource::json)
                                .toList()))
                .orElse(List.of());
    }

    private static GaugeSnapshot.Builder gauge(String name, String help) {
        return GaugeSnapshot.builder().name(name).help(help);
    }

    private static GaugeDataPointSnapshot point(double value, Labels labels) {
        return GaugeDataPointSnapshot.builder().value(value).labels(labels).build();
    }
}
