package dev.serai.gatewayclass;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.sandbox.Crds;
import dev.serai.testing.Audit;
import dev.serai.testing.Request;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GatewayClassIT {
    private static final String CLASS = "GatewayClass";
    private static final String CRD = "gatewayclasses.gateway.networking.k8s.io";

    private final TestCluster shared = TestCluster.shared();
    private final String namespace = shared.newNamespace();
    private final String controller = "example.com/" + namespace;
    private final String first = namespace + "-first";
    private final String second = namespace + "-second";
    private TestCluster cluster = shared;

    @AfterEach
    void deleteClasses() {
        shared.list(CLASS, "").stream()
                .map(each -> each.get("metadata", "name").text())
                .filter(List.of(first, second)::contains)
                .forEach(name -> shared.delete(CLASS, "", name));
    }

    @Test
    void verdictsFollowTheContourDeploymentAndTheTimeMovesOnlyWithTheStatus() {
        parameters(namespace, "another-name", "{}");
        parameters(shared.newNamespace(), "envoy", "{}");
        gatewayClass(first, controller, reference());
        gatewayClass(second, controller, reference());
        try (RunningSerai serai = start()) {
            Instant refused = since(awaitAccepted(first, "False", "/envoy does not exist"));
            await().until(() -> Instant.now().isAfter(refused.plusSeconds(1)));

            parameters(namespace, "envoy", "{logLevel: loud}");
            assertThat(since(awaitAccepted(first, "False", "logLevel is \"loud\"")))
                    .isEqualTo(refused);

            parameters(namespace, "envoy", "{logLevel: info}");
            assertThat(since(awaitAccepted(first, "True", "accepted"))).isAfter(refused);
            awaitAccepted(second, "True", "accepted");

            parameters(namespace, "envoy", "{workloadType: Job}");
            awaitAccepted(first, "False", "workloadType");
            awaitAccepted(second, "False", "workloadType");

            cluster.delete("ContourDeployment", namespace, "envoy");
            awaitAccepted(first, "False", "does not exist");
        }
    }

    @Test
    void onlyOurClassIsWrittenOnceAndNeverAtRestAfterARestartOrWhenGone() {
        gatewayClass(first, controller, "null");
        gatewayClass(second, "example.com/other", "null");
        Audit audit = cluster.audit();
        try (RunningSerai serai = start()) {
            awaitAccepted(first, "True", "accepted");
            serai.awaitRest();
        }
        try (RunningSerai serai = start()) {
            serai.awaitRest();
            cluster.delete(CLASS, "", first);
            serai.awaitRest();
        }

        assertThat(audit.writes()).extracting(Request::name).containsExactly(first);
    }

    @Test
    void aForeignConditionKeepsItsPlaceAndGeneration() {
        gatewayClass(first, controller, "null");
        Json foreign = cluster.patchStatus(CLASS, "", first, """
                status:
                  conditions:
                    - {type: Accepted, status: "True", reason: Accepted, message: old, observedGeneration: 1,
                       lastTransitionTime: "2020-01-01T00:00:00Z"}
                    - {type: example.com/Audited, status: "True", reason: Seen, message: fine, observedGeneration: 1,
                       lastTransitionTime: "2020-01-01T00:00:00Z"}
                """)
                .get("status", "conditions")
                .items()
                .get(1);
        cluster.patch(CLASS, "", first, "spec: {description: edited}");

        try (RunningSerai serai = start()) {
            Json accepted = awaitAccepted(first, "True", "accepted");

            assertThat(accepted.get("observedGeneration").integer(0)).isEqualTo(2);
            assertThat(since(accepted)).isEqualTo("2020-01-01T00:00:00Z");
            assertThat(cluster.get(CLASS, "", first).get("status", "conditions").items())
                    .containsExactly(accepted, foreign, cluster.condition(CLASS, "", first, "SupportedVersion"));
        }
    }

    @Test
    void theCheckFromTheManualCanBeAdded(@TempDir Path routes) throws IOException {
        String check =
                Files.readString(Path.of("docs/routes.md")).split("(?s).*same depth:\n\n```yaml\n|```\n\nSave it")[1];
        String lastStep = "              - to:\n                  id: write-class-status";
        Files.writeString(
                routes.resolve("gateway-class.camel.yaml"),
                Files.readString(Path.of("routes/gateway-class.camel.yaml")).replace(lastStep, check + lastStep));
        gatewayClass(first, controller, "null");

        try (RunningSerai serai = start("--routes", routes.toString())) {
            awaitAccepted(first, "False", "Label " + first + " with example.com/owner");
            cluster.patch(CLASS, "", first, "metadata: {labels: {example.com/owner: shop}}");
            awaitAccepted(first, "True", "accepted");
        }
    }

    @Test
    void crdsAreFollowedAsTheyArriveAndAMalformedClassFailsAlone() {
        try (TestCluster empty = TestCluster.fresh()) {
            cluster = empty;
            cluster.namespace(namespace);
            try (RunningSerai serai = start()) {
                cluster.apply(Crds.standIns().get(Kind.parse("GatewayClass.gateway.networking.k8s.io")));
                gatewayClass(first, controller, "not-an-object");
                gatewayClass(second, controller, reference());
                awaitAccepted(second, "False", "does not exist");
                awaitCondition(second, "SupportedVersion", "True", "is supported");

                cluster.installCrds("ContourDeployment");
                parameters(namespace, "envoy", "{}");
                awaitAccepted(second, "True", "accepted");

                cluster.patch(
                        Kind.CRD.toString(),
                        "",
                        CRD,
                        "metadata: {annotations: {gateway.networking.k8s.io/bundle-version: v9.9.9}}");
                awaitCondition(second, "SupportedVersion", "False", "v9.9.9");
                awaitAccepted(second, "True", "accepted");
                assertThat(cluster.get(CLASS, "", first).get("status").exists()).isFalse();
            }
        }
    }

    private RunningSerai start(String... more) {
        return RunningSerai.start(
                cluster,
                Stream.concat(Stream.of("--jobs", "gateway-class", "--controller-name", controller), Stream.of(more))
                        .toArray(String[]::new));
    }

    private String reference() {
        return "{group: projectcontour.io, kind: ContourDeployment, namespace: %s, name: envoy}".formatted(namespace);
    }

    private void gatewayClass(String name, String controllerName, String parametersRef) {
        cluster.apply("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: GatewayClass
                metadata: {name: %s}
                spec: {controllerName: %s, parametersRef: %s}
                """.formatted(name, controllerName, parametersRef).replace(", parametersRef: null", ""));
    }

    private void parameters(String where, String name, String envoy) {
        cluster.apply("""
                apiVersion: projectcontour.io/v1alpha1
                kind: ContourDeployment
                metadata: {namespace: %s, name: %s}
                spec: {envoy: %s}
                """.formatted(where, name, envoy));
    }

    private Json awaitAccepted(String name, String status, String words) {
        return awaitCondition(name, "Accepted", status, words);
    }

    private Json awaitCondition(String name, String type, String status, String words) {
        return await().until(
                        () -> cluster.condition(CLASS, "", name, type),
                        found -> found.get("status").text().equals(status)
                                && found.get("message").text().contains(words));
    }

    private static Instant since(Json condition) {
        return Instant.parse(condition.get("lastTransitionTime").text());
    }
}
