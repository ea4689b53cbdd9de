package dev.serai.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.model.Request;
import dev.serai.model.Rule;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.testing.CaseFiles;
import dev.serai.topology.Sketch;
import dev.serai.topology.Topology;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The files under {@code cases/request}. Each has objects that are laid over a small platform, requests with what each
 * comes to, and all the findings.
 */
public class RequestCasesTest {
    static final Json PLATFORM = Sketch.yaml("""
            GatewayClass c: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}
            Gateway n/g:
              gatewayClassName: c
              listeners: [{name: web, port: 80, protocol: HTTP}]
            Service n/blue: {ports: [{name: http, port: 80}]}
            Service n/green: {ports: [{name: http, port: 80}]}
            """);

    /** A case without a class of its own is about Gateway API's own order. */
    private static final Json SPECIFIED = Sketch.yaml("GatewayClass c: {controllerName: serai.dev/gateway-controller}");

    static List<Named<Json>> cases() throws IOException {
        return CaseFiles.in("request");
    }

    static Topology over(Json... sketches) {
        return Sketch.topology(laidOver(sketches));
    }

    /** @param sketches of which a later one replaces an earlier one's object, or removes it with null */
    public static Json laidOver(Json... sketches) {
        Map<String, Object> objects = PLATFORM.toMap();
        Stream.of(sketches).forEach(sketch -> objects.putAll(sketch.toMap()));
        objects.values().removeIf(Objects::isNull);
        return Json.of(objects);
    }

    /** From {@code [METHOD] URL [| Name: value]...}. */
    static Request request(String text) {
        List<String> parts = List.of(text.split(" \\| "));
        String[] words = parts.get(0).split(" ");
        return RequestParser.parse(
                words.length == 1 ? "GET" : words[0], words[words.length - 1], parts.subList(1, parts.size()));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void eachRequestComesToExactlyThis(Json example) {
        Topology topology = over(SPECIFIED, example.get("given"));

        example.get("requests").fields().forEach((request, expected) -> {
            List<String> lines = Answers.of(topology.model(), request(request), "").answers().stream()
                    .flatMap(RequestCasesTest::lines)
                    .toList();
            // One text stands for the first line alone.
            assertThat(expected.isList() ? lines : lines.subList(0, Math.min(1, lines.size())))
                    .as(request)
                    .isEqualTo(expected.isList() ? expected.texts() : List.of(expected.text()));
        });
        assertFindings(topology.findings(), example);
    }

    /** A case may give only the start of a message, or none of it. */
    static void assertFindings(List<Finding> findings, Json example) {
        List<String> expected = example.get("findings").texts();
        assertThat(findings)
                .map(finding -> finding.severity() + " " + finding.reason() + " "
                        + finding.object().name() + ": " + finding.message())
                .map(found -> expected.stream()
                        .filter(start -> found.startsWith(start.contains(": ") ? start : start + ": "))
                        .findFirst()
                        .orElse(found))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private static Stream<String> lines(Answer answer) {
        Delivery delivery = answer.delivery();
        String outcome = delivery.isForwarded()
                ? delivery.shares().stream()
                        .map(share -> share(delivery, share))
                        .collect(Collectors.joining(", "))
                : delivery.status().map(String::valueOf).orElse("closed")
                        + delivery.location().map(" "::concat).orElse("");
        return Stream.of(
                        Stream.of(delivery.listener().name() + " "
                                + Optional.ofNullable(delivery.way().rule())
                                        .map(rule -> name(rule) + " ")
                                        .orElse("") + outcome),
                        answer.losers().stream()
                                .map(loser -> "beats " + name(loser.candidate().rule()) + ", as " + loser.because()),
                        answer.misses().stream()
                                .map(miss -> "misses " + miss.route().name() + ", as " + miss.because()),
                        answer.caveats().stream().map(caveat -> "but " + caveat.replaceFirst(";.*", "")))
                .flatMap(part -> part);
    }

    private static String share(Delivery delivery, Share share) {
        String seen = delivery.forwardedHost(share.backend()) + delivery.forwardedPath(share.backend());
        return (share.percent() == 100 ? "" : Math.round(share.percent()) + "% ")
                + share.backend().object().name()
                + (share.isRefused() ? " (" + share.fault() + ")" : "")
                + (seen.equals(delivery.request().authority()
                                + delivery.request().path())
                        ? ""
                        : " as " + seen);
    }

    private static String name(Rule rule) {
        return rule.route().name() + "#" + (rule.place() + 1);
    }
}
