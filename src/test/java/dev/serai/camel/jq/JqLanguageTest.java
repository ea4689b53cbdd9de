package dev.serai.camel.jq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.spi.Language;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JqLanguageTest {
    private final CamelContext camel = new DefaultCamelContext();
    private final Language jq = camel.resolveLanguage("jq");
    private final Exchange exchange = new DefaultExchange(camel);

    @BeforeEach
    void message() {
        exchange.getMessage()
                .setBody(JsonText.parse(
                                "{\"name\": \"né😀-web-12\", \"ports\": [80, 443], \"evil\": \"${env:HOME} .name\"}")
                        .toMap());
        exchange.getMessage().setHeader("Who", "me");
        exchange.setVariable("others", List.of(Map.of("name", "a")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            .ports[0]                                           ¦ 80
            .ports[]                                            ¦ [80, 443]
            [.ports[] | select(. > 100)]                        ¦ [443]
            .ports[] | select(. > 500)                          ¦ null
            [$others[].name, $unset, header("Who")]             ¦ ["a", null, "me"]
            .evil                                               ¦ "${env:HOME} .name"
            .name | test("WEB"; "i")                            ¦ true
            .name | [match("[0-9]"; "g").offset]                ¦ [8, 9]
            .name | capture("-(?<role>[a-z]+)-(?<n>[0-9]+)(?<x>z)?") ¦ {"role": "web", "n": "12", "x": null}
            .name | gsub("(?<d>[0-9])"; "<\\(.d)>")           ¦ "né😀-web-<1><2>"
            .name | sub("-"; "_")                               ¦ "né😀_web-12"
            .name | sub("z"; "_")                               ¦ "né😀-web-12"
            "a, b,c" | [splits(", *")]                          ¦ ["a", "b", "c"]
            """)
    void yieldsPlainData(String program, String expected) {
        Object result = jq.createExpression(program).evaluate(exchange, Object.class);

        assertThat(Json.of(result))
                .isEqualTo(JsonText.parse("[" + expected + "]").items().get(0));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '¦',
            quoteCharacter = '`',
            value = {"[]¦true", "\"false\"¦true", "0¦true", "false¦false", ".none¦false", "empty¦false"})
    void aConditionFollowsJqsTruth(String program, boolean expected) {
        assertThat(jq.createPredicate(program).matches(exchange)).isEqualTo(expected);
    }

    @Test
    void aFaultIsNeverFalse() {
        assertThatThrownBy(() -> jq.createPredicate(".ports | map("))
                .hasMessageContaining("jq expression is not valid");
        assertThatThrownBy(() -> jq.createPredicate(".ports[] > 100").matches(exchange))
                .hasMessageContaining("yielded 2; use any or all");
        assertThatThrownBy(() -> jq.createPredicate(".ports.first").matches(exchange))
                .hasMessageContaining("jq failed");
        assertThatThrownBy(() -> jq.createPredicate(".name | test(\"(\")?").matches(exchange))
                .hasMessageContaining("is not RE2");
        assertThatThrownBy(() -> jq.createPredicate("env").matches(exchange)).hasMessageContaining("does not exist");
    }
}
