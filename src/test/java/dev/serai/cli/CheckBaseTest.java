package dev.serai.cli;

import static dev.serai.cli.ShopCopy.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckBaseTest {
    private ShopCopy shop;

    @BeforeEach
    void copyShop(@TempDir Path folder) {
        shop = ShopCopy.in(folder);
    }

    @Test
    void oldFindingsDoNotFailAChangeThatMakesNone() {
        Checked checked = Checked.run("--base", SHOP, "-f", shop);

        assertThat(checked.out())
                .matches(
                        "Checked \\d+ objects: 0 new errors, 0 new warnings.\\RCovered 4 routes; nothing was left unread.\\R");
        assertThat(checked.status()).isZero();
    }

    @Test
    void aChangedLimitAndAMendedRouteAreShownAndPass() {
        shop.edit("policies.yaml", "limit: 20,", "limit: 25,").edit("routes.yaml", ".shops.", ".shop.");

        Checked checked = Checked.run("--base", SHOP, "-f", shop);

        assertThat(checked.status()).isZero();
        assertThat(checked.out())
                .containsSubsequence(
                        "No longer found:",
                        "HTTPRoute shop/reviews: NoMatchingListenerHostname",
                        "HTTPRoute shop/checkout, rule-1 via edge/public#partners and rule-1 via edge/public#web",
                        "- limits.per-client from shop/slow-checkout",
                        "\"limit\":20",
                        "+ limits.per-client from shop/slow-checkout",
                        "\"limit\":25")
                .doesNotContain("shop/storefront");
    }

    @Test
    void aMistypedTargetIsALossEvenWhereTheRuleIsRenamedToo() {
        shop.edit("policies.yaml", "kind: HTTPRoute, name: checkout}", "kind: HTTPRoute, name: chekout}")
                .edit("routes.yaml", "    - matches:", "    - name: orders\n      matches:");

        Checked checked = compare();

        assertThat(checked.status()).isEqualTo(1);
        assertThat(checked.findings())
                .filteredOn(finding -> finding.startsWith("error"))
                .containsExactly("error AuthPolicyLost shop/checkout");
        assertThat(checked.out())
                .contains(
                        "GET https://pay.shop.example.com/orders has no authentication any more, on orders via edge/public#web: AuthPolicy shop/customer-login gave it",
                        "`serai request GET https://pay.shop.example.com/orders`");
    }

    @Test
    void deletedPoliciesAreLostOnEveryPathThatTheyCovered() {
        shop.write("policies.yaml", "");

        assertThat(compare().findings())
                .containsExactly(
                        "error AuthPolicyLost shop/checkout",
                        "error AuthPolicyLost shop/checkout",
                        "error RateLimitPolicyLost shop/checkout",
                        "error RateLimitPolicyLost shop/storefront");
    }

    @Test
    void aRouteThatMovesToAListenerWithoutAuthenticationLosesIt(@TempDir Path other) {
        ShopCopy base = ShopCopy.in(other)
                .edit(
                        "routes.yaml",
                        "sectionName: web}\n  hostnames: [www.shop.",
                        "sectionName: partners}\n  hostnames: [partners.");

        assertThat(Checked.run("--base", base, "-f", shop, "-ojson").findings())
                .containsExactly("error AuthPolicyLost shop/storefront");
    }

    @Test
    void aRuleThatIsPushedFromUnderItsPolicyLosesItUnlessThePolicyFollows(@TempDir Path other) {
        String login = "name: checkout}\n  rules:";
        ShopCopy base =
                ShopCopy.in(other).edit("policies.yaml", login, "name: checkout, sectionName: rule-1}\n  rules:");
        shop.edit("policies.yaml", login, "name: checkout, sectionName: rule-1}\n  rules:")
                .edit("routes.yaml", "    - matches:", "    - matches: [{path: {value: /health}}]\n    - matches:");

        Checked checked = Checked.run("--base", base, "-f", shop, "-ojson");
        assertThat(checked.findings()).containsExactly("error AuthPolicyLost shop/checkout");
        assertThat(checked.out()).contains("any more, on rule-2 via edge/public#web:");

        shop.edit("policies.yaml", "rule-1", "rule-2");
        assertThat(Checked.run("--base", base, "-f", shop, "-ojson").findings()).isEmpty();
    }

    @Test
    void aRenamedRouteLosesThePolicyThatKeepsTheOldName() {
        shop.edit("routes.yaml", "HTTPRoute\nmetadata:\n  name: checkout", "HTTPRoute\nmetadata:\n  name: pay");
        assertThat(compare().findings())
                .filteredOn(finding -> finding.startsWith("error"))
                .containsExactly("error AuthPolicyLost shop/pay");

        shop.edit("policies.yaml", "name: checkout}", "name: pay}");
        assertThat(compare().findings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gateway.yaml", "00-namespaces.yaml"})
    void aLossIsSeenWhereTheGatewayOrNamespaceIsKeptInOtherFiles(String elsewhere, @TempDir Path other) {
        ShopCopy base = ShopCopy.in(other).write(elsewhere, "");
        shop.write(elsewhere, "").edit("policies.yaml", "name: checkout}\n  rules:", "name: storefront}\n  rules:");

        assertThat(Checked.run("--base", base, "-f", shop, "-ojson").findings())
                .containsExactly("error AuthPolicyLost shop/checkout");
    }

    @Test
    void theRoutesOfADeletedGatewayLoseTheirTraffic() {
        shop.write("gateway.yaml", "");

        assertThat(compare().findings())
                .filteredOn(finding -> finding.startsWith("error"))
                .containsExactly("error TrafficLost shop/checkout", "error TrafficLost shop/storefront");
    }

    @Test
    void oneMistakeForManyRoutesIsAFewLinesOfTextAndAFindingForEachInJson(@TempDir Path other) {
        String routes = IntStream.range(0, 40).mapToObj(i -> """
                ---
                apiVersion: gateway.networking.k8s.io/v1
                kind: HTTPRoute
                metadata: {namespace: shop, name: r%d}
                spec:
                  parentRefs: [{namespace: edge, name: public}]
                  hostnames: [r%<d.shop.example.com]
                  rules: [{backendRefs: [{name: storefront, port: 8080}]}]
                """.formatted(i)).collect(Collectors.joining());
        ShopCopy base = ShopCopy.in(other).write("many.yaml", routes);
        shop.write("many.yaml", routes).edit("policies.yaml", "name: public}\n  defaults", "name: pubic}\n  defaults");

        assertThat(Checked.run("--base", base, "-f", shop).out())
                .contains("  and 38 more alike, in shop;", "41 new errors")
                .satisfies(text -> assertThat(text.lines()).hasSizeLessThan(40));
        assertThat(Checked.run("--base", base, "-f", shop, "-ojson").findings())
                .filteredOn(finding -> finding.contains("RateLimitPolicyLost"))
                .hasSize(41);
    }

    @Test
    void aWitnessIsACommandThatShowsTheLoss() {
        shop.edit("policies.yaml", "name: checkout}\n  rules:", "name: storefront}\n  rules:");
        List<String> words = List.of(compare()
                .json()
                .get("findings")
                .items()
                .get(0)
                .get("witness")
                .text()
                .split(" "));

        assertThat(Stream.of(SHOP, shop))
                .map(files -> Invocation.of(Stream.concat(words.stream().skip(1), Stream.of("-ojson", "-f", files))
                                .toArray())
                        .json())
                .map(json -> json.get("answers")
                        .items()
                        .get(0)
                        .get("protection", "authentication", "state")
                        .text())
                .containsExactly("on", "off");
    }

    @Test
    void aRequestThatMovesToAnotherBackendIsListedAndIsNoFinding() {
        shop.edit("routes.yaml", "- {name: storefront, port: 8080}", "- {name: reviews, port: 8080}");

        assertThat(Checked.run("--base", SHOP, "-f", shop).out())
                .contains(
                        "GET https://www.shop.example.com/ on edge/public: Service shop/storefront:8080 -> Service shop/reviews:8080",
                        "0 new errors, 0 new warnings");
    }

    @Test
    void clientCertificatesMayMoveToTheGatewaysOwnField() {
        shop.write("tls.yaml", "").edit("gateway.yaml", "  listeners:\n", """
                  tls:
                    frontend:
                      default: {}
                      perPort: [{port: 8443, tls: {validation: {caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}}}]
                  listeners:
                """);

        assertThat(compare().findings()).isEmpty();
    }

    @Test
    void theLossOfMtlsIsSeenWithoutTheTopologyJob() {
        shop.write("tls.yaml", "");

        assertThat(Checked.run("--base", SHOP, "-f", shop, "-ojson", "--jobs=tls-policy")
                        .findings())
                .containsExactly("error MTLSLost edge/public");
    }

    @Test
    void rulesThatRefuseNoRequestHideNoLoss() {
        shop.edit("policies.yaml", "name: checkout}\n  rules:", "name: storefront}\n  rules:")
                .write("page.yaml", """
                        apiVersion: kuadrant.io/v1
                        kind: AuthPolicy
                        metadata: {name: denial-page, namespace: edge}
                        spec:
                          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: public}
                          defaults: {strategy: merge, rules: {response: {unauthorized: {code: 404}}}}
                        """);

        assertThat(compare().findings()).containsExactly("error AuthPolicyLost shop/checkout");
    }

    @Test
    void aNewPolicyIsYoungerThanThoseThatExistWhateverItsName() {
        shop.write("new.yaml", """
                apiVersion: gateway.flomesh.io/v1alpha1
                kind: GatewayTLSPolicy
                metadata: {name: a-first-by-name, namespace: edge}
                spec:
                  targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: public}
                  ports: [{port: 8443, config: {}}]
                """);

        assertThat(compare().findings()).containsExactly("error Conflicted edge/a-first-by-name");
    }

    @Test
    void aPolicyThatIsMadeAgainLosesItsSeniorityAndTheListenerItsMtls() {
        shop.edit("tls.yaml", "name: partner-mtls", "name: mtls-for-partners");

        Checked checked = compare();

        assertThat(checked.findings())
                .containsExactly("error MTLSLost edge/public", "error Conflicted edge/mtls-for-partners");
        assertThat(checked.json().get("conditions").toString())
                .contains("edge/partner-trial\",\"type\":\"Accepted\",\"before\":\"False\",\"after\":\"True\"");
    }

    @Test
    void aRenamedListenerHidesNoLossOfMtls() {
        shop.edit("gateway.yaml", "- name: partners\n", "- name: business\n")
                .edit("policies.yaml", "sectionName: partners", "sectionName: business");
        assertThat(compare().findings()).isEmpty();

        shop.write("tls.yaml", "");
        assertThat(compare().findings()).containsExactly("error MTLSLost edge/public");
    }

    @Test
    void aRenamedGatewayHidesNoLossOfMtls() {
        shop.edit("gateway.yaml", "name: public", "name: front")
                .edit("routes.yaml", "name: public", "name: front")
                .edit("policies.yaml", "name: public", "name: front");
        assertThat(compare().findings()).contains("error MTLSLost edge/front");

        shop.edit("tls.yaml", "name: public", "name: front");
        assertThat(compare().findings()).noneMatch(finding -> finding.contains("Lost"));
    }

    @Test
    void aDeletedConstraintTakesItsTargetAlong() {
        shop.write("constraint.yaml", "");

        assertThat(compare().json().get("deleted").texts())
                .containsExactly(
                        "constraint.kubermatic.k8c.io:serai-system/must-have-owner",
                        "k8srequiredlabels.constraints.gatekeeper.sh:must-have-owner");
    }

    private Checked compare() {
        return Checked.run("--base", SHOP, "-f", shop, "-o", "json");
    }
}
