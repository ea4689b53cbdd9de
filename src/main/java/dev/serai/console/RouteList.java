package dev.serai.console;

import dev.serai.camel.ClusterComponent.Workload;
import dev.serai.camel.routes.RouteError;
import dev.serai.camel.routes.RunningFile;
import dev.serai.camel.trace.Traces.Tally;
import dev.serai.console.KindWarnings.Warning;
import dev.serai.console.StepRows.Step;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.jspecify.annotations.Nullable;

/**
 * Each route file and catalogue file as it runs, and the edits that were refused.
 *
 * @param errors a whole folder's has its path as the job
 */
record RouteList(List<File> files, List<RouteError> errors, List<Catalogue> catalogues) {
    /** @param handlers such as {@code onException}, which its routes share, counts and all */
    record File(String job, String source, List<Route> routes, List<Step> handlers, String started, boolean packed) {}

    /** @param failing objects whose last pass or review failed */
    record Route(
            String id,
            String description,
            String from,
            int queued,
            int retrying,
            int failing,
            List<Step> steps,
            List<Warning> warnings) {}

    record Catalogue(String job, String source, List<String> kinds, List<Warning> warnings) {}

    static RouteList of(Exhibit exhibit) {
        KindWarnings warnings = new KindWarnings(exhibit.component().clusters());
        List<Workload> loads = exhibit.component().workloads();
        Map<String, Tally> tallies = exhibit.component().traces().tallies();
        return new RouteList(
                exhibit.routes().running().stream()
                        .map(file -> file(file, warnings.of(file), loads, tallies))
                        .toList(),
                exhibit.routes().errors(),
                exhibit.routes().catalogued().entrySet().stream()
                        .map(each -> new Catalogue(
                                each.getKey().job(),
                                each.getKey().source(),
                                each.getValue().stream().map(Object::toString).toList(),
                                warnings.of(each.getKey(), each.getValue())))
                        .toList());
    }

    private static File file(
            RunningFile running, List<Warning> warnings, List<Workload> loads, Map<String, Tally> tallies) {
        StepRows rows = new StepRows(running);
        return new File(
                running.file().job(),
                running.file().source(),
                running.routes().stream()
                        .map(route -> route(route, rows, warnings, loads, tallies.get(route.getRouteId())))
                        .toList(),
                rows.of(running.routes().stream()
                        .flatMap(route -> route.getOutputs().stream())
                        .filter(ProcessorDefinition::isTopLevelOnly)
                        .distinct()
                        .toList()),
                running.started().truncatedTo(ChronoUnit.SECONDS).toString(),
                running.file().packed());
    }

    private static Route route(
            RouteDefinition route, StepRows rows, List<Warning> warnings, List<Workload> all, @Nullable Tally tally) {
        String id = route.getRouteId();
        List<Workload> loads =
                all.stream().filter(load -> load.route().equals(id)).toList();
        return new Route(
                id,
                Objects.toString(route.getDescriptionText(), ""),
                StepRows.endpoint(route.getEndpointUrl()),
                loads.stream().mapToInt(Workload::queued).sum(),
                loads.stream().mapToInt(Workload::retrying).sum(),
                tally == null ? 0 : tally.failing(),
                rows.of(route.getOutputs().stream()
                        .filter(step -> !step.isTopLevelOnly())
                        .toList()),
                warnings.stream().filter(warning -> warning.route().equals(id)).toList());
    }
}
