package dev.serai.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.Request;
import dev.serai.model.Rule;
import dev.serai.model.State;
import dev.serai.resource.Json;
import dev.serai.topology.Sketch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Serai's answers against all of Envoy Gateway's translator outputs, with one request for each match that they list. It
 * needs that project's source: {@code mvn -Dquick test -Dtest=EnvoyGatewayComparison -DenvoyGateway=path/to/checkout}.
 */
class EnvoyGatewayComparison {
    /** The tests in which Serai finds no rule for a listed match, and why. */
    private static final Map<String, String> DEPARTURES = Map.of(
            "envoyextensionpolicy-with-wasm-invalid-configuration", "two routes have one name, which no cluster allows",
            "httproute-with-urlrewrite-hostname-filter-invalid", "two routes have one name, which no cluster allows",
            "gateway-with-two-listeners-with-same-port-http-udp-protocol", "the hostname is *, which no cluster allows",
            "gateway-with-conflicting-listeners-one-invalid-ref", "a missing Secret settles a conflict of listeners",
            "httproute-with-cors-filter", "a CORS filter adds a match for preflight requests");

    private final Map<String, Integer> counts = new TreeMap<>();
    private final List<String> wrong = new ArrayList<>();

    @Test
    void theSameRuleWinsAndNoProtectionIsFalselyOn() throws IOException {
        Path checkout = Path.of(
                Objects.requireNonNull(System.getProperty("envoyGateway"), "Name the source with -DenvoyGateway"));
        try (Stream<Path> files = Files.list(checkout.resolve("internal/gatewayapi/testdata"))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".in.yaml"))
                    .sorted()
                    .toList()) {
                String output = Files.readString(Path.of(file.toString().replace(".in.yaml", ".out.yaml")));
                count("tests");
                if (output.contains("\n      routes:")) {
                    compare(
                            file,
                            Sketch.yaml(output.substring(output.indexOf("\nxdsIR:")))
                                    .get("xdsIR"));
                }
            }
        }
        System.out.println(counts);
        wrong.forEach(System.out::println);
        assertThat(wrong.size()).isZero();
        assertThat(counts).containsKeys("same rule", "on, and given");
    }

    private void compare(Path file, Json proxies) throws IOException {
        // The harness takes a number for a text.
        String quoted = Files.readString(file).replaceAll("(?m)( value: )(\\d+)$", "$1'$2'");
        Model model = TranslatorInput.read(Sketch.yaml(quoted));
        proxies.fields().forEach((name, proxy) -> {
            TranslatorOutput output = new TranslatorOutput(proxy);
            for (TranslatorOutput.Entry entry : output.entries()) {
                entry.example()
                        .ifPresentOrElse(
                                request -> {
                                    // A proxy is named for its Gateway, or for the class whose Gateways are merged on
                                    // it.
                                    Optional<Delivery> said = Answers.of(model, request, "").answers().stream()
                                            .map(Answer::delivery)
                                            .filter(each -> each.winner() != null
                                                    && (!name.contains("/")
                                                            || each.gateway()
                                                                    .qualifiedName()
                                                                    .equals(name)))
                                            .findFirst();
                                    compare(
                                            file.getFileName().toString().replace(".in.yaml", ""),
                                            request,
                                            said,
                                            output.winner(request));
                                },
                                () -> count("no request found"));
            }
        });
    }

    private void compare(String test, Request request, Optional<Delivery> said, Optional<TranslatorOutput.Entry> real) {
        String where = test + ", " + request;
        String ours = said.map(delivery -> name(delivery.rule())).orElse("no rule");
        String theirs = real.map(TranslatorOutput.Entry::rule).orElse("no rule");
        if (!ours.equals(theirs)) {
            if (said.isEmpty() && DEPARTURES.containsKey(test)) {
                count("no rule, as " + DEPARTURES.get(test));
            } else {
                wrong.add("%s: really %s, but Serai says %s".formatted(where, theirs, ours));
            }
            return;
        }
        count("same rule");
        for (Protection protection :
                real.isEmpty() || real.get().isAnswered() ? Set.<Protection>of() : Protection.ALL) {
            State state = said.orElseThrow().verdict(protection).state();
            boolean given = real.get().gives(protection);
            count(state + (given ? ", and given" : ", and not given"));
            if (state == (given ? State.OFF : State.ON)) {
                wrong.add("%s: Serai says that %s is %s".formatted(where, protection, state));
            }
        }
    }

    private static String name(Rule rule) {
        return rule.route().kind().name().toLowerCase(Locale.ROOT) + "/"
                + rule.route().qualifiedName() + "/rule/" + rule.place();
    }

    private void count(String what) {
        counts.merge(what, 1, Integer::sum);
    }
}
