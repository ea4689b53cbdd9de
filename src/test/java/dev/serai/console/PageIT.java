package dev.serai.console;

import static dev.serai.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.JsonText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page in Chromium, over {@code run -f examples/shop}. */
class PageIT {
    private static final String CHECKOUT = "httproute.gateway.networking.k8s.io:shop/checkout";

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Canvas graph;
    private static RunningSerai serai;
    private static Path extra;
    private static Path routes;

    @BeforeAll
    static void start() throws Exception {
        browser = new Browser(folder);
        graph = new Canvas(browser, "#graph");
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
        browser.resize(1280, 800);
        browser.open("http://localhost:" + serai.consolePort() + "/#");
        eventually(() ->
                assertThat(graph.labels()).contains("HTTPRoute\nshop/checkout").noneMatch(l -> l.contains("extra")));
    }

    @AfterEach
    void nothingWentWrongInThePage() throws Exception {
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void clickingANodeShowsItsEffectivePolicy() throws Exception {
        assertThat(browser.text("#standing")).contains("manifests", "leading");
        assertThat(graph.labels()).anyMatch(label -> label.matches("(?s)[✖▲] HTTPRoute\nshop/reviews"));

        graph.click("node[id = '" + CHECKOUT + "']");

        eventually(() -> assertThat(browser.text("#about"))
                .contains("shop/checkout", "RateLimitPolicy", "from shop/slow-checkout", "Loses because", "mTLS"));
        assertThat(browser.run("return [...document.querySelectorAll('#about .rule')]"
                                + ".filter(rule => rule.querySelector('a').text === 'edge/partner-trial')"
                                + ".map(rule => rule.className + ' ' + rule.innerText)")
                        .texts())
                .isNotEmpty()
                .allSatisfy(rule -> assertThat(rule).contains("lost", "Accepted=False (Conflicted)"));

        goTo("object=gatewaytlspolicy.gateway.flomesh.io:edge/partner-trial");
        eventually(() -> assertThat(browser.text("#about")).containsPattern("(\\d+) paths, \\1 with losses"));
    }

    @Test
    void theKeyboardLeadsToAnObjectsConditionsAndTheStepsOfItsPasses() throws Exception {
        browser.press("/gatewayclass contour");
        eventually(
                () -> assertThat(graph.labels()).containsExactly("GatewayClass\ncontour", "Kuadrant\nedge/kuadrant"));
        browser.press(Browser.ENTER);
        eventually(() -> assertThat(focused()).contains("GatewayClass", "contour"));
        browser.press(Browser.ENTER);
        eventually(() -> assertThat(browser.text("#about")).contains("Accepted=True"));
        eventually(() -> assertThat(browser.text("#object-passes")).contains("gateway-class"));

        serai.component().rerun("gateway-class", ref -> true, "a wish of the test");
        eventually(() -> assertThat(browser.text(".pass")).contains("a wish of the test"));
        browser.click(".pass summary");

        eventually(() -> assertThat(browser.text(".pass"))
                .contains("get-parameters", "+ variable.parameters", "ContourDeployment edge/envoy"));
        browser.press(Browser.ESCAPE);
        eventually(() -> assertThat(browser.text("#objects")).containsPattern("^1 of \\d+ match"));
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

        eventually(() -> assertThat(graph.labels())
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
    void aGroupThatNoFilterSplitsOpensToPages() throws Exception {
        Files.writeString(
                extra,
                IntStream.range(0, 1000)
                        .mapToObj(i -> route("extra-" + i % 2, "route-" + i, "storefront"))
                        .collect(Collectors.joining("---\n")));

        eventually(() -> assertThat(graph.labels())
                .hasSizeLessThanOrEqualTo(SketchBuilder.MOST_NODES)
                .contains("500 × HTTPRoute\nin extra-1\n▲ 500 with findings"));
        assertThat(browser.text("#extent")).contains("folded");
        graph.click("node.group[label *= 'extra-1']");
        eventually(() -> assertThat(browser.text("#objects")).contains("500 of 1,0", "The first 100"));
        eventually(() -> assertThat(graph.labels()).contains("▲ HTTPRoute\nextra-1/route-1"));
        graph.assertWholeAndLegible();
        browser.click("#extent a");
        eventually(() -> assertThat(browser.text("#extent")).contains("21–40 of 500"));
        assertThat(graph.labels()).doesNotContain("▲ HTTPRoute\nextra-1/route-1");
        browser.press("/route-777");
        eventually(() -> assertThat(graph.labels()).contains("▲ HTTPRoute\nextra-1/route-777"));
    }

    @Test
    void anEstateIsWholeAndLegibleAndItsLongListsHavePages() throws Exception {
        Files.writeString(extra, estate());

        eventually(() -> assertThat(graph.labels("node.group[label ^= 'extra-']"))
                .hasSize(20)
                .contains("extra-19\n31 objects"));
        graph.assertWholeAndLegible();
        graph.click("node.group[label ^= 'extra-07']");
        eventually(() -> assertThat(graph.labels()).contains("HTTPRoute\nextra-07/app-105"));
        graph.assertWholeAndLegible();

        goTo("");
        browser.resize(500, 800);
        eventually(() -> assertThat(graph.labels()).contains("304 × Service"));
        graph.assertWholeAndLegible();
        graph.click("node.group[label *= 'Service']");
        eventually(() -> assertThat(browser.text("#extent")).contains("1–20 of 304"));
        graph.assertWholeAndLegible();

        // One path ends at the listener.
        goTo("object=ratelimitpolicy.kuadrant.io:edge/extra");
        eventually(() -> assertThat(browser.text("#about")).contains("301 paths, 1 with losses", "1–40 of 301"));
        assertThat(browser.text("#about .card")).contains("extra-19/app-299", "Loses because");
        browser.click("#about .pager a");
        eventually(() ->
                assertThat(browser.text("#about")).contains("41–80 of 301").doesNotContain("Loses because"));

        goTo("view=exposure&from=300");
        eventually(() -> assertThat(browser.text("#exposure")).contains("305 rows", "301–305 of 305", "shop/checkout"));
    }

    @Test
    void theShopAndItsFindingsFitNarrowWindows() throws Exception {
        for (int width : List.of(960, 640)) {
            browser.resize(width, 800);
            graph.assertWholeAndLegible();
            assertThat(graph.labels()).contains("HTTPRoute\nshop/checkout");
        }
        browser.resize(500, 800);
        graph.assertWholeAndLegible();
        browser.click("nav a[data-view=findings]");

        int line = Files.readAllLines(Path.of("examples/shop/routes.yaml"))
                        .indexOf("  hostnames: [reviews.shops.example.com]")
                + 1;
        eventually(() -> assertThat(browser.text("#findings")).contains("examples/shop/routes.yaml:" + line));
        assertThat(browser.run("return [document.documentElement, document.getElementById('findings')]"
                                + ".every(part => part.scrollWidth <= 500)"
                                + " && document.querySelector('#findings td:last-child').offsetWidth > 400")
                        .bool())
                .isTrue();
    }

    @Test
    void aSearchIsOneStepInTheHistoryAndFindingsSayWhatItHides() throws Exception {
        goTo("view=findings");
        eventually(() -> assertThat(browser.text("#findings h2")).isEqualTo("2 findings"));
        browser.click("nav a[data-view=topology]");
        eventually(() -> assertThat(graph.labels()).isNotEmpty());
        browser.press("/storefront");
        eventually(() -> assertThat(address()).isEqualTo("#q=storefront"));
        browser.click("nav a[data-view=findings]");
        eventually(() -> assertThat(browser.text("#findings h2")).isEqualTo("0 of 2 match"));

        for (String earlier : List.of("#q=storefront", "", "#view=findings")) {
            browser.back();
            eventually(() -> assertThat(address()).isEqualTo(earlier));
        }
        goTo("view=passes&subject=shop");
        eventually(() -> assertThat(browser.text("#all-passes")).contains("match"));
        browser.click("#pass-subject");
        browser.press("/blog");
        eventually(() -> assertThat(address()).endsWith("blog"));
        browser.back();
        eventually(() -> assertThat(address()).isEqualTo("#view=passes&subject=shop"));

        goTo("view=nonsense");
        eventually(() -> assertThat(browser.text("nav a[aria-current]")).isEqualTo("Topology"));
        eventually(() -> assertThat(graph.labels()).isNotEmpty());
    }

    @Test
    void theSearchFindsHostnamesListenersAndPaths() throws Exception {
        Map<String, String> found = Map.of(
                "route PAY.shop.example",
                "HTTPRoute\nshop/checkout",
                "new.shop.example.com",
                "Gateway\nedge/public",
                "public%23partners",
                "Gateway\nedge/public",
                "/feed",
                "HTTPRoute\nshop/blog",
                "httproute/checkout",
                "HTTPRoute\nshop/checkout",
                "HTTPRoutes/store",
                "HTTPRoute\nshop/storefront",
                "route https://pay.shop.example.com/orders/7",
                "HTTPRoute\nshop/checkout",
                "route blog.example.com:443/about",
                "HTTPRoute\nshop/blog");
        for (var each : found.entrySet()) {
            goTo("q=" + each.getKey());
            eventually(() -> assertThat(browser.text("#objects ul").strip()).isEqualTo(each.getValue()));
            eventually(() -> assertThat(graph.labels()).contains(each.getValue()));
            assertThat(graph.labels("node.context")).doesNotContain(each.getValue());
        }
    }

    @Test
    void inANarrowWindowThePickedObjectIsInSightFromItsTop() throws Exception {
        browser.resize(900, 700);
        for (String route : List.of("checkout", "storefront")) {
            goTo("object=httproute.gateway.networking.k8s.io:shop/" + route);
            eventually(() -> assertThat(browser.text("#about h2")).isEqualTo("shop/" + route));
            eventually(() -> assertThat(browser.run(
                                    "const {x, y} = document.querySelector('#about h2').getBoundingClientRect(); return document.elementFromPoint(x + 2, y + 2)?.tagName ?? ''")
                            .text())
                    .isEqualTo("H2"));
            browser.run("document.getElementById('topology').scrollTop = 1e6");
        }
    }

    @Test
    void theKeyboardPansScrollsAndKeepsItsPlace() throws Exception {
        browser.run("document.getElementById('graph').focus()");
        String left = "return Math.round(cy.pan().x)";
        long before = graph.run(left).integer(0);
        browser.press(Browser.RIGHT);
        assertThat(graph.run(left).integer(0)).isLessThan(before);

        browser.press("/httproute");
        browser.press(Browser.DOWN);
        eventually(() -> assertThat(focused()).contains("shop/reviews"));
        browser.press(Browser.DOWN + Browser.DOWN + Browser.ENTER);
        eventually(() -> assertThat(focused()).isEqualTo("about"));
        browser.press(Browser.PAGE_DOWN);
        eventually(() -> assertThat(browser.run("return document.getElementById('about').scrollTop > 0")
                        .bool())
                .isTrue());

        browser.press(Browser.ESCAPE);
        eventually(() -> assertThat(focused()).isEqualTo("HTTPRoute\nshop/checkout"));
    }

    @Test
    void whileSeraiIsAwayNothingOfTheFormerObjectIsShown() throws Exception {
        try (RunningSerai doomed = RunningSerai.start("-f", "examples/shop", "--jobs", "topology")) {
            browser.open("http://127.0.0.1:" + doomed.consolePort() + "/#object=" + CHECKOUT);
            eventually(() -> assertThat(browser.text("#about")).contains("slow-checkout"));
        }
        eventually(() -> assertThat(browser.text("#standing")).isEqualTo("no answer"));

        graph.click("node[id $= 'route.gateway.networking.k8s.io:shop/blog']");

        eventually(() -> assertThat(browser.text("#selection")).doesNotContain("checkout", "live"));
        assertThat(graph.labels("node.chosen")).containsExactly("HTTPRoute\nshop/blog");
        goTo("q=blog");
        eventually(() -> assertThat(browser.text("#topology")).isBlank());
        browser.open("about:blank");
        assertThat(browser.errors()).allMatch(error -> error.contains("net::ERR_"));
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

    /** 300 routes with their Services in 20 namespaces, under one policy that the last namespace's own beats once. */
    private static String estate() {
        Stream<String> routes = IntStream.range(0, 300).mapToObj(i -> """
                apiVersion: gateway.networking.k8s.io/v1
                kind: HTTPRoute
                metadata: {namespace: extra-%1$02d, name: app-%2$d}
                spec:
                  parentRefs: [{namespace: edge, name: extra}]
                  rules: [{matches: [{path: {value: /app/%2$d}}], backendRefs: [{name: app-%2$d, port: 80}]}]
                ---
                apiVersion: v1
                kind: Service
                metadata: {namespace: extra-%1$02d, name: app-%2$d}
                spec: {ports: [{port: 80}]}
                """.formatted(i / 15, i));
        return routes.collect(Collectors.joining("---\n", "", "---\n")) + """
                apiVersion: gateway.networking.k8s.io/v1
                kind: Gateway
                metadata: {namespace: edge, name: extra}
                spec:
                  gatewayClassName: envoy
                  listeners: [{name: http, port: 8000, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]
                ---
                apiVersion: kuadrant.io/v1
                kind: RateLimitPolicy
                metadata: {namespace: edge, name: extra}
                spec:
                  targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: extra}
                  limits: {all: {rates: [{limit: 5, window: 1s}]}}
                ---
                apiVersion: kuadrant.io/v1
                kind: RateLimitPolicy
                metadata: {namespace: extra-19, name: own}
                spec:
                  targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: app-299}
                  limits: {own: {rates: [{limit: 1, window: 1s}]}}
                """;
    }

    private static void goTo(String place) throws Exception {
        browser.run("location.hash = arguments[0]", place);
    }

    private static String address() throws Exception {
        return browser.run("return location.hash").text();
    }

    private static String focused() throws Exception {
        return browser.run("return document.activeElement.id || document.activeElement.innerText")
                .text();
    }
}
