package dev.serai.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Node;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.resource.Text;
import dev.serai.testing.CaseFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;

class DotTest {
    @Test
    void looksAsKuadrantsDoes() {
        Topology topology = Sketch.topology(Sketch.yaml("""
                Kuadrant ops/main: {}
                GatewayClass istio: {}
                Gateway infra/edge:
                  gatewayClassName: istio
                  listeners: [{name: http, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]
                HTTPRoute shop/cart: {parentRefs: [{namespace: infra, name: edge}]}
                RateLimitPolicy shop/slow: {targetRef: {kind: HTTPRoute, name: cart}}
                """));

        assertThat(Sketch.dot(topology.graph())).isEqualTo("""
                digraph  {
                \t
                \tn1[label="ConfigMap\\nops/topology",shape="ellipse"];
                \tn2[fillcolor="#e5e5e5",label="Gateway\\ninfra/edge",shape="box",style="filled"];
                \tn3[fillcolor="#e5e5e5",label="Listener\\ninfra/edge#http",shape="box",style="filled"];
                \tn4[fillcolor="#e5e5e5",label="GatewayClass\\nistio",shape="box",style="filled"];
                \tn5[fillcolor="#e5e5e5",label="HTTPRoute\\nshop/cart",shape="box",style="filled"];
                \tn6[fillcolor="#e5e5e5",label="HTTPRouteRule\\nshop/cart#rule-1",shape="box",style="filled"];
                \tn7[label="Kuadrant\\nops/main",shape="ellipse"];
                \tn8[label="RateLimitPolicy\\nshop/slow",shape="note",style="dashed"];
                \tn2->n3[comment="Gateway -> Listener"];
                \tn3->n5[comment="Listener -> HTTPRoute"];
                \tn4->n2[comment="GatewayClass -> Gateway"];
                \tn5->n6[comment="HTTPRoute -> HTTPRouteRule"];
                \tn7->n4[comment="Kuadrant -> GatewayClass"];
                \tn8->n5[comment="Policy -> Target",style="dashed"];
                \t
                }
                """);
    }

    @Test
    void nodesComeInTheByteOrderOfTheirLocators() {
        Topology topology = Sketch.topology(Sketch.PLATFORM, Sketch.yaml("""
                HTTPRoute n-1/h: {}
                HTTPRoute n/h-1: {}
                HTTPRoute n/h.a: {rules: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}]}
                DNSPolicy n/p: {}
                ServicePolicy.example.com n/p: {}
                """));

        assertThat(topology.graph().nodes())
                .map(Node::locator)
                .hasSizeGreaterThan(20)
                .isSorted();
    }

    @Property(tries = 25)
    void theOrderOfTheInputLeavesNoTrace(@ForAll Random random) throws IOException {
        for (Named<Json> example : CaseFiles.in("graph")) {
            Snapshot sorted =
                    Sketch.snapshot(Sketch.objects(example.getPayload().get("given")));
            List<Kind> kinds = new ArrayList<>(sorted.objects().keySet());
            Collections.shuffle(kinds, random);
            Map<Kind, List<Resource>> objects = new LinkedHashMap<>();
            kinds.forEach(kind -> objects.put(kind, new ArrayList<>(sorted.list(kind))));
            objects.values().forEach(list -> Collections.shuffle(list, random));

            Topology expected = Topology.of(sorted, "ops", Rulebook.PACKED);
            Topology actual = Topology.of(
                    new Snapshot(objects, Map.of(), sorted.labelled(), Set.of(), List.of()), "ops", Rulebook.PACKED);
            assertThat(Sketch.dot(actual.graph())).isEqualTo(Sketch.dot(expected.graph()));
            assertThat(actual.findings()).isEqualTo(expected.findings());
        }
    }

    @Provide
    Arbitrary<Set<String>> names() {
        return Arbitraries.of(
                        "\"", "\\", "\\N", "\\l", "\n", "\r", "\0", "&amp;", "<b>", "];", "}", "->", "//", "é", "😀",
                        "a")
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(pieces -> String.join("", pieces))
                .set()
                .ofSize(20);
    }

    @Property(tries = 10)
    void graphvizShowsAnyNameAsItIs(@ForAll("names") Set<String> names) throws Exception {
        List<Resource> classes = names.stream()
                .map(name -> Sketch.object(new Ref(GatewayApi.GATEWAY_CLASS, "", name), Json.ABSENT))
                .toList();

        Json drawing = graphviz(Sketch.dot(
                Topology.of(Sketch.snapshot(classes), "ops", Rulebook.PACKED).graph()));

        List<String> shown = drawing.get("objects").items().stream()
                .map(node -> node.get("_ldraw_").items().stream()
                        .filter(operation -> operation.get("text").exists())
                        .map(operation -> operation.get("text").text())
                        .collect(Collectors.joining("\n")))
                .toList();
        assertThat(shown)
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                Stream.of("ConfigMap\nops/topology"),
                                names.stream().map(name -> "GatewayClass\n" + Text.line(name)))
                        .toList());
    }

    private static Json graphviz(String dot) throws IOException, InterruptedException {
        Process process;
        try {
            process = new ProcessBuilder("dot", "-Tjson")
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            return Assumptions.abort("Graphviz is not installed");
        }
        try (OutputStream in = process.getOutputStream()) {
            in.write(dot.getBytes(StandardCharsets.UTF_8));
        }
        byte[] out = process.getInputStream().readAllBytes();
        assertThat(process.waitFor()).isZero();
        return JsonText.parse(out);
    }
}
