package dev.serai.console;

import dev.serai.camel.ClusterComponent.Workload;
import dev.serai.camel.routes.RouteError;
import dev.serai.camel.routes.RunningFile;
import dev.serai.camel.trace.PassRecord;
import dev.serai.camel.trace.PassRecord.StepRecord;
import dev.serai.console.KindWarnings.Warning;
import dev.serai.console.StepRows.Step;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;

/**
 * Each route file and catalogue file as it runs, and the edits that were refused.
 *
 * @param errors a whole folder's has its path as the job
 */
record RouteList(List<File> files, List<RouteError> errors, List<Catalogue> catalogues) {
    /** @param handlers such as {@code onException}, which its routes share, counts and all */
    record File(String job, String source, List<Route> routes, List<Step> handlers, String started, boolean packed) {}

    /** @param failing objects whose last pass or review failed, in this route */
    record Route(
            String id,
            String description,
            String from,
            int queued,
            int retrying,
            long failing,
            List<Step> steps,
            List<Warning> warnings) {}

    record Catalogue(String job, String source, List<String> kinds, List<Warning> warnings) {}

    static RouteList of(ConsoleSources sources) {
        KindWarnings warnings = new KindWarnings(sources.component().clusters());
        List<Workload> loads = sources.component().workloads();
        Map<String, Long> failing = sources.component().traces().unmended().stream()
                .flatMap(RouteList::failedIn)
                .collect(Collectors.groupingBy(route -> route, Collectors.counting()));
        return new RouteList(
                sources.routes().running().stream()
                        .map(file -> file(file, warnings.of(file), loads, failing))
                        .toList(),
                sources.routes().errors(),
                sources.routes().catalogued().entrySet().stream()
                        .map(each -> new Catalogue(
                                each.getKey().job(),
                                each.getKey().source(),
                                each.getValue().stream().map(Object::toString).toList(),
                                warnings.of(each.getKey(), each.getValue())))
                        .toList());
    }

    /** The pass's own route, and the {@code direct:} routes in which a step failed. */
    private static Stream<String> failedIn(PassRecord pass) {
        return Stream.concat(
                        Stream.of(pass.route()),
                        pass.steps().stream().filter(StepRecord::failed).map(StepRecord::route))
                .distinct();
    }

    private static File file(
            RunningFile running, List<Warning> warnings, List<Workload> loads, Map<String, Long> failing) {
        StepRows rows = new StepRows(running);
        return new File(
                running.file().job(),
                running.file().source(),
                running.routes().stream()
                        .map(route -> route(route, rows, warnings, loads, failing.getOrDefault(route.getRouteId(), 0L)))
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
            RouteDefinition route, StepRows rows, List<Warning> warnings, List<Workload> all, long failing) {
        String id = route.getRouteId();
        List<Workload> loads =
                all.stream().filter(load -> load.route().equals(id)).toList();
        return new Route(
                id,
                Objects.toString(route.getDescriptionText(), ""),
                StepRows.endpoint(route.getEndpointUrl()),
                loads.stream().mapToInt(Workload::queued).sum(),
                loads.stream().mapToInt(Workload::retrying).sum(),
                failing,
                rows.of(route.getOutputs().stream()
                        .filter(step -> !step.isTopLevelOnly())
                        .toList()),
                warnings.stream().filter(warning -> warning.route().equals(id)).toList());
    }
}
