package dev.serai.constraint;

import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.resource.Json;
import dev.serai.testing.CaseFiles;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TargetTest {
    static List<Named<Json>> spec() throws IOException {
        return CaseFiles.in("constraint-target");
    }

    @ParameterizedTest
    @MethodSource
    void spec(Json given) {
        Constraint constraint = constraint(given.get("name").text("labels"), given.get("spec"));

        if (given.get("refusal").exists()) {
            assertThatThrownBy(() -> Target.of(constraint))
                    .isInstanceOf(CannotSyncException.class)
                    .hasMessageContaining(given.get("refusal").text());
        } else {
            assertThat(Json.of(Target.of(constraint)).get("spec")).isEqualTo(given.get("expect"));
        }
    }

    @Test
    void itHasTheConstraintsNameAndOurMark() {
        assertThat(Json.of(Target.of(constraint("labels", Json.ABSENT)))).isEqualTo(yaml("""
                kind: RequiredLabel
                metadata: {name: labels, labels: {serai.dev/source-namespace: clusters-1}}
                spec: {match: {}}
                """));
    }

    @Test
    void prunedParametersAreNamedAndDefaultedOnesAreNot() {
        Json sent = yaml("spec: {parameters: {lables: [a], rules: [{key: a, regx: b}], ratio: 1.0}}");

        assertThat(Target.pruned(sent, yaml("spec: {parameters: {rules: [{key: a}], ratio: 1, extra: 2}}")))
                .containsExactly("spec.parameters.lables", "spec.parameters.rules[0].regx");
        assertThat(Target.pruned(sent, yaml("spec: {}"))).containsExactly("spec.parameters");
    }

    private static Constraint constraint(String name, Json given) {
        Map<String, Object> spec = given.toMap();
        spec.putIfAbsent("constraintType", "RequiredLabel");
        return new Constraint(
                Json.of(Map.of("metadata", Map.of("namespace", "clusters-1", "name", name), "spec", spec)));
    }
}
