package dev.serai.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.PolicyPath;
import dev.serai.model.Protections;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.Route;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Snapshot;
import dev.serai.resource.UnreadableException;
import dev.serai.testing.CaseFiles;
import dev.serai.topology.explain.Reach;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The files under {@code cases/protection}. An answer lists each protection that is not off, with its state and the
 * names of the objects that it is from. Requests go to the first rule of the route {@code h}.
 */
class ProtectionCasesTest {
    private static final Map<String, String> CONTROLLERS = Map.of(
            "envoy", "gateway.envoyproxy.io/gatewayclass-controller",
            "istio", "istio.io/gateway-controller",
            "nginx", "gateway.nginx.org/nginx-gateway-controller");

    static List<Named<Json>> cases() throws IOException {
        return CaseFiles.in("protection");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void pathsAndRequestsHaveExactlyTheseProtections(Json example) {
        Topology topology = topology(example);
        Model model = topology.model();
        Reach reach = new Reach(topology);
        Map<String, PolicyPath> paths = model.find(Key.ROUTES).stream()
                .flatMap(route -> reach.paths(route.ref()).stream())
                .collect(Collectors.toMap(Sketch::name, path -> path));

        Map<String, Protections> found = new TreeMap<>();
        example.get("paths").fields().keySet().forEach(path -> found.put(path, reach.protections(paths.get(path))));
        for (String request : example.get("requests").fields().keySet()) {
            String[] parts = request.split(" |(?=/)", 3);
            Route route = model.routes(Sketch.ref("HTTPRoute n/h")).stream()
                    .filter(each -> each.listener().name().equals("api"))
                    .findFirst()
                    .orElseThrow();
            String path = java.net.URI.create(parts[2]).normalize().getRawPath();
            found.put(
                    request,
                    route.way(route.rules().get(0))
                            .protections(Request.get(route.listener().port(), "")
                                    .with(RequestField.HOST, parts[1])
                                    .with(RequestField.METHOD, parts[0])
                                    .with(RequestField.PATH, path)));
        }

        Map<String, String> expected = new TreeMap<>(example.get("paths").textFields());
        expected.putAll(example.get("requests").textFields());
        Map<String, String> answers = new TreeMap<>();
        found.forEach((asked, protections) -> answers.put(asked, answer(protections)));
        assertThat(answers).isNotEmpty().isEqualTo(expected);
        for (String caveat : example.get("caveats").texts()) {
            assertThat(found.values()).flatMap(Protections::caveats).anyMatch(text -> text.contains(caveat));
        }
        assertThat(topology.findings())
                .map(finding -> finding.severity() + " " + finding.reason() + " " + finding.object())
                .as(topology.findings().toString())
                .containsExactlyElementsOf(example.get("findings").texts());
    }

    private static Topology topology(Json example) {
        String controller = example.get("controller").text("example.com/controller");
        Map<String, Object> given = Sketch.PLATFORM.toMap();
        given.put("GatewayClass c", Map.of("controllerName", CONTROLLERS.getOrDefault(controller, controller)));
        given.putAll(example.get("given").toMap());
        Snapshot read = Sketch.snapshot(Sketch.objects(Json.of(given)));
        Map<Kind, UnreadableException> unreadable = new HashMap<>();
        example.get("unreadable")
                .texts()
                .forEach(kind -> unreadable.put(Kind.parse(kind), new UnreadableException("forbidden", true)));
        return Topology.of(
                new Snapshot(read.objects(), unreadable, read.labelled(), Set.of(), List.of()),
                "ops",
                new Rulebook(Catalogue.packed().installed(example.get("aliases").textFields(), "istio-system"), null));
    }

    private static String answer(Protections protections) {
        List<String> parts = new ArrayList<>();
        protections
                .verdicts()
                .forEach((protection, verdict) -> parts.add(protection + " " + verdict.state()
                        + verdict.from().stream()
                                .map(ref -> " " + ref.name())
                                .sorted()
                                .collect(Collectors.joining())));
        if (protections.refused()) {
            parts.add("refused " + protections.denial().status());
        }
        return parts.isEmpty() ? "none" : String.join("; ", parts);
    }
}
