package dev.serai.cli;

import static dev.serai.cli.ShopCopy.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestTest {
    private static final String ORDER = "https://pay.shop.example.com/orders/7";

    @Test
    void theJsonNamesTheWayByLocators() {
        Json answer = Invocation.of("request", "POST", ORDER, "-f", SHOP, "-ojson")
                .json()
                .get("answers")
                .items()
                .get(0);

        assertThat(answer.get("gateway").text()).isEqualTo("gateway.gateway.networking.k8s.io:edge/public");
        assertThat(answer.get("listener").text()).isEqualTo("gateway.gateway.networking.k8s.io:edge/public#web");
        assertThat(answer.get("rule").text()).isEqualTo("httproute.gateway.networking.k8s.io:shop/checkout#rule-1");
        assertThat(answer.get("outcome").text()).isEqualTo("forward");
        assertThat(answer.get("backends").toString())
                .contains("\"object\":\"service:shop/checkout\",\"port\":8080,\"weight\":1");
        assertThat(answer.get("policies").items())
                .map(policy -> policy.get("kind").text())
                .contains("AuthPolicy", "RateLimitPolicy");
    }

    @Test
    void theTextReadsFromTheListenerDownToTheProtections() {
        assertThat(Invocation.of(
                                "request",
                                "https://blog.example.com/feed/2",
                                "-H",
                                "Accept: application/json",
                                "-f",
                                SHOP)
                        .out())
                .containsSubsequence(
                        "Gateway edge/teams",
                        "https of ListenerSet shop/blog",
                        "shop/blog#rule-2 (" + new ShopCopy(SHOP).find("blog.yaml", "- matches:") + ")",
                        "shop/blog#rule-1",
                        "the winner's prefix /feed is longer",
                        "URLRewrite",
                        "100% Service shop/blog:8080, as blog.example.com/api/posts/2",
                        "authentication  off");
    }

    @Test
    void aPolicyThatItsControllerRefusesIsShownAsRefused() {
        assertThat(Invocation.of("request", ORDER, "-f", SHOP).out())
                .containsSubsequence(
                        "edge/partner-mtls", "Accepted=True", "edge/partner-trial", "Accepted=False (Conflicted)");
    }

    @Test
    void explainOfARouteShowsWhatItAsksFor() {
        assertThat(Invocation.of("explain", "httproute/checkout", "-f", SHOP).out())
                .containsSubsequence(
                        "hostnames: pay.shop.example.com, partners.example.com",
                        "prefix /orders",
                        "Service shop/checkout:8080");
    }

    @Test
    void printsWhatTheManualShows() throws IOException {
        List<MatchResult> examples = Pattern.compile("(?s)\\$ serai ([^\n]*)\n(.*?)```")
                .matcher(Files.readString(Path.of("docs/requests.md")))
                .results()
                .toList();

        assertThat(examples)
                .hasSize(2)
                .allSatisfy(example -> assertThat(
                                Invocation.of((Object[]) example.group(1).split(" ")))
                        .isEqualTo(new Invocation(0, example.group(2), "")));
    }

    @Test
    void explainOfAUrlGivesTheSameAnswer() {
        assertThat(Invocation.of("explain", ORDER, "-f", SHOP)).isEqualTo(Invocation.of("request", ORDER, "-f", SHOP));
    }

    @Test
    void aRequestThatNoListenerTakesHasNoAnswerButTheRouteThatMeantIt() {
        Json json = Invocation.of("request", "https://reviews.shops.example.com/", "-f", SHOP, "-ojson")
                .json();

        assertThat(json.get("answers").toString()).isEqualTo("[]");
        assertThat(json.get("notes").texts())
                .anyMatch(note -> note.startsWith("HTTPRoute shop/reviews has this hostname"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shop.example.com/cart | -Ha: b           | "shop.example.com/cart" is not a URL
            ftp://a.example/      | -Ha: b           | "ftp://a.example/" has a scheme
            http://a.example:0/   | -Ha: b           | needs a port
            http://a.example/?%   | -Ha: b           | has a query that cannot be decoded
            http://a.example/     | -Hcanary         | "canary" is not a header
            http://a.example/     | --gateway=e/pubic | There is no Gateway "e/pubic"; give NAMESPACE/NAME, such as edge/public
            """)
    void badInputIsNamedInOneSentence(String url, String flag, String complaint) {
        Invocation refused = Invocation.of("request", url, flag, "-f", SHOP);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).hasLineCount(1).contains(complaint);
    }
}
