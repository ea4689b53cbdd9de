package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys and values that are wrong, or not yet known. */
class CheckFieldsTest {
    private static final String WIDGETS = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: widgets.example.com}
            spec:
              group: example.com
              scope: Namespaced
              names: {kind: Widget, plural: widgets}
              versions:
                - name: v1
                  served: true
                  schema:
                    openAPIV3Schema:
                      type: object
                      properties:
                        spec:
                          type: object
                          required: [owner, mode]
                          properties:
                            owner: {type: string, $ref: "file:/nowhere"}
                            mode: {type: string, default: fast}
                            size: {type: integer, maximum: 10}
                            colour: {type: string, enum: [red, green]}
                            hosts: {type: array, items: {type: string, pattern: "^[[:lower:].]+$"}}
                            free: {type: object, x-kubernetes-preserve-unknown-fields: true}
            ---
            apiVersion: example.com/v1
            kind: Widget
            metadata: {name: fine}
            spec: {owner: me, size: "${SIZE}", colour: "${COLOUR}", hosts: [a.b, "a.${DOMAIN}"], free: {any: 1}}
            ---
            apiVersion: example.com/v1
            kind: Widget
            metadata:
              name: broken
              lables: {a: b}
            spec: # broken
              color: red
              colour: blue
              size: 11
              hosts:
                - a.b
                - A_B
            """;

    private ShopCopy shop;

    @BeforeEach
    void copyTheShop(@TempDir Path folder) {
        shop = ShopCopy.in(folder);
    }

    private Checked changes() {
        return Checked.run("--base", ShopCopy.SHOP, "-f", shop, "-ojson");
    }

    @Test
    void aCrdRulesOnKeysAndValues() {
        shop.write("w.yaml", WIDGETS);

        Checked checked = Checked.run("-f", shop.folder().resolve("w.yaml"), "-ojson");

        assertThat(checked.sources())
                .containsExactlyInAnyOrder(
                        "UnknownField " + shop.find("w.yaml", "lables"),
                        "UnknownField " + shop.find("w.yaml", "color:"),
                        "MissingField " + shop.find("w.yaml", "# broken"),
                        "InvalidValue " + shop.find("w.yaml", "blue"),
                        "InvalidValue " + shop.find("w.yaml", "size: 11"),
                        "InvalidValue " + shop.find("w.yaml", "A_B"));
        assertThat(checked.findings())
                .allMatch(finding -> finding.startsWith("error ") && finding.endsWith("default/broken"));
        assertThat(checked.out()).contains("write colour", "write labels", "spec.owner is required");
    }

    @Test
    void withoutACrdASlipFromAKnownKeyIsAWarning() {
        shop.edit("routes.yaml", "hostnames: [www", "hostname: [www")
                .edit("routes.yaml", "  hostnames: [pay", "  colour: red\n  backendRefs: []\n  hostnames: [pay")
                .edit("tls.yaml", "{mTLS: false}", "{mtls: false}")
                .edit("policies.yaml", "authentication:", "authentification:");

        Checked checked = changes();

        assertThat(checked.sources())
                .contains(
                        "UnknownField " + shop.find("routes.yaml", "hostname: "),
                        "UnknownField " + shop.find("routes.yaml", "backendRefs: []"),
                        "UnknownField " + shop.find("tls.yaml", "mtls: false"),
                        "UnknownField " + shop.find("policies.yaml", "authentification"));
        assertThat(checked.findings()).noneMatch(finding -> finding.startsWith("error UnknownField"));
        assertThat(checked.out())
                .contains("write hostnames", "write mTLS", "it belongs under rules")
                .doesNotContain("spec.colour");
    }

    @Test
    void aMistypedKindOrGroupIsNotPassedOver() {
        shop.write("types.yaml", """
                {apiVersion: gateway.networking.k8s.io/v1, kind: HttpRoute, metadata: {name: a}}
                ---
                {apiVersion: gateway.networking.k8.io/v1, kind: HTTPRoute, metadata: {name: b}}
                ---
                {apiVersion: gateway.networking.k8s.io/V1, kind: HTTPRoute, metadata: {name: c}}
                ---
                {apiVersion: networking.istio.io/v1, kind: Gateway, metadata: {name: another-vendors}}
                """);

        Checked checked = Checked.run("-f", shop.folder().resolve("types.yaml"), "-ojson");

        assertThat(checked.findings())
                .containsExactlyInAnyOrder(
                        "warning InvalidValue default/a",
                        "warning InvalidValue default/b",
                        "warning InvalidValue default/c");
        assertThat(checked.out()).contains("write HTTPRoute", "write gateway.networking.k8s.io");
    }

    @Test
    void anOldSlipIsNoNewsAfterItsRuleHasMoved(@TempDir Path folder) {
        ShopCopy base = ShopCopy.in(folder).edit("routes.yaml", "- matches:", "- timeout: {}\n      matches:");
        shop.edit("routes.yaml", "- matches:", "- matches: [{path: {value: /new}}]\n    - timeout: {}\n      matches:");

        assertThat(Checked.run("--base", base, "-f", shop).out())
                .contains("0 new warnings")
                .doesNotContain("UnknownField");
    }

    @Test
    void aPlaceholderIsUnknownAndNotWrong() {
        shop.edit("routes.yaml", "[www.shop.example.com]", "[\"www.${DOMAIN}\"]")
                .edit("routes.yaml", "- {name: checkout, port: 8080}", "- {name: checkout, port: \"${PORT}\"}")
                .edit("tls.yaml", "{mTLS: true}", "{mTLS: \"${MTLS:=true}\"}")
                .edit("gateway.yaml", "logLevel: info", "logLevel: ${LEVEL}")
                .write("app.yaml", "{apiVersion: v1, kind: Service, metadata: {name: '${APP}', namespace: '${NS}'}}");

        Checked checked = changes();

        assertThat(checked.findings())
                // The change makes the client certificate unknown, and nothing else fails it.
                .allMatch(finding ->
                        finding.startsWith("warning ") || finding.equals("error ProtectionUnknown edge/public"))
                .contains(
                        "warning UnknownValue shop/storefront",
                        "warning UnknownValue shop/checkout",
                        "warning UnknownValue edge/partner-mtls",
                        "warning UnknownValue contour")
                .noneMatch(finding -> finding.contains("InvalidName"));
        assertThat(checked.sources()).contains("UnknownValue " + shop.find("routes.yaml", "${PORT}"));
        assertThat(checked.status()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"pay.${DOMAIN}, *.shop.example.com", "pay.${DOMAIN}, *.${DOMAIN}", "pay.shop.example.com, *.${DOMAIN}"})
    void aRouteWithAnUnknownHostnameStillLosesItsLogin(String route, String listener, @TempDir Path folder) {
        ShopCopy base = ShopCopy.in(folder);
        for (ShopCopy each : List.of(base, shop)) {
            each.edit("routes.yaml", "[pay.shop.example.com, partners.example.com]", "['" + route + "']")
                    .edit("gateway.yaml", "*.shop.example.com", listener);
        }
        shop.edit("policies.yaml", "name: checkout", "name: check-out");

        Checked checked = Checked.run("--base", base, "-f", shop);

        assertThat(checked.out())
                .as(checked.err())
                .contains("error: HTTPRoute shop/checkout: AuthPolicyLost", "still unknown because of placeholders");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hostnames:~[www", "hostnames~: [www", "~~hostnames: [www", "hostnames:~\n    [www"})
    void aNoBreakSpaceIsNamed(String typed) {
        shop.edit("routes.yaml", "hostnames: [www", typed.replace('~', '\u00A0'));

        Checked checked = Checked.run("-f", shop);

        assertThat(checked.err()).startsWith("serai: " + shop.find("routes.yaml", "\u00A0") + ": a no-break space");
    }

    @Test
    void aNoBreakSpaceInAValueIsText() {
        shop.write(
                "note.yaml",
                "kind: ConfigMap\napiVersion: v1\nmetadata: {name: a}\ndata:\n  a: Note:\u00A0x\n  b: |\n    c:\u00A0d");

        assertThat(Checked.run("-f", shop.folder().resolve("note.yaml")).status())
                .isZero();
    }
}
