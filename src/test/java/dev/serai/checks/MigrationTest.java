package dev.serai.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.checks.migration.Migration;
import dev.serai.checks.migration.Mismatch;
import dev.serai.model.Model;
import dev.serai.policy.Rulebook;
import dev.serai.readers.IngressSketch;
import dev.serai.readers.Readers;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.resource.UnreadableException;
import dev.serai.testing.Documents;
import dev.serai.topology.Sketch;
import dev.serai.topology.Topology;
import dev.serai.topology.TopologySteps;
import dev.serai.traffic.Answers;
import dev.serai.traffic.RequestParser;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The traps of a migration, each with the field that {@code compare} blames. */
class MigrationTest {
    private static final String GATEWAY = """
            GatewayClass e: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}
            Gateway n/g: {gatewayClassName: e, listeners: [{name: http, port: 80, protocol: HTTP}]}
            Ingress n/i: {paths: ["x.com Prefix /a a"], nginx: {%s}}
            HTTPRoute n/r: {parentRefs: [{name: g}], hostnames: [x.com], rules: [{matches: [{path: {value: /a}}], backendRefs: [{name: a, port: 80}], filters: [%s]}]}
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            proxy-read-timeout: 9                |                                                                    | EQUAL    |
            use-regex: true                      |                                                                    | DIFFERS  | use-regex
            upstream-vhost: in.com               |                                                                    | DIFFERS  | upstream-vhost
            upstream-vhost: in.com               | {type: URLRewrite, urlRewrite: {hostname: in.com}}                 | EQUAL    |
            rewrite-target: /                    | {type: URLRewrite, urlRewrite: {path: {replacePrefixMatch: /}}}    | DIFFERS  | rewrite-target
            auth-url: l                          |                                                                    | DIFFERS  | auth-url
            whitelist-source-range: 10.0.0.0/8   |                                                                    | DIFFERS  | whitelist-source-range
            limit-rps: 1                         |                                                                    | DIFFERS  | limit-rps
            app-root: /a                         |                                                                    | DIFFERS  | app-root
            configuration-snippet: x             |                                                                    | UNJUDGED | configuration-snippet
            """)
    void namesTheAnnotationBehindADifference(String annotation, String filter, Migration.Result result, String blamed) {
        Migration migration = compare(GATEWAY.formatted(annotation, Objects.toString(filter, "")));

        assertThat(migration.hosts()).isEqualTo(Map.of("x.com", result));
        assertThat(migration.causes().values().stream()
                        .flatMap(List::stream)
                        .map(each -> each.source().path().replaceFirst(".*/", ""))
                        .distinct())
                .containsExactlyElementsOf(Stream.ofNullable(blamed).toList());
    }

    @Test
    void tellsARewriteOfTheWholePathFromOneOfItsPrefix() {
        Migration migration = compare(GATEWAY.formatted(
                "rewrite-target: /", "{type: URLRewrite, urlRewrite: {path: {replacePrefixMatch: /}}}"));

        assertThat(migration.causes().keySet())
                .map(Mismatch.Cause::what)
                .contains("The backend sees another path or host");
    }

    @Test
    void comparesAnIstioGatewayThatSharesItsServerWithAnOlderOne() {
        Model model = Sketch.topology(IngressSketch.expanded(Sketch.yaml(GATEWAY.formatted("", "") + """
            Gateway.networking.istio.io n/a: {servers: [{port: {name: p, number: 80, protocol: HTTP}, hosts: [x.com]}]}
            Gateway.networking.istio.io n/g: {servers: [{port: {name: p, number: 80, protocol: HTTP}, hosts: [x.com]}]}
            VirtualService n/v: {hosts: [x.com], gateways: [g], http: [{match: [{uri: {prefix: /a}}], route: [{destination: {host: a}}]}]}
            """)))
                .model();

        assertThat(Migration.of(model, true, "gateway.networking.istio.io/n/g", "gateway/n/g", List.of())
                        .causes()
                        .keySet())
                .map(Mismatch.Cause::what)
                .containsExactly("No rule takes the request");
    }

    @Test
    void refusesToProveNothing() {
        Model model = Sketch.topology(IngressSketch.expanded(Sketch.yaml(GATEWAY.formatted("", ""))))
                .model();

        assertThatThrownBy(() -> Migration.of(model, true, "ingressclass/nginx", "gateway/n/g", List.of("y.com")))
                .hasMessageContaining("serves no request for y.com");
        assertThatThrownBy(() -> Migration.of(model, true, "ingressclass/ngnix", "gateway/n/g", List.of()))
                .hasMessageContaining("ingressclass/nginx");
    }

    @Test
    void theExampleHasThreeMistakes() throws IOException {
        List<Resource> objects = new ArrayList<>();
        for (String file : List.of("ingresses.yaml", "gateway.yaml")) {
            Documents.parse(Files.readString(java.nio.file.Path.of("examples/migration", file)))
                    .forEach(object -> objects.add(Resource.of(object)));
        }
        Migration migration = Migration.of(
                Topology.of(Sketch.snapshot(objects), "ops", Rulebook.PACKED).model(),
                false,
                "ingressclass/nginx",
                "gateway/shop/public",
                List.of());

        assertThat(migration.hosts(Migration.Result.EQUAL)).containsExactly("status.example.com");
        assertThat(migration.causes().values().stream()
                        .flatMap(List::stream)
                        .map(each -> each.witness().url()))
                .contains("https://admin.example.com/", "http://www.example.com/")
                .anyMatch(url -> url.endsWith("docs.example.com/manual"));
    }

    @Test
    void rolesThatLackTheKindsKeepTheGraphAndSaySo() {
        List<Resource> objects =
                Sketch.objects(Sketch.yaml(GATEWAY.formatted("", "").replaceAll("Ingress .*\n", "")));
        Snapshot read = Sketch.snapshot(objects);
        Snapshot snapshot = new Snapshot(
                read.objects(),
                Readers.OPTIONAL.stream()
                        .collect(Collectors.toMap(kind -> kind, kind -> new UnreadableException("forbidden", true))),
                Set.of(),
                Set.of(),
                List.of());
        TopologySteps steps = new TopologySteps("ops");
        Map<String, Object> published = steps.configMap(steps.render(steps.build(read, null)));

        Model model = steps.build(snapshot, published).model();

        assertThat(Answers.of(model, RequestParser.parse("GET", "http://x.com/a", List.of()), "")
                        .notes())
                .singleElement()
                .asString()
                .contains("Ingress.networking.k8s.io", "VirtualService.networking.istio.io", "could not be read");
    }

    private static Migration compare(String objects) {
        return Migration.of(
                Sketch.topology(IngressSketch.expanded(Sketch.yaml(objects))).model(),
                true,
                "ingressclass/nginx",
                "gateway/n/g",
                List.of());
    }
}
