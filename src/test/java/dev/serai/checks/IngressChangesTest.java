package dev.serai.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.model.Model;
import dev.serai.readers.IngressSketch;
import dev.serai.resource.Finding;
import dev.serai.topology.Sketch;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code check} says of an edit to the annotations of an Ingress. */
class IngressChangesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nginx: {auth-url: l, proxy-read-timeout: 1}     | nginx: {auth-url: l}                       |
            nginx: {auth-url: l}                            | nginx: {}                                  | AuthPolicyLost
            nginx: {auth-url: l, server-snippet: s}         | nginx: {server-snippet: s}                 | ProtectionUnknown
            nginx: {denylist-source-range: 10.0.0.1}        | nginx: {denylist-source-range: ten}        | TrafficLost
            class: acme, annotations: {a/guard: x, a/b: z}  | class: acme, annotations: {a/b: z}         | ProtectionUnknown
            class: acme, annotations: {a/b: z}              | class: acme, annotations: {a/b: z, a/c: z} |
            """)
    void findsWhatAnEditLoses(String before, String after, String reason) {
        assertThat(Impact.of(model(before), model(after), false).findings())
                .map(Finding::reason)
                .containsExactlyElementsOf(Stream.ofNullable(reason).toList());
    }

    private static Model model(String fields) {
        return Sketch.topology(
                        IngressSketch.expanded(Sketch.yaml("Ingress n/i: {paths: [x.com Prefix / a], " + fields + "}")))
                .model();
    }
}
