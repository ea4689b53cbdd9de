package dev.serai.console;

import dev.serai.camel.Access;
import dev.serai.camel.ClusterComponent;
import dev.serai.camel.Clusters.Followed;
import dev.serai.camel.Mode;
import dev.serai.camel.routes.RouteFolder;
import dev.serai.cluster.Cache;
import dev.serai.cluster.members.Directory;
import dev.serai.fleet.FleetTable;
import dev.serai.resource.Kind;
import dev.serai.resource.Redaction;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The fleet as this replica knows it, from memory alone, and what it does not know. */
record FleetSurvey(boolean on, List<String> caveats, FleetTable table) {
    private static final Kind SET = Kind.parse("ConstraintSet.serai.dev");

    static FleetSurvey of(ConsoleSources sources) {
        ClusterComponent component = sources.component();
        Directory directory = component.clusters().directory();
        if (directory.settings().sources().isEmpty()) {
            return new FleetSurvey(false, List.of(), new FleetTable(List.of(), List.of()));
        }
        Optional<Cache> sets = sets(component);
        String doubt = doubt(sources, sets);
        List<String> caveats = new ArrayList<>();
        if (!directory.roster().isComplete()) {
            caveats.add("The members have not been listed yet.");
        }
        if (directory.census().containsKey("ListingFailed") && doubt.isEmpty()) {
            caveats.add("A source of members cannot be listed, so there may be more than these.");
        }
        if (!doubt.isEmpty()) {
            caveats.add("What the members hold is not known: " + doubt + ".");
        } else if (component.mode() == Mode.DRY_RUN) {
            caveats.add("This is a dry run, so a member that lacks something stays pending.");
        }
        if (sets.filter(cache -> cache.state().phase() == Cache.Phase.ABSENT).isPresent()) {
            caveats.add("The ConstraintSet CRD is not installed. The members keep what they hold.");
        }
        return new FleetSurvey(
                true,
                caveats,
                FleetTable.of(
                        sets.map(Cache::lastSeen).orElse(List.of()).stream()
                                .map(Resource::json)
                                .toList(),
                        directory.roster().members().stream()
                                .map(Resource::json)
                                .toList(),
                        doubt));
    }

    /** Empty unless a route reads them. */
    static Optional<Cache> sets(ClusterComponent component) {
        String namespace = component.clusters().directory().settings().operatorNamespace();
        return component.clusters().followed().stream()
                .filter(each -> each.cluster().equals(Access.HOME))
                .map(Followed::cache)
                .filter(cache -> cache.scope().kind().equals(SET)
                        && cache.scope().namespace().equals(namespace))
                .findFirst();
    }

    private static String doubt(ConsoleSources sources, Optional<Cache> sets) {
        boolean syncs = sources.routes().running().stream()
                .flatMap(file -> file.routes().stream())
                .anyMatch(route -> RouteFolder.FLEET_JOB.equals(route.getRouteId()));
        if (!syncs || sets.isEmpty()) {
            return "the job " + RouteFolder.FLEET_JOB + " is off";
        } else if (!sources.component().leading()) {
            return "only the leader connects to members";
        } else if (sources.component().mode() == Mode.MANIFESTS) {
            return "on manifests Serai connects to no member";
        }
        Cache.State state = sets.get().state();
        return state.phase().known() ? "" : "the hub cannot be read (" + Redaction.text(state.detail()) + ")";
    }

    long failing() {
        return table.members().stream()
                .filter(row -> row.verdict().state() == FleetTable.State.FAILING)
                .count();
    }
}
