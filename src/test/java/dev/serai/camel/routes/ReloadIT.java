package dev.serai.camel.routes;

import static dev.serai.testing.RouteDir.eventually;
import static dev.serai.testing.RouteDir.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadIT {
    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();

    @TempDir
    Path routes;

    @BeforeEach
    void leaveOnlyTheTestsOwnRoutes() {
        RouteFolder.PACKED_JOBS.forEach(job -> write(routes, job, "[]"));
        account("a");
    }

    @Test
    void aFileIsAddedChangedAndRemovedAndNoOtherIsTouched() throws IOException {
        write(routes, "other", stamp("other", "same"));
        try (RunningSerai serai = start()) {
            serai.awaitRest();
            Object other = running(serai, "other");

            Path file = write(routes, "mine", stamp("mine", "one"));
            eventually().until(() -> stamp("a").equals("one"));
            write(routes, "mine", stamp("mine", "two"));
            eventually().until(() -> stamp("a").equals("two"));
            Files.delete(file);
            eventually().until(() -> running(serai, "mine") == null);

            assertThat(running(serai, "other")).isSameAs(other);
            assertThat(serai.passes("mine")).anyMatch(pass -> pass.cause().equals("reload"));
            assertThat(serai.admin("/observe/metrics").body()).contains("serai_reloads_total{result=\"loaded\"} 3");
        }
    }

    @Test
    void aBadEditLeavesTheLastGoodVersionRunningUntilItIsMended() {
        String good = stamp("mine", "good");
        write(routes, "mine", good);
        write(routes, "other", stamp("other", "same"));
        Map<String, String> faults = Map.of(
                good.replace("    steps:", "    steps: ["),
                "mine.camel.yaml:7: ",
                good.replace("cluster:apply", "clutser:apply"),
                "mine.camel.yaml:12: no component has the scheme",
                good.replace("id: mine", "id: other"),
                "duplicate route id other",
                good + "        - threads: {executorService: missing}\n",
                "missing");
        try (RunningSerai serai = start()) {
            int round = 0;
            for (var fault : faults.entrySet()) {
                write(routes, "mine", fault.getKey());
                eventually()
                        .untilAsserted(() -> assertThat(serai.routes().errors())
                                .singleElement()
                                .asString()
                                .contains(fault.getValue()));
                String name = account("new-" + ++round);
                eventually().until(() -> stamp(name).equals("good"));
                assertThat(serai.admin("/observe/metrics").body()).contains("serai_route_file_broken{file=\"mine\"} 1");
            }

            write(routes, "mine", stamp("mine", "mended"));
            eventually()
                    .until(() -> stamp("a").equals("mended")
                            && serai.routes().errors().isEmpty());
        }
    }

    @Test
    void aConfigMapsSwapOfItsSymlinkIsSeen() throws IOException {
        write(Files.createDirectory(routes.resolve("..one")), "mine", stamp("mine", "one"));
        write(Files.createDirectory(routes.resolve("..two")), "mine", stamp("mine", "two"));
        Files.createSymbolicLink(routes.resolve("..data"), Path.of("..one"));
        Files.createSymbolicLink(routes.resolve("mine.camel.yaml"), Path.of("..data/mine.camel.yaml"));
        try (RunningSerai serai = start()) {
            eventually().until(() -> stamp("a").equals("one"));

            Path next = Files.createSymbolicLink(routes.resolve("..data_tmp"), Path.of("..two"));
            Files.move(next, routes.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);

            eventually().until(() -> stamp("a").equals("two"));
            assertThat(serai.routes().errors()).isEmpty();
        }
    }

    @Test
    void noAdmissionRequestIsLostToAReload() {
        String hook = """
                - from:
                    uri: cluster:admit?kind=ConfigMap&path=/stamp
                    steps: [{to: "direct:stamp"}]
                - from:
                    uri: direct:stamp
                    steps: [{to: "cluster:patch?path=/metadata/labels/version&value=%d"}]
                """;
        write(routes, "hook", hook.formatted(0));
        Json object = TestCluster.yaml("{apiVersion: v1, kind: ConfigMap, metadata: {name: c, labels: {}}}");
        AdmissionRequest request = new AdmissionRequest(Ref.of(object), "v1", "CREATE", object, Json.ABSENT);
        try (RunningSerai serai = start()) {
            AtomicBoolean done = new AtomicBoolean();
            CompletableFuture<Set<Object>> answers = CompletableFuture.supplyAsync(() -> {
                Set<Object> versions = new HashSet<>();
                while (!done.get() || !versions.contains("4")) {
                    var answer = (AdmissionAnswer.Allowed) serai.component()
                            .admissions()
                            .admit("/stamp", request)
                            .orElseThrow();
                    versions.add(answer.patches().get(0).value());
                }
                return versions;
            });
            for (int version = 1; version <= 4; version++) {
                long before = serai.routes().reloads();
                write(routes, "hook", hook.formatted(version));
                eventually().until(() -> serai.routes().reloads() > before);
            }
            done.set(true);

            assertThat(answers.join()).containsExactlyInAnyOrder("0", "1", "2", "3", "4");
        }
    }

    @Test
    void aBadFileAtTheStartIsFatal() {
        write(routes, "mine", stamp("mine", "one").replace("whole", "hole"));

        assertThatThrownBy(this::start)
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("mine.camel.yaml:12: cluster:apply has no option \"hole\"");
    }

    private RunningSerai start() {
        return RunningSerai.start(cluster, "--routes=" + routes, "--operator-namespace=" + namespace);
    }

    private static Object running(RunningSerai serai, String job) {
        return serai.routes().running().stream()
                .filter(each -> each.file().job().equals(job))
                .findFirst()
                .orElse(null);
    }

    private static String stamp(String id, String value) {
        return """
                - route:
                    id: %s
                    from:
                      uri: cluster:watch
                      parameters: {kind: ServiceAccount, namespace: "{{operator-namespace}}"}
                      steps:
                        - setBody:
                            language:
                              language: manifest
                              expression: |
                                metadata: {name: "${header.CamelClusterName}", labels: {%1$s: %2$s}}
                        - to: {uri: "cluster:apply", parameters: {kind: ServiceAccount, whole: ""}}
                """.formatted(id, value);
    }

    private String stamp(String account) {
        return cluster.get("ServiceAccount", namespace, account)
                .get("metadata", "labels", "mine")
                .text();
    }

    private String account(String name) {
        cluster.apply("{apiVersion: v1, kind: ServiceAccount, metadata: {name: %s, namespace: %s}}"
                .formatted(name, namespace));
        return name;
    }
}
