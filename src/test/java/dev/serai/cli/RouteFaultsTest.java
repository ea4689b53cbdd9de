package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.camel.Mode;
import dev.serai.camel.RouteModel;
import dev.serai.camel.routes.RouteError;
import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.operator.Operator;
import dev.serai.operator.Settings;
import dev.serai.testing.RouteDir;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RouteFaultsTest {
    private static final String WATCH = """
            - from:
                uri: cluster:watch?kind=ConfigMap
                steps:
                  - log: first
            """;

    @TempDir
    Path routes;

    @Test
    void eachFaultIsNamedWithItsLineAndNoGoodFileSuffers() throws Exception {
        Map<String, String> faults = new LinkedHashMap<>();
        step(faults, "- lgo: x", "lgo");
        step(faults, "- to: cluster:gte", "there is no endpoint cluster:gte");
        step(faults, "- to: cluster:get?kind=Secret", "needs the option name");
        step(faults, "- to: cluster:list?kind=${body}", "the option group must declare");
        step(faults, "- to: cluster:list?kind=secrets", "as in a manifest");
        step(faults, "- to: cluster:list?kind=Secret&cluster=far", "must be home or user");
        step(faults, "- to: cluster:watch?kind=Secret", "use it under from");
        step(faults, "- to: cluster:condition?type=A&status=Yes&reason=B", "True, False or Unknown");
        step(faults, "- to: cluster:event?reason=A&message=one & 5% more", "RAW(...)");
        step(faults, "- to: kubernetes-config-maps:///?kubernetesClient=#home&operaton=x", "operaton");
        step(faults, "- to: log:{{unset}}", "unset");
        step(faults, "- toD: cluster:list?kind=${body}", "declares nothing");
        step(faults, "- bean: {ref: meshh}", "there is no bean \"meshh\"");
        step(faults, "- to: bean:mesh?method=vaildate", "has no method \"vaildate\"");
        step(faults, "- log: ${bdy}", "bdy");
        step(faults, "- log: ${variable.x?[a]}", "always null");
        step(faults, "- log: {id: check-parameters, message: x}", "duplicate step id check-parameters");
        step(faults, "- setBody: {language: {language: manifest, expression: 'a: [b'}}", "not valid YAML");
        RouteDir.write(routes, "good", WATCH);

        List<RouteError> errors = load();

        assertThat(errors).extracting(RouteError::job).containsExactlyInAnyOrderElementsOf(faults.keySet());
        assertThat(errors).allSatisfy(error -> assertThat(error.toString()).contains(":5: ", faults.get(error.job())));
    }

    @Test
    void filesAsPeopleSaveThemLoadOrSayWhyNot() throws Exception {
        RouteDir.write(routes, "windows", "\uFEFF" + WATCH.replace("\n", "\r\n"));
        RouteDir.write(routes, "commented", WATCH.replaceAll("(?m)^", "# "));
        Files.writeString(routes.resolve("short.yml"), "---\n" + WATCH);
        Files.writeString(routes.resolve("kustomization.yaml"), "resources: []");
        Files.writeString(routes.resolve(".#lock.yaml"), "someone@somewhere");
        RouteDir.write(routes, "blank", "");
        RouteDir.write(routes, "dashless", "route: {id: x}");
        RouteDir.write(routes, "twice", WATCH);
        Files.writeString(routes.resolve("twice.yml"), WATCH);
        Files.writeString(routes.resolve("wide.yaml"), WATCH, StandardCharsets.UTF_16);

        assertThat(load())
                .extracting(error -> error.job() + ": " + error.cause())
                .satisfiesExactlyInAnyOrder(
                        error -> assertThat(error).startsWith("blank: the file is empty"),
                        error -> assertThat(error).startsWith("dashless: a route file is a YAML list"),
                        error -> assertThat(error).startsWith("twice: it has the same base name"),
                        error -> assertThat(error).startsWith("wide: it is not UTF-8"));
    }

    @Test
    void everyShippedRouteAndStepHasAnIdAndADescription() throws InterruptedException {
        ManifestCluster files = new ManifestCluster("none");
        for (Map<String, String> given : List.of(Map.of("fleet", "secrets"), Map.of("routes", "examples/routes"))) {
            try (Operator operator = new Operator(new Settings(given), Mode.MANIFESTS, files, files)) {
                assertThat(operator.tryStart()).isEmpty();
                assertThat(operator.routes().running().stream().flatMap(file -> file.routes().stream()))
                        .hasSizeGreaterThan(5)
                        .allSatisfy(route -> {
                            assertThat(route.getDescriptionText()).isNotBlank();
                            assertThat(RouteModel.steps(route)).allSatisfy(step -> {
                                assertThat(step.getId()).matches("[a-z]+(-[a-z]+)*");
                                assertThat(step.getDescriptionText()).isNotBlank();
                            });
                        });
            }
        }
    }

    private void step(Map<String, String> faults, String step, String cause) {
        String job = "fault-" + faults.size();
        RouteDir.write(routes, job, WATCH + "      " + step + "\n");
        faults.put(job, cause);
    }

    private List<RouteError> load() throws InterruptedException {
        ManifestCluster files = new ManifestCluster("none");
        try (Operator operator =
                new Operator(new Settings(Map.of("routes", routes.toString())), Mode.MANIFESTS, files, files)) {
            return operator.tryStart();
        }
    }
}
