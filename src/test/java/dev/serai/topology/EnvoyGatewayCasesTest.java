package dev.serai.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.PolicyPath;
import dev.serai.model.Protection;
import dev.serai.model.Protections;
import dev.serai.model.Request;
import dev.serai.model.State;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.testing.Documents;
import dev.serai.topology.explain.Reach;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Envoy Gateway's own translator tests, a sample of which may lie beside the project.
 * Each {@code NAME.yaml} has a {@code NAME.expected.json}: the objects that the vendor refused, and
 * the effective policy of each path that it programmed.
 */
class EnvoyGatewayCasesTest {
    private static final Path SHARED = Path.of("../shared");
    private static final Set<String> REFUSALS = Set.of(
            "Conflicted",
            "ProtocolConflict",
            "HostnameConflict",
            "NoMatchingParent",
            "NoMatchingListenerHostname",
            "NotAllowedByListeners");
    private static final Set<String> SECURITY =
            Set.of("jwt", "oidc", "basicAuth", "apiKeyAuth", "extAuth", "authorization", "cors");

    @TestFactory
    List<DynamicTest> seraiComesToTheVendorsResult() throws IOException {
        assumeTrue(Files.isDirectory(SHARED), "there is no folder " + SHARED);
        try (Stream<Path> files = Files.list(SHARED.resolve("upstream/envoy-gateway-cases"))) {
            return files.filter(file -> file.toString().endsWith(".yaml"))
                    .sorted()
                    .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> compare(file)))
                    .toList();
        }
    }

    private static void compare(Path file) throws IOException {
        Json expected = JsonText.parse(Files.readString(Path.of(file.toString().replace(".yaml", ".expected.json"))));
        List<Resource> objects = Documents.parse(Files.readString(file)).stream()
                .map(Resource::of)
                .toList();
        Topology topology = Topology.of(Snapshot.of(objects, Set.of()), "ops", Rulebook.PACKED);

        Map<String, PolicyPath> paths = new HashMap<>();
        topology.model().find(Key.ROUTES).stream()
                .map(Part::ref)
                .toList()
                .forEach(route -> new Reach(topology)
                        .paths(route)
                        .forEach(path -> paths.put(name(path.listener()) + " > " + name(path.end()), path)));

        assertThat(topology.findings().stream()
                        .filter(finding -> REFUSALS.contains(finding.reason()))
                        .map(finding -> List.of(name(finding.object()), finding.reason()))
                        .distinct())
                .as("refused in " + file.getFileName())
                .containsExactlyInAnyOrderElementsOf(expected.get("refused").items().stream()
                        .map(Json::texts)
                        .filter(refusal -> !lacksNamespace(refusal, topology))
                        .toList());
        assertProtections(topology.model(), expected.get("paths"));
        assertThat(expected.get("paths").fields()).allSatisfy((name, result) -> {
            assertThat(paths).as(file.getFileName().toString()).containsKey(name);
            Map<String, Json> security = fields(paths.get(name), "SecurityPolicy");
            String where = file.getFileName() + " " + name;
            assertThat(security.keySet().stream().filter(SECURITY::contains))
                    .as(where)
                    .containsExactlyInAnyOrderElementsOf(result.get("security").texts());
            assertThat(security.getOrDefault("cors", Json.ABSENT).get("allowOrigins").texts().stream()
                            .filter(origin -> !origin.contains("*")))
                    .as(where)
                    .containsExactlyInAnyOrderElementsOf(
                            result.get("exactOrigins").texts());
            assertThat(fields(paths.get(name), "BackendTrafficPolicy").containsKey("rateLimit"))
                    .as(where)
                    .isEqualTo(result.get("rateLimit").bool());
        });
    }

    private static void assertProtections(Model model, Json paths) {
        model.served(Key.ROUTES).flatMap(route -> route.ways().stream()).forEach(way -> {
            String name = name(way.listener().node()) + " > " + name(way.rule().node());
            List<String> security = paths.get(name).get("security").texts();
            Map<Protection, Boolean> given = Map.of(
                    Protection.AUTHENTICATION,
                            security.stream()
                                    .anyMatch(field ->
                                            !List.of("cors", "authorization").contains(field)),
                    Protection.AUTHORIZATION, security.contains("authorization"),
                    Protection.RATE_LIMIT, paths.get(name).get("rateLimit").bool());
            Protections said = way.protections(Request.get(way.listener().port(), "any"));
            given.forEach(
                    (protection, programmed) -> assertThat(said.get(protection).state() == State.ON
                                    && paths.get(name).exists()
                                    && !programmed)
                            .as("%s is falsely on for %s", protection, name)
                            .isFalse());
        });
    }

    // The vendor's listeners admit no route whose Namespace object is absent, which no cluster can have.
    private static boolean lacksNamespace(List<String> refusal, Topology topology) {
        String namespace = refusal.get(0).replaceAll(".*:|/.*", "");
        return refusal.get(1).equals("NotAllowedByListeners")
                && topology.model()
                        .object(new Ref(Kind.NAMESPACE, "", namespace))
                        .isEmpty();
    }

    private static Map<String, Json> fields(PolicyPath path, String kind) {
        Map<String, Json> fields = new HashMap<>();
        path.policies().stream()
                .filter(effective -> effective.kind().name().equals(kind))
                .flatMap(effective -> effective.settings().stream())
                .forEach(rule -> fields.put(rule.key(), JsonText.parse(rule.json())));
        return fields;
    }

    private static String name(Node node) {
        return name(node.object()) + "#" + node.section();
    }

    private static String name(Ref object) {
        return object.kind().name().toLowerCase(Locale.ROOT) + ":" + object.qualifiedName();
    }
}
