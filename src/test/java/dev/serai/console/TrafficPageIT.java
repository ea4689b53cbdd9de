package dev.serai.console;

import static dev.serai.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.RunningSerai;
import dev.serai.testing.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Request and Exposure views in Chromium. */
class TrafficPageIT {
    private static final String ODD_POLICY = """
            apiVersion: example.com/v1
            kind: OddPolicy
            metadata: {namespace: shop, name: odd}
            spec:
              targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: storefront}
            """;

    /** A route with a login, and an account that may read all but the login's group. */
    private static final String GUARDED = """
            apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {namespace: %1$s, name: edge}
            spec:
              gatewayClassName: none
              listeners: [{name: http, port: 80, protocol: HTTP, hostname: %1$s.example}]
            ---
            apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {namespace: %1$s, name: app}
            spec:
              parentRefs: [{name: edge}]
              rules: [{backendRefs: [{name: app, port: 80}]}]
            ---
            apiVersion: gateway.envoyproxy.io/v1alpha1
            kind: SecurityPolicy
            metadata: {namespace: %1$s, name: login}
            spec:
              targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: app}]
              jwt: {providers: [{name: id, remoteJWKS: {uri: "https://id.example/keys"}}]}
            ---
            apiVersion: rbac.authorization.k8s.io/v1
            kind: ClusterRole
            metadata: {name: %1$s}
            rules:
              - {apiGroups: ["", apiextensions.k8s.io, gateway.networking.k8s.io], resources: ["*"], verbs: ["*"]}
            ---
            apiVersion: rbac.authorization.k8s.io/v1
            kind: ClusterRoleBinding
            metadata: {name: %1$s}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %1$s}
            subjects: [{kind: ServiceAccount, namespace: %1$s, name: serai}]
            """;

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Canvas way;
    private static RunningSerai serai;

