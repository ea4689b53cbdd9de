package dev.serai.console;

import static dev.serai.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page in Chromium, over {@code run -f examples/shop}. */
class PageIT {
    private static final String CHECKOUT = "httproute.gateway.networking.k8s.io:shop/checkout";
    private static final String GRAPH = "const stage = document.getElementById('graph'), cy = stage._cyreg.cy; ";

    @TempDir
    static Path folder;

    private static Browser browser;
    private static RunningSerai serai;
    private static Path extra;
    private static Path routes;

    @BeforeAll
    static void start() throws Exception {
        browser = new Browser(folder);
        extra = Files.writeString(folder.resolve("extra.yaml"), "");
        routes = Files.createDirectory(folder.resolve("routes"));
        serai = RunningSerai.start("-f", "examples/shop", "-f", extra.toString(), "--routes", routes.toString());
    }

    @AfterAll
    static void stop() throws Exception {
        if (serai != null) {
            serai.close();
        }
        if (browser != null) {
            browser.quit();
        }
    }

    @BeforeEach
    void openTheShop() throws Exception {
        Files.writeString(extra, "");
        browser.open("http://localhost:" + serai.consolePort() + "/#");
        eventually(
                () -> assertThat(labels()).contains("HTTPRoute\nshop/checkout").noneMatch(l -> l.contains("extra")));
    }

