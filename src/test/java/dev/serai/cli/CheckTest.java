package dev.serai.cli;

import static dev.serai.cli.ShopCopy.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
    @TempDir
    Path folder;

    @Test
    void findsTheShopsConflictAndMistakeAndShowsWhatEachJobWouldWrite() throws IOException {
        Checked checked = Checked.run("-f", SHOP, "-o", "json");

        assertThat(checked.status()).isEqualTo(1);
        assertThat(checked.findings())
                .containsExactly(
                        "error Conflicted edge/partner-trial", "error NoMatchingListenerHostname shop/reviews");
        String[] source = checked.json()
                .get("findings")
                .items()
                .get(0)
                .get("source")
                .text()
                .split(":");
        assertThat(Files.readAllLines(Path.of(source[0])).stream()
                        .skip(Integer.parseInt(source[1]) - 1)
                        .limit(4))
                .endsWith("  name: partner-trial");
        assertThat(checked.object("GatewayClass contour").get("status").toString())
                .contains("\"status\":\"True\"");
        assertThat(checked.object("ServiceMeshControlPlane istio-system/basic")
                        .get("spec", "profiles")
                        .texts())
                .containsExactly("default");
        assertThat(checked.object("K8sRequiredLabels must-have-owner")
                        .get("spec", "enforcementAction")
                        .text())
                .isEqualTo("warn");
        assertThat(checked.object("ConfigMap serai-system/gateway-tls")
                        .get("data", "edge.public")
                        .text())
                .contains("\"mTLS\":true");
    }

    @Test
    void theOrderOfFilesChangesNoByteOfTheAnswer() throws IOException {
        try (Stream<Path> files = Files.list(SHOP)) {
            Object[] reversed = Stream.concat(
                            files.sorted(Comparator.reverseOrder()).map(file -> "-f=" + file), Stream.of("-ojson"))
                    .toArray();

            assertThat(Checked.run(reversed)).isEqualTo(Checked.run("-f", SHOP, "-ojson"));
        }
    }

    @Test
    void whatIsMerelyAbsentFailsOnlyWhenWarningsDo() {
        Checked lenient = Checked.run("-f", SHOP.resolve("routes.yaml"));

        assertThat(lenient.status()).isZero();
        assertThat(lenient.out())
                .startsWith("examples/shop/routes.yaml:")
                .contains(": warning: HTTPRoute shop/checkout");
        assertThat(Checked.run("-f", SHOP.resolve("routes.yaml"), "--fail-on", "warning")
                        .status())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gateway.yaml    | port: 8443           | port: https        | spec.listeners[1].port must be a whole number
            gateway.yaml    | logLevel: info       | logLevel: off      | spec.envoy.logLevel must be a string
            tls.yaml        | {mTLS: false}        | {mTLS: 'false'}    | spec.ports[0].config.mTLS must be true or false
            tls.yaml        | - port: 8443         | - port: [8443]     | spec.ports[0].port must be a whole number
            mesh.yaml       | security:            | profiles:          | spec.profiles must be a list
            constraint.yaml | namespaces: [shop]   | namespaces: shop   | spec.match.namespaces must be a list
            """)
    void aFieldOfTheWrongTypeIsNamedByFileAndLine(String file, String good, String bad, String complaint) {
        ShopCopy shop = ShopCopy.in(folder).edit(file, good, bad);

        Checked checked = Checked.run("-f", shop);

        assertThat(checked.status()).as(checked.out()).isEqualTo(2);
        assertThat(checked.err())
                .startsWith("serai: " + shop.find(file, bad) + ": ")
                .contains(complaint)
                .hasLineCount(1);
    }

    @Test
    void theDefaultStatusOfAGatewayCrdHidesNoConflict() {
        ShopCopy shop = ShopCopy.in(folder).write("crd.yaml", """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: gateways.gateway.networking.k8s.io}
                spec:
                  group: gateway.networking.k8s.io
                  scope: Namespaced
                  names: {kind: Gateway, plural: gateways}
                  versions:
                    - name: v1
                      served: true
                      storage: true
                      subresources: {status: {}}
                      schema:
                        openAPIV3Schema:
                          type: object
                          properties:
                            spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
                            status:
                              type: object
                              default: {}
                              properties:
                                conditions: {default: [{type: Accepted, status: Unknown, reason: Pending}]}
                """);

        assertThat(Checked.run("-f", shop, "-ojson").findings()).contains("error Conflicted edge/partner-trial");

        shop.edit("gateway.yaml", "spec:\n  gatewayClassName", "status: {}\nspec:\n  gatewayClassName");
        assertThat(Checked.run("-f", shop, "-ojson").findings()).contains("error Conflicted edge/partner-trial");
    }

    @Test
    void aNameThatNoServerWouldTakeIsAWarning() throws IOException {
        Files.writeString(folder.resolve("names.yaml"), """
                {apiVersion: v1, kind: Service, metadata: {name: cart, namespace: Shop}}
                ---
                {apiVersion: v1, kind: Service, metadata: {name: my_cart}}
                ---
                {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: "system:Reader"}}
                """);

        assertThat(Checked.run("-f", folder, "-n", "shop", "--jobs", "gateway-class", "-ojson")
                        .findings())
                .containsExactly("warning InvalidName Shop/cart", "warning InvalidName shop/my_cart");
    }

    @Test
    void aUsersRoutesRunTooButSendNothing() throws IOException {
        Files.writeString(folder.resolve("mine.yaml"), """
                - route:
                    id: tell
                    from:
                      uri: cluster:watch
                      parameters: {kind: Gateway.gateway.networking.k8s.io}
                      steps:
                        - marshal: {json: {}}
                        - to: http://127.0.0.1:1/hook
                - route:
                    id: forbid
                    from:
                      uri: cluster:admit
                      parameters: {kind: ContourDeployment.projectcontour.io, path: /forbid}
                      steps:
                        - to: {uri: "cluster:deny", parameters: {message: Not here}}
                """);

        Checked checked = Checked.run("-f", SHOP, "--routes", folder, "--jobs", "mine", "-ojson");

        assertThat(checked.findings()).containsExactly("error AdmissionDenied edge/envoy");
        assertThat(checked.json().get("skipped").texts())
                .containsExactly(
                        "http://127.0.0.1:1/hook by route tell for gateway.gateway.networking.k8s.io:edge/public",
                        "http://127.0.0.1:1/hook by route tell for gateway.gateway.networking.k8s.io:edge/teams");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -f=src/main/java           | There is no Kubernetes object in src/main/java
            -f=x --base=y --live       | give only one
            -f=x --context=production  | Only --live reads a cluster
            -f=- --base=-              | cannot both be standard input
            """)
    void misuseIsOneSentence(String flags, String sentence) {
        Checked checked = Checked.run((Object[]) flags.split(" "));

        assertThat(checked.status()).isEqualTo(2);
        assertThat(checked.err()).contains(sentence).hasLineCount(1);
    }
}
