package dev.serai.operator;

import dev.serai.camel.Mode;
import dev.serai.camel.routes.IntegrationFile;
import dev.serai.camel.routes.RouteError;
import dev.serai.camel.routes.RouteFile;
import dev.serai.camel.routes.RunningFile;
import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.resource.CannotRunException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What loading the route files without a cluster has shown.
 *
 * @param good the user's own files that have no error
 */
public record Validation(List<RouteFile> good, List<RouteError> warnings, List<RouteError> errors) {
    /** @throws CannotRunException if there is no file to judge */
    public static Validation of(Settings settings) throws InterruptedException {
        try (ManifestCluster empty = new ManifestCluster("no cluster");
                Operator operator = new Operator(settings, Mode.MANIFESTS, empty, empty)) {
            List<RouteError> errors = new ArrayList<>(operator.tryStart());
            List<RouteError> warnings = new ArrayList<>(
                    settings.integration().map(IntegrationFile::warnings).orElse(List.of()));
            operator.routes()
                    .unknownKinds()
                    .forEach(unknown -> (unknown.misspelt() ? errors : warnings).add(unknown.where()));
            List<RouteFile> good = Stream.concat(
                            operator.routes().running().stream().map(RunningFile::file),
                            operator.routes().catalogueFiles().stream())
                    .filter(file -> !file.packed()
                            && errors.stream().noneMatch(error -> error.job().equals(file.job())))
                    .toList();
            if (good.isEmpty() && errors.isEmpty()) {
                throw new CannotRunException("There is no route file to check in " + settings.text(Setting.ROUTES)
                        + "; name a folder that holds *.yaml or *.yml files itself.");
            }
            return new Validation(good, warnings, errors);
        }
    }
}
