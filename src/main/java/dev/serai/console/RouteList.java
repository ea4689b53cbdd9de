package dev.serai.console;

import dev.serai.camel.ClusterComponent.Workload;
import dev.serai.camel.RouteModel;
import dev.serai.camel.routes.RouteError;
import dev.serai.camel.routes.RunningFile;
import dev.serai.camel.trace.Traces;
import dev.serai.resource.Redaction;
import java.util.List;
import java.util.Objects;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SendDefinition;

/** Each route file as it runs, and the edits that were refused. */
record RouteList(List<File> files, List<RouteError> errors) {
    record File(String job, String source, List<Route> routes) {}

    record Route(String id, String description, String from, int queued, int retrying, List<Step> steps) {}

    /** @param count how many messages have reached it since the start */
    record Step(String id, String description, String does, int depth, long count) {}

    static RouteList of(Exhibit exhibit) {
        return new RouteList(
                exhibit.routes().running().stream()
                        .map(file -> file(file, exhibit))
                        .toList(),
                exhibit.routes().errors());
    }

    private static File file(RunningFile running, Exhibit exhibit) {
        return new File(
                running.file().job(),
                running.file().source(),
                running.routes().stream().map(route -> route(route, exhibit)).toList());
    }

    private static Route route(RouteDefinition route, Exhibit exhibit) {
        List<Workload> loads = exhibit.component().workloads().stream()
                .filter(load -> load.route().equals(route.getRouteId()))
                .toList();
        return new Route(
                route.getRouteId(),
                Objects.toString(route.getDescriptionText(), ""),
                endpoint(route.getEndpointUrl()),
                loads.stream().mapToInt(Workload::queued).sum(),
                loads.stream().mapToInt(Workload::retrying).sum(),
                RouteModel.steps(route).stream()
                        .map(step -> step(step, exhibit.component().traces()))
                        .toList());
    }

    private static Step step(ProcessorDefinition<?> step, Traces traces) {
        int depth = 0;
        for (var above = step.getParent();
                above != null && !(above instanceof RouteDefinition);
                above = above.getParent()) {
            depth++;
        }
        String id = Objects.requireNonNullElse(step.getId(), step.getShortName());
        return new Step(
                id,
                Objects.toString(step.getDescriptionText(), ""),
                step instanceof SendDefinition<?> send ? endpoint(send.getEndpointUri()) : step.getShortName(),
                depth,
                traces.count(id));
    }

    // Options may hold credentials.
    private static String endpoint(String uri) {
        return Redaction.text(uri.replaceFirst("(?s)(?<!\\{\\{)\\?.*", ""));
    }
}