    @BeforeAll
    static void start() throws Exception {
        browser = new Browser(folder);
        way = new Canvas(browser, "#way .canvas");
        Path odd = Files.writeString(folder.resolve("odd.yaml"), ODD_POLICY);
        serai = RunningSerai.start("-f", "examples/shop", "-f", odd.toString());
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

    @AfterEach
    void nothingWentWrongInThePage() throws Exception {
        browser.open("about:blank");
        assertThat(browser.errors()).allMatch(error -> error.matches(".*(status of (400|503)|net::ERR_).*"));
    }

    @Test
    void aTypedRequestIsLitWithTheRuleThatItBeatsAndIsInTheAddress() throws Exception {
        open(serai, "view=request");
        eventually(() -> assertThat(browser.text("#journey")).contains("Type a URL"));

        browser.press("/https://blog.example.com/feed" + Browser.TAB + "Accept: application/json" + Browser.ENTER);

        eventually(() -> assertThat(browser.text("#journey"))
                .contains("Forwarded", "as blog.example.com/api/posts", "URLRewrite")
                .containsPattern("Losers\\s+shop/blog#rule-1\\s+Matches any host and prefix /, but"));
        assertThat(way.labels("node.lit"))
                .containsExactlyInAnyOrder(
                        "GatewayClass\ncontour",
                        "Gateway\nedge/teams",
                        "ListenerSet\nshop/blog",
                        "#https",
                        "HTTPRoute\nshop/blog",
                        "#rule-2",
                        "Service\nshop/blog");
        assertThat(way.labels("edge.lit")).hasSize(6);
        assertThat(way.labels("node.lost")).containsExactly("#rule-1");

        String address = browser.run("return location.href").text();
        browser.open("about:blank");
        browser.open(address);
        eventually(() -> assertThat(browser.text("#journey")).containsPattern("Rule\\s+shop/blog#rule-2"));
        assertThat(browser.run("return document.getElementById('headers').value")
                        .text())
                .isEqualTo("Accept: application/json");
    }

    @Test
    void aRequestShowsItsProtectionsAndThePoliciesThatLose() throws Exception {
        open(serai, "view=request&method=POST&url=https://partners.example.com:8443/orders");

        eventually(() -> assertThat(browser.text("#journey"))
                .contains("POST https://partners")
                .containsPattern("Authentication\\s+on edge/partner-login")
                .containsPattern("Backend TLS\\s+off")
                .containsPattern("(?s)Losers.*partner-trial\\s+Accepted=False.*Effective policy"));
        assertThat(way.labels("node.lost")).containsExactly("✖ GatewayTLSPolicy\nedge/partner-trial");
        browser.resize(640, 800);
        way.assertWholeAndLegible();
    }

    @Test
    void aPolicyThatSeraiCannotJudgeIsLitOnlyIfItsControllerAcceptsThisGeneration() throws Exception {
        String policy = """
                ---
                apiVersion: example.com/v1
                kind: OddPolicy
                metadata: {namespace: shop, name: %s, generation: 2}
                spec:
                  targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: storefront}
                status:
                  conditions: [{type: Accepted, status: "%s", observedGeneration: %d}]
                """;
        Path judged = Files.writeString(
                folder.resolve("judged.yaml"),
                ODD_POLICY
                        + policy.formatted("accepted", "True", 2)
                        + policy.formatted("edited", "True", 1)
                        + policy.formatted("pending", "Unknown", 2)
                        + policy.formatted("refused", "False", 2));
        try (RunningSerai running = RunningSerai.start("-f", "examples/shop", "-f", judged.toString())) {
            open(running, "view=request&url=https://www.shop.example.com/");

            eventually(() -> assertThat(way.labels("node.unsure"))
                    .containsExactlyInAnyOrder(
                            "OddPolicy\nshop/odd\nmay not count",
                            "OddPolicy\nshop/edited\nmay not count",
                            "OddPolicy\nshop/pending\nmay not count"));
            assertThat(way.labels("node.lit"))
                    .filteredOn(label -> label.contains("OddPolicy"))
                    .containsExactly("OddPolicy\nshop/accepted");
            assertThat(way.labels("node.lost")).contains("OddPolicy\nshop/refused");
        }
    }

    @Test
    void aRequestThatGoesNowhereSaysWhyAndLeavesNothingOfTheFormer() throws Exception {
        open(serai, "view=request&url=https://pay.shop.example.com/order");
        eventually(() -> assertThat(browser.text("#journey")).contains("Not found (404)", "Nearest", "shop/checkout"));
        assertThat(way.labels("node.lit")).contains("#web").noneMatch(label -> label.contains("Route"));

        browser.press("/https://elsewhere.example/" + Browser.ENTER);
        eventually(() -> assertThat(browser.text("#journey")).contains("No Gateway has a listener for it"));
        assertThat(way.labels("node.lit")).isEmpty();

        browser.click("#journey .outcome");
        browser.press("/<b>cart" + Browser.ENTER);
        eventually(() -> assertThat(browser.text("#journey")).contains("<b>cart", "is not a URL"));
        assertThat(browser.text("#troubles")).isEmpty();
    }

    @Test
    void exposureCountsUnknownAsLackingAndIsFiltered() throws Exception {
        open(serai, "view=exposure");
        eventually(() -> assertThat(browser.text("#exposure h2")).startsWith("5 rows"));
        assertThat(browser.text("#without-authentication")).contains("3 without", "2 on, 1 unknown");

        browser.click("#without-authentication");

        eventually(() -> assertThat(browser.text("#exposure h2")).startsWith("3 of 5 match"));
        assertThat(browser.text("#exposure table"))
                .contains("shop/storefront", "unknown", "OddPolicy")
                .doesNotContain("checkout");
        assertThat(colours("unknown")).isNotEmpty().doesNotContainAnyElementsOf(colours("on"));
        browser.click("#without-rateLimit");
        eventually(() -> assertThat(browser.text("#exposure h2")).startsWith("2 of 5 match"));
        browser.click("#namespace option[value=edge]");
        eventually(() -> assertThat(browser.text("#exposure h2")).startsWith("0 of 5 match"));

        open(serai, "view=exposure&without=luck");
        eventually(() -> assertThat(browser.text("#exposure")).contains("not known", "is no protection"));
        open(serai, "view=findings&from=x");
        eventually(() -> assertThat(browser.text("#troubles")).startsWith("Serai cannot give this view: from is"));
    }

    @Test
    void aCredentialInAMatchIsNeitherShownNorFoundByTheSearch() throws Exception {
        Path keyed = Files.writeString(folder.resolve("keyed.yaml"), """
                apiVersion: gateway.networking.k8s.io/v1
                kind: HTTPRoute
                metadata: {namespace: shop, name: keyed}
                spec:
                  parentRefs: [{namespace: edge, name: public, sectionName: web}]
                  hostnames: [keyed.shop.example.com]
                  rules:
                    - matches:
                        - headers:
                            - {name: Authorization, value: 'Digest user="ali", header pass=sesame'}
                            - {name: X+Token, value: '"open" sesame'}
                            - {name: X-Api-Key, value: open sesame}
                            - {name: X-Tier, value: gold}
                          queryParams: [{name: token, type: RegularExpression, value: sesame.*}]
                """);
        try (RunningSerai running = RunningSerai.start("-f", "examples/shop", "-f", keyed.toString())) {
            open(running, "view=exposure&q=gold");
            eventually(() -> assertThat(browser.text("#exposure"))
                    .contains("x-api-key=(hidden), header x-tier=gold, query token~(hidden)")
                    .doesNotContain("sesame"));
            open(running, "view=exposure&q=x-api-key%3D(hidden)");
            eventually(() -> assertThat(browser.text("#exposure h2")).startsWith("1 of 6 match"));
            open(running, "view=exposure&q=sesame");
            eventually(() -> assertThat(browser.text("#exposure h2")).startsWith("0 of 6 match"));
            open(running, "view=request&url=https://keyed.shop.example.com/");
            eventually(() -> assertThat(browser.text("#journey"))
                    .contains("Nearest", "x-api-key")
                    .doesNotContain("sesame"));
        }
    }

    @Test
    void onAClusterAForbiddenKindIsUnknownInEveryView() throws Exception {
        TestCluster cluster = TestCluster.shared();
        String namespace = cluster.newNamespace();
        Path kubeconfig = cluster.kubeconfig(cluster.serviceAccountToken(namespace, "serai"));
        cluster.apply(GUARDED.formatted(namespace));
        try (RunningSerai partial = RunningSerai.start(
                "--kubeconfig", kubeconfig.toString(), "--jobs=topology", "--operator-namespace", namespace)) {
            open(partial, "view=exposure&namespace=" + namespace);
            eventually(() -> assertThat(browser.text("#exposure"))
                    .contains("may be old or incomplete", namespace + "/app#rule-1", "unknown"));
            assertThat(colours("on")).isEmpty();

            open(partial, "view=request&url=http://" + namespace + ".example/");
            eventually(() -> assertThat(browser.text("#journey"))
                    .contains("may be old or incomplete", "SecurityPolicy")
                    .containsPattern("Authentication\\s+unknown"));

            open(partial, "view=findings");
            eventually(() -> assertThat(browser.text("#findings"))
                    .contains("may be old or incomplete")
                    .doesNotContain("No findings"));

            open(partial, "object=securitypolicy.gateway.envoyproxy.io:" + namespace + "/login");
            eventually(() -> assertThat(browser.text("#about"))
                    .contains("may be old or incomplete")
                    .doesNotContain("It is gone"));
        } finally {
            cluster.delete("ClusterRoleBinding", "", namespace);
            cluster.delete("ClusterRole", "", namespace);
        }
    }

    @Test
    void whatWasOnIsNotGreenOnceACacheFails() throws Exception {
        try (RunningSerai failing = RunningSerai.start("-f", "examples/shop", "--jobs=topology")) {
            open(failing, "view=exposure");
            eventually(() -> assertThat(colours("on")).isNotEmpty());
            List<String> green = colours("on");

            failing.component()
                    .clusters()
                    .followed()
                    .forEach(each -> each.cache().sawFailure(503, "away"));

            eventually(() -> assertThat(browser.text("#exposure")).contains("may be old or incomplete"));
            assertThat(colours("on")).isNotEmpty().doesNotContainAnyElementsOf(green);
        }
    }

    private static void open(RunningSerai running, String place) throws Exception {
        browser.resize(1280, 800);
        browser.open("http://127.0.0.1:" + running.consolePort() + "/#" + place);
    }

    private static List<String> colours(String state) throws Exception {
        return browser.run(
                        "return [...document.querySelectorAll('#exposure .state')].filter(tag => tag.textContent === arguments[0])"
                                + ".map(tag => getComputedStyle(tag).color)",
                        state)
                .texts();
    }
}