    @AfterEach
    void nothingWentWrongInThePage() throws Exception {
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void clickingANodeShowsItsEffectivePolicy() throws Exception {
        assertThat(browser.text("#standing")).contains("manifests", "leading");
        assertThat(labels()).anyMatch(label -> label.matches("(?s)[✖▲] HTTPRoute\nshop/reviews"));

        clickNode("node[id = '" + CHECKOUT + "']");

        eventually(() -> assertThat(browser.text("#about"))
                .contains("shop/checkout", "RateLimitPolicy", "from shop/slow-checkout", "Loses because", "mTLS"));
    }

    @Test
    void theKeyboardLeadsToAnObjectsConditionsAndTheStepsOfItsPasses() throws Exception {
        browser.press("/gatewayclass contour");
        eventually(() -> assertThat(labels()).containsExactly("GatewayClass\ncontour", "Kuadrant\nedge/kuadrant"));
        browser.press(Browser.TAB.repeat(7) + Browser.ENTER);
        eventually(() -> assertThat(browser.text("#about")).contains("Accepted=True"));
        eventually(() -> assertThat(browser.text("#object-passes")).contains("gateway-class"));

        serai.component().rerun("gateway-class", ref -> true, "a wish of the test");
        eventually(() -> assertThat(browser.text(".pass")).contains("a wish of the test"));
        browser.click(".pass summary");

        eventually(() -> assertThat(browser.text(".pass"))
                .contains("get-parameters", "+ variable.parameters", "ContourDeployment edge/envoy"));
        browser.press(Browser.ESCAPE);
        eventually(() -> assertThat(browser.text("#objects")).contains("1 object"));
    }

    @Test
    void aPassOpensToWhatItWrote() throws Exception {
        browser.run("location.hash = new URLSearchParams({object: 'gatewayclass.gateway.networking.k8s.io:contour'})");
        eventually(() -> assertThat(browser.text("#object-passes")).contains("gateway-class"));

        browser.run("document.querySelectorAll('#object-passes .pass').forEach(pass => pass.open = true)");

        eventually(() -> assertThat(browser.text("#object-passes")).containsPattern("\\+ status.*Accepted"));
    }

    @Test
    void theMenusNarrowTheGraphAndTheFindings() throws Exception {
        browser.click("#kind option[value='authpolicy.kuadrant.io']");
        browser.click("#namespace option[value=edge]");

        eventually(() -> assertThat(labels())
                .anyMatch(label -> label.endsWith("edge/partner-login"))
                .noneMatch(label -> label.contains("shop/")));

        browser.click("#clear");
        browser.click("nav a[data-view=findings]");
        eventually(() -> assertThat(browser.text("#findings")).contains("shop/reviews", "edge/partner-trial"));
        browser.click("#namespace option[value=shop]");
        eventually(() ->
                assertThat(browser.text("#findings")).contains("shop/reviews").doesNotContain("edge/partner-trial"));
    }

    @Test
    void aLargeGraphIsFoldedAndAClickLeadsIntoAGroup() throws Exception {
        Files.writeString(
                extra,
                IntStream.range(0, 1000)
                        .mapToObj(i -> route("extra-" + i % 2, "route-" + i, "storefront"))
                        .collect(Collectors.joining("---\n")));

        eventually(() -> assertThat(labels())
                .hasSizeLessThanOrEqualTo(GraphJson.MOST_NODES)
                .contains("500 × HTTPRoute\nin extra-1\n▲ 500 with findings"));
        assertThat(browser.text("#extent")).contains("folded");
        clickNode("node.group[label *= 'extra-1']");
        eventually(() -> assertThat(browser.text("#objects")).contains("First 100 of 500 objects"));
        browser.press("/route-777");
        eventually(() -> assertThat(labels()).contains("▲ HTTPRoute\nextra-1/route-777"));
    }

    @Test
    void markupInAnObjectStaysText() throws Exception {
        String markup = "<img src=x onerror=document.title=1><b id=planted>";
        Files.writeString(extra, route("shop", "extra", markup) + """
                status:
                  conditions: [{type: Odd, status: "False", reason: Odd, message: %s}]
                ---
                apiVersion: kuadrant.io/v1
                kind: RateLimitPolicy
                metadata: {name: extra, namespace: shop}
                spec:
                  targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: extra}
                  limits: {%<s: {when: [{predicate: %<s}]}}
                """.formatted(JsonText.write(markup)));

        browser.click("nav a[data-view=findings]");
        eventually(() -> assertThat(browser.text("#findings")).contains(markup));
        browser.click("#findings a[href*='httproute'][href$='extra']");
        eventually(() -> assertThat(browser.text("#about")).contains("limits." + markup));
        browser.run(
                "location.hash = new URLSearchParams({q: arguments[0], object: 'service:' + arguments[0]})", markup);
        eventually(() -> assertThat(browser.text("#about h2")).isEqualTo(markup));

        assertThat(browser.run("return document.querySelectorAll('#planted, main img').length")
                        .integer(-1))
                .isZero();
        assertThat(browser.run("return document.title").text()).isEqualTo("Serai");
    }

    @Test
    void aRefusedEditIsShownAboveTheStepsThatKeepRunning() throws Exception {
        String good = """
                - route:
                    id: hello
                    from:
                      uri: cluster:watch
                      parameters: {kind: Service}
                      steps:
                        - to: {id: greet, description: Say hello, uri: "log:hello?level=OFF"}
                """;
        Path file = Files.writeString(routes.resolve("hello.yaml"), good);
        browser.click("nav a[data-view=routes]");
        eventually(() -> assertThat(browser.text("#routes")).containsPattern("greet\\s+Say hello\\s+log:hello\\s+4"));

        Files.writeString(file, good.replace("- to:", "- too:"));
        eventually(() -> assertThat(browser.text("#routes")).contains("hello.yaml:7", "keeps running", "Say hello"));
        assertThat(browser.text("#troubles")).contains("Edit refused");

        Files.delete(file);
        eventually(() -> assertThat(browser.text("body")).doesNotContain("hello"));
    }

    @Test
    void withoutTheTopologyJobObjectsAndPassesAreStillThere() throws Exception {
        try (RunningSerai alone = RunningSerai.start("-f", "examples/shop", "--jobs", "gateway-class")) {
            browser.open("http://127.0.0.1:" + alone.consolePort() + "/");
            eventually(() -> assertThat(browser.text("#no-graph")).contains("the topology job is off"));
            browser.click("#objects a[href*=gatewayclass]");
            eventually(() -> assertThat(browser.text("#selection")).contains("Accepted=True", "gateway-class"));

            alone.component().lead(false);
            eventually(() -> assertThat(browser.text("#standing")).contains("standing by"));
            alone.component().clusters().followed().get(0).cache().sawFailure(403, "no access");
            eventually(() -> assertThat(browser.text("#troubles")).contains("1 cache may be out of date", "forbidden"));
            assertThat(browser.errors()).isEmpty();
        }
        eventually(() -> assertThat(browser.text("#troubles")).contains("Serai does not answer"));
        browser.open("about:blank");
        assertThat(browser.errors()).allMatch(error -> error.contains("net::ERR_"));
    }

    private static String route(String namespace, String name, String backend) {
        return """
                apiVersion: gateway.networking.k8s.io/v1
                kind: HTTPRoute
                metadata: {namespace: %s, name: %s}
                spec:
                  parentRefs: [{namespace: edge, name: public, sectionName: web}]
                  rules: [{backendRefs: [{name: %s, port: 8080}]}]
                """.formatted(namespace, name, JsonText.write(backend));
    }

    private static List<String> labels() throws Exception {
        return browser.run(GRAPH + "return cy.nodes().map(node => node.data('label'))")
                .texts();
    }

    private static void clickNode(String selector) throws Exception {
        List<Json> point = browser.run(
                        GRAPH + "const at = cy.$(arguments[0]).renderedPosition(), box = stage.getBoundingClientRect();"
                                + " return [box.left + at.x, box.top + at.y].map(Math.round)",
                        selector)
                .items();
        browser.clickAt(point.get(0).integer(0), point.get(1).integer(0));
    }
}
