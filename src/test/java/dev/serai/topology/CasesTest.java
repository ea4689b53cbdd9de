package dev.serai.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.model.Effective;
import dev.serai.model.Node;
import dev.serai.model.PolicyPath;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.testing.CaseFiles;
import dev.serai.topology.explain.Explanation;
import dev.serai.topology.explain.Reach;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The files under {@code cases/graph}, {@code cases/effective} and {@code cases/explanation}. */
class CasesTest {
    static List<Named<Json>> graphs() throws IOException {
        return CaseFiles.in("graph");
    }

    static List<Named<Json>> effective() throws IOException {
        return CaseFiles.in("effective");
    }

    static List<Named<Json>> explanations() throws IOException {
        return CaseFiles.in("explanation");
    }

    @ParameterizedTest
    @MethodSource("graphs")
    void theGraphHasExactlyTheseEdgesAndFindings(Json example) {
        Topology topology = Sketch.topology(example.get("given"));

        Map<Boolean, List<Edge>> owning = topology.graph().edges().stream()
                .collect(Collectors.partitioningBy(
                        edge -> edge.from().object().equals(edge.to().object())));
        assertThat(owning.get(false))
                .map(edge -> edge.from() + " -> " + edge.to())
                .containsExactlyInAnyOrderElementsOf(example.get("edges").texts());
        if (example.get("sections").exists()) {
            assertThat(owning.get(true))
                    .map(edge -> edge.to().toString())
                    .containsExactlyInAnyOrderElementsOf(example.get("sections").texts());
        }
        List<String> drawn = new ArrayList<>(List.of("ConfigMap ops/topology"));
        example.get("given")
                .fields()
                .keySet()
                .forEach(name -> drawn.add(Sketch.ref(name).toString()));
        drawn.removeIf(name -> name.startsWith("Namespace ") || name.startsWith("ReferenceGrant "));
        drawn.removeAll(example.get("undrawn").texts());
        assertThat(topology.graph().nodes())
                .filteredOn(node -> node.section() == null)
                .map(Node::toString)
                .containsExactlyInAnyOrderElementsOf(drawn);
        assertFindings(topology, example);
    }

    @ParameterizedTest
    @MethodSource("effective")
    void eachPathHasExactlyTheseWinnersAndLosers(Json example) {
        Topology topology = Sketch.topology(Sketch.PLATFORM, example.get("given"));

        Map<String, List<String>> paths = Stream.of("Gateway n/g", "HTTPRoute n/h", "HTTPRoute n/other")
                .flatMap(object -> new Reach(topology).paths(Sketch.ref(object)).stream())
                .collect(Collectors.toMap(Sketch::name, CasesTest::lines));
        assertThat(example.get("paths").fields())
                .isNotEmpty()
                .allSatisfy(
                        (path, expected) -> assertThat(paths.get(path)).containsExactlyElementsOf(expected.texts()));
        assertFindings(topology, example);
    }

    @ParameterizedTest
    @MethodSource("explanations")
    void theExplanationSaysExactlyThis(Json example) {
        Explanation explanation = Explanation.of(
                Sketch.topology(Sketch.PLATFORM, example.get("given")),
                Sketch.ref(example.get("explain").text()),
                "");

        if (example.get("paths").exists()) {
            assertThat(explanation.paths())
                    .map(Sketch::name)
                    .containsExactlyInAnyOrderElementsOf(example.get("paths").texts());
        }
        assertThat(explanation.linked())
                .map(Ref::toString)
                .isEqualTo(example.get("linked").texts());
        assertThat(explanation.notes()).isEqualTo(example.get("notes").texts());
        assertThat(explanation.nearMisses()).isEqualTo(example.get("nearMisses").texts());
    }

    private static List<String> lines(PolicyPath path) {
        List<String> lines = new ArrayList<>();
        for (Effective effective : path.policies()) {
            effective
                    .settings()
                    .forEach(rule -> lines.add(rule.key() + "=" + rule.json() + " from "
                            + rule.from().name()));
            effective
                    .shadowed()
                    .forEach(loss -> lines.add("%s of %s lost to %s (%s)"
                            .formatted(
                                    loss.setting().key(),
                                    loss.setting().from().name(),
                                    loss.by().name(),
                                    loss.defeat())));
            effective.caveats().forEach(caveat -> lines.add("but " + caveat));
        }
        return lines;
    }

    // A case may leave out the message.
    private static void assertFindings(Topology topology, Json example) {
        List<String> expected = example.get("findings").texts();
        assertThat(topology.findings())
                .map(finding -> {
                    String head = finding.severity() + " " + finding.reason() + " " + finding.object();
                    return expected.contains(head) ? head : head + ": " + finding.message();
                })
                .containsExactlyElementsOf(expected);
    }
}
