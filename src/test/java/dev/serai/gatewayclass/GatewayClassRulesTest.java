package dev.serai.gatewayclass;

import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.testing.CaseFiles;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GatewayClassRulesTest {
    static List<Named<Json>> acceptance() throws IOException {
        return CaseFiles.in("gateway-class");
    }

    static List<Named<Json>> supportedVersion() throws IOException {
        return CaseFiles.in("supported-version");
    }

    @ParameterizedTest
    @MethodSource
    void acceptance(Json given) {
        Json gatewayClass = Json.of(Map.of("spec", given.toMap()));

        assertThat(AcceptedCondition.of(
                        gatewayClass, Json.of(given.get("parameters").value()), false))
                .isEqualTo(expected("Accepted", given));
    }

    @ParameterizedTest
    @MethodSource
    void supportedVersion(Json given) {
        assertThat(new SupportedVersions(List.of("v1.1", "v1.3")).judge(given.get("crd")))
                .isEqualTo(expected("SupportedVersion", given));
    }

    @Test
    void aFloodOfFaultsIsCutToWhatAConditionHolds() {
        List<String> mounts =
                IntStream.range(0, 1000).mapToObj(i -> "{name: v" + i + "}").toList();
        Json gatewayClass = yaml(
                "spec: {parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: a, name: b}}");

        Condition accepted =
                AcceptedCondition.of(gatewayClass, yaml("spec: {envoy: {extraVolumeMounts: " + mounts + "}}"), false);

        assertThat(accepted.message()).hasSize(32_768).contains("\"v0\"").endsWith("...");
    }

    private static Condition expected(String type, Json given) {
        Json expect = given.get("expect");
        return new Condition(
                type,
                Condition.Status.parse(expect.get("status").text()),
                expect.get("reason").text(),
                expect.get("message").text(),
                expect.get("dangling").bool());
    }
}
