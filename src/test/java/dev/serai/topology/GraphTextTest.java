package dev.serai.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphTextTest {
    private static final Json GATEWAY = Sketch.yaml("""
            GatewayClass c: {}
            Gateway infra/edge:
              gatewayClassName: c
              listeners: [{name: http, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]
            """);

    @Test
    void aGraphThatFitsHasNoParts() {
        Graph graph = routes(100, 4, false, 8);

        GraphText rendering = GraphText.of(graph);

        assertThat(rendering.text()).isEqualTo(Sketch.dot(graph));
        assertThat(rendering.parts()).isEmpty();
    }

    @Test
    void theFullTextOfALargeGraphIsInItsParts() throws Exception {
        Graph graph = routes(8_000, 4, false, 240);

        GraphText rendering = GraphText.of(graph);

        assertThat(rendering.parts()).hasSize(2);
        assertThat(rendering.parts().get(0)).hasSize(900 * 1024);
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        rendering.parts().forEach(joined::writeBytes);
        byte[] full = new GZIPInputStream(new ByteArrayInputStream(joined.toByteArray())).readAllBytes();
        assertThat(Arrays.mismatch(full, Sketch.dot(graph).getBytes(StandardCharsets.UTF_8)))
                .isEqualTo(-1);
        assertThat(rendering.sha256())
                .isEqualTo(HexFormat.of()
                        .formatHex(MessageDigest.getInstance("SHA-256").digest(full)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4    | false | HTTPRoute\\nteam-0/(2000 folded)
            4    | true  | Service\\nteam-0/(2000 folded)
            8000 | true  | HTTPRoute\\n*/(8000 folded)
            """)
    void foldsNoMoreThanItMustAndKeepsTheDropInContract(int namespaces, boolean services, String label) {
        String text = GraphText.of(routes(8_000, namespaces, services, 8)).text();

        assertThat(text.getBytes(StandardCharsets.UTF_8).length).isLessThanOrEqualTo(900 * 1024);
        assertThat(text)
                .contains(
                        "label=\"" + label + "\"",
                        "Listener\\ninfra/edge#http",
                        "ConfigMap\\nops/topology",
                        "Listener -> HTTPRoute");
        List<String> labelled = ids(text, "\t(n\\d+)\\[.*label=\"\\w+\\\\n");
        assertThat(labelled).containsAll(ids(text, "\t(n\\d+)")).containsAll(ids(text, "->(n\\d+)"));
    }

    private static List<String> ids(String text, String pattern) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    // Random names, because regular ones would compress to less than one part.
    private static Graph routes(int count, int namespaces, boolean services, int nameLength) {
        Random random = new Random(1);
        List<Resource> objects = Sketch.objects(GATEWAY);
        for (int i = 0; i < count; i++) {
            String name = random.ints(nameLength, 'a', 'z' + 1)
                    .mapToObj(Character::toString)
                    .collect(Collectors.joining());
            String namespace = "team-" + i % namespaces;
            objects.add(Sketch.object(
                    new Ref(GatewayApi.HTTP_ROUTE, namespace, name),
                    Json.of(Map.of(
                            "parentRefs", List.of(Map.of("namespace", "infra", "name", "edge")),
                            "rules", List.of(Map.of("backendRefs", List.of(Map.of("name", name))))))));
            if (services) {
                objects.add(Sketch.object(new Ref(Kind.SERVICE, namespace, name), Json.ABSENT));
            }
        }
        return Topology.of(Sketch.snapshot(objects), "ops", Rulebook.PACKED).graph();
    }
}
