package dev.serai.fleet;

import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.resource.MergePatch;
import dev.serai.testing.CaseFiles;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case edits a sound set, its template or its constraint, and gives how each problem begins. */
class ProblemTest {
    private static final Json TEMPLATE = yaml("""
            apiVersion: templates.gatekeeper.sh/v1
            kind: ConstraintTemplate
            metadata: {name: k8slabels}
            spec:
              targets: [{target: admission.k8s.gatekeeper.sh, rego: package labels}]
              crd:
                spec:
                  names: {kind: K8sLabels}
                  validation:
                    openAPIV3Schema:
                      type: object
                      properties:
                        labels: {type: array, items: {type: object, required: [key], properties: {key: {type: string}}}}
                        limit: {type: integer}
                        free: {type: object, x-kubernetes-preserve-unknown-fields: true}
            """);
    private static final Json CONSTRAINT =
            yaml("{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: K8sLabels, metadata: {name: labels}}");

    static List<Named<Json>> problems() throws IOException {
        return CaseFiles.in("set-problems");
    }

    @ParameterizedTest
    @MethodSource
    void problems(Json given) {
        Map<String, Object> spec = given.get("set").toMap();
        spec.put(
                "objects",
                List.of(
                        MergePatch.apply(TEMPLATE, given.get("template")),
                        MergePatch.apply(CONSTRAINT, given.get("constraint"))));

        assertThat(Problem.in(Json.of(Map.of("spec", spec))))
                .zipSatisfy(
                        given.get("expect").texts(),
                        (problem, start) ->
                                assertThat(problem.sentence()).startsWith(start).startsWith(problem.path() + " "));
    }
}
