package dev.serai.readers;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.serai.model.Model;
import dev.serai.model.Request;
import dev.serai.resource.Json;
import dev.serai.topology.Sketch;
import dev.serai.topology.Topology;
import dev.serai.traffic.Answers;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.RequestParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each case has {@code objects}, as {@link Sketch} writes them, and for some {@code requests} what becomes of them. An
 * Ingress may list its {@code paths} in short, as {@code host type path service}, and annotations of ingress-nginx under {@code nginx}.
 */
class IngressCasesTest {
    static Stream<Named<Json>> cases() throws IOException {
        List<Named<Json>> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/cases/ways-in"))) {
            for (Path file : files.sorted().toList()) {
                Sketch.yaml(Files.readString(file)).fields().forEach((name, each) -> cases.add(Named.of(name, each)));
            }
        }
        return cases.stream();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void requestsComeToWhatTheCaseSays(Json each) {
        Topology topology = Sketch.topology(IngressSketch.expanded(each.get("objects")));
        Model model = topology.model();
        assertSoftly(softly -> {
            each.get("requests").fields().forEach((typed, wanted) -> {
                List<String> words = List.of(typed.split(" with ", -1));
                Request request = RequestParser.parse("GET", words.get(0), words.subList(1, words.size()));
                softly.assertThat(Answers.presuming(model, request, "").answers().stream()
                                .map(answer -> shown(answer.delivery()))
                                .collect(Collectors.joining("; ")))
                        .as(typed)
                        .isEqualTo(wanted.text());
            });
            softly.assertThat(topology.findings().stream().map(finding -> finding.reason() + " " + finding.object()))
                    .containsExactlyInAnyOrderElementsOf(each.get("findings").texts());
        });
    }

    private static String shown(Delivery delivery) {
        if (!delivery.isServed()) {
            return delivery.location()
                    .map(url -> delivery.status().orElseThrow() + " " + url)
                    .orElse(delivery.result());
        }
        return delivery.result().replaceAll("Service \\w+/|:80\\b", "") + " "
                + delivery.forwardedPath(delivery.backends().get(0))
                + delivery.protections().verdicts().entrySet().stream()
                        .map(each -> " " + each.getKey() + "=" + each.getValue().state())
                        .collect(Collectors.joining());
    }
}
