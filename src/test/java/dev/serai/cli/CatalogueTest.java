package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.policy.Catalogue;
import dev.serai.readers.Readers;
import dev.serai.resource.Json;
import dev.serai.resource.KnownKinds;
import dev.serai.testing.RouteDir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Catalogue files, and kinds that no catalogue has, on manifests. */
class CatalogueTest {
    private static final String PLATFORM = """
            apiVersion: gateway.networking.k8s.io/v1
            kind: GatewayClass
            metadata: {name: acme}
            spec: {controllerName: acme.example/gateway-controller}
            ---
            apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: edge}
            spec: {gatewayClassName: acme, listeners: [{name: http, port: 80, protocol: HTTP}]}
            ---
            apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: web}
            spec: {parentRefs: [{name: edge}]}
            ---
            apiVersion: autoscaling.k8s.io/v1
            kind: VerticalPodAutoscaler
            metadata: {name: web}
            spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
            """;
    private static final String LOGIN = """
            ---
            apiVersion: acme.example/v1
            kind: LoginPolicy
            metadata: {name: staff}
            spec: {targetRefs: [{kind: Gateway, name: edge}], oidc: {}, limits: [{when: x}]}
            """;

    @TempDir
    Path routes;

    @TempDir
    Path manifests;

    static String entryOfTheManual() throws IOException {
        return Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(Files.readString(Path.of("docs/catalogue.md")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    /** Of the first path, in the order of the five. */
    static List<String> states(Invocation explained) {
        return explained.json().get("paths").items().get(0).get("protection").fields().values().stream()
                .map(verdict -> verdict.get("state").text())
                .toList();
    }

    private Invocation explain(String objects, String... flags) throws IOException {
        Files.writeString(manifests.resolve("all.yaml"), objects);
        return Invocation.of(Stream.concat(
                        Stream.of("explain", "httproute/web", "-f", manifests, "--routes", routes, "--jobs=topology"),
                        Stream.of(flags))
                .toArray());
    }

    @Test
    void anObjectThatAimsAtThePathIsAPolicyWithoutItsCrd() throws IOException {
        assertThat(explain(PLATFORM).out()).contains("no policy applies");
        assertThat(explain(PLATFORM + LOGIN).out())
                .contains("authentication  unknown, because of LoginPolicy default/staff", "is not in the catalogue")
                .doesNotContain("no policy applies");
        assertThat(Invocation.of("explain", "loginpolicy/staff", "-f", manifests)
                        .out())
                .contains("HTTPRoute default/web");
    }

    @Test
    void anObjectOfAnUnknownKindAndAnotherShapeIsUnknownAndNoError() throws IOException {
        String odd = LOGIN.replace("LoginPolicy", "Door")
                .replace("[{kind: Gateway, name: edge}]", "{kind: Gateway, name: edge}");

        assertThat(states(explain(PLATFORM + odd, "-ojson"))).startsWith("unknown");
        assertThat(Checked.run("-f", manifests, "--jobs=topology", "-ojson").findings())
                .isEmpty();
    }

    @Test
    void credentialsInAPluginAreNotShown() throws IOException {
        String kong = PLATFORM.replace("acme.example/gateway-controller", "konghq.com/kic-gateway-controller");

        assertThat(explain(kong + """
                ---
                apiVersion: configuration.konghq.com/v1
                kind: KongClusterPlugin
                metadata: {name: login, labels: {global: "true"}, annotations: {kubernetes.io/ingress.class: kong}}
                plugin: openid-connect
                config: {client_secret: [hunter2], issuer: "https://me:hunter2@id", redis: {password: hunter2, port: 6379}}
                """).out())
                .contains("authentication  on", "6379")
                .doesNotContain("hunter2");
    }

    @Test
    void theManualsEntryMakesItsKindUnderstoodAndReadable() throws IOException {
        Files.writeString(
                routes.resolve("acme.catalogue.yaml"),
                "\uFEFF" + entryOfTheManual().replace("\n", "\r\n"));

        assertThat(entryOfTheManual().lines()).hasSizeLessThan(20);
        assertThat(states(explain(PLATFORM + LOGIN, "-ojson")))
                .containsExactly("on", "off", "conditional", "off", "off");
        assertThat(states(explain(PLATFORM + LOGIN.replace("oidc", "mode: Audit, oidc"), "-ojson")))
                .startsWith("off");
        assertThat(explain(PLATFORM + LOGIN + LOGIN.replace("staff", "twin")).out())
                .contains("error Conflicted, LoginPolicy default/twin");
        assertThat(Invocation.of("routes", "rbac", routes).out())
                .containsPattern("\\[acme.example]\\s+resources: \\[loginpolicies]");
        assertThat(Invocation.of("routes", "validate", routes).out())
                .containsPattern("ok .*acme.catalogue.yaml")
                .containsPattern("warning .*acme.catalogue.yaml:2: the kind LoginPolicy.acme.example is not known");
    }

    @Test
    void anEntryOrAnAliasChangesWhoEnforcesAPackedKind() throws IOException {
        String objects = PLATFORM
                + LOGIN.replace("acme.example/v1", "gateway.envoyproxy.io/v1alpha1")
                        .replace("LoginPolicy", "SecurityPolicy");
        String alias =
                "topology.controller-aliases=a.b/c=d.e/f, acme.example/gateway-controller=gateway.envoyproxy.io/gatewayclass-controller";

        assertThat(states(explain(objects, "-ojson"))).startsWith("unknown");
        assertThat(states(explain(objects, "-ojson", "-p", alias))).startsWith("on");
        assertThat(explain(objects, "-p", "topology.controller-aliases=acme.example/gateway-controller")
                        .err())
                .contains("must be a list such as");
        Files.writeString(routes.resolve("mine.catalogue.yml"), """
                - {group: gateway.envoyproxy.io, kind: SecurityPolicy, attach: targetRefs, protects: {rateLimit: {any: limits}}}
                """);
        assertThat(states(explain(objects, "-ojson"))).startsWith("off", "off", "on");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            levels: replace       | levels: replce        | :8: .*levels must be one of replace, replaceOrPatch
            sections: true        | section: true         | :6: .*section is not known; choose among
            sections: true        | sections: [a]         | :6: .*sections must be true or false
            authentication:       | login:                | :1\\d: .*login is not known
            unless: [mode=Audit]  | unless: ['a b']       | :11: .*must be a path
            [Gateway, HTTPRoute]  | [Gateway, HttpRoute]  | :5: .*must be a kind of Gateway API
            attach: [targetRefs]  | attach: [targetRefs   | :5: syntax error
            attach: [targetRefs]  | root: spec            | :1: .*needs attach
            sections: true        | kind: Other           | :6: .*kind
            """)
    void aMistakeIsNamedWithItsLine(String right, String wrong, String complaint) throws IOException {
        Files.writeString(
                routes.resolve("acme.catalogue.yaml"), entryOfTheManual().replace(right, wrong));

        Invocation validated = Invocation.of("routes", "validate", routes, "--jobs=topology");

        assertThat(validated.status()).isEqualTo(1);
        assertThat(validated.out()).containsPattern("error .*acme.catalogue.yaml" + complaint);
    }

    @Test
    void aKindInTwoFilesStopsTheCommand() throws IOException {
        Files.writeString(routes.resolve("a.catalogue.yaml"), entryOfTheManual());
        Files.writeString(routes.resolve("b.catalogue.yaml"), entryOfTheManual());

        Invocation explained = explain(PLATFORM);

        assertThat(explained.status()).isEqualTo(2);
        assertThat(explained.err()).contains("a.catalogue.yaml also has an entry for LoginPolicy.acme.example");
    }

    @Test
    void aRouteThatReadsNoPoliciesLeavesProtectionsUnknown() throws IOException {
        RouteDir.write(
                routes,
                "topology",
                Files.readString(Path.of("routes/topology.camel.yaml")).replaceFirst(" *crdLabel: .*\n", ""));

        Json path = explain(PLATFORM, "-ojson").json().get("paths").items().get(0);

        assertThat(path.get("protection", "backendTLS", "state").text()).isEqualTo("unknown");
        assertThat(path.get("caveats").texts()).contains("BackendTLSPolicy.gateway.networking.k8s.io was not read");
    }

    @Test
    void aRunningSeraiFindsAPolicyOfANewKindAmongItsFiles() throws IOException {
        Path file = Files.writeString(manifests.resolve("all.yaml"), PLATFORM);
        try (RunningSerai serai = RunningSerai.start("-f", file.toString(), "--jobs", "topology")) {
            serai.awaitRest();
            Files.writeString(file, PLATFORM + LOGIN.replace("name: edge", "name: egde"));

            RouteDir.eventually()
                    .untilAsserted(() -> assertThat(serai.findings())
                            .map(finding -> finding.reason() + " " + finding.object())
                            .containsExactly("TargetNotFound LoginPolicy default/staff"));
        }
    }

    @Test
    void theReadmesTrapIsCaughtAndMergingMendsIt() throws IOException {
        MatchResult shown = Pattern.compile("(?s)\\$ serai (check --base [^\n]*)\n\\.{3} (.*?) \\.\\.\\.\n```")
                .matcher(Files.readString(Path.of("README.md")))
                .results()
                .findFirst()
                .orElseThrow();
        String platform = "examples/envoy-gateway/platform.yaml";
        Path merging = Files.writeString(
                manifests.resolve("cors.yaml"),
                Files.readString(Path.of("examples/envoy-gateway/cors.yaml")).replace("# mergeType", "mergeType"));

        Invocation caught = Invocation.of((Object[]) shown.group(1).split(" "));

        assertThat(caught.status()).isEqualTo(1);
        assertThat(caught.out()).containsIgnoringWhitespaces(shown.group(2));
        assertThat(Checked.run("--base", platform, "-f", platform, "-f", merging, "-ojson")
                        .findings())
                .isEmpty();
    }

    @Test
    void deletingTraefiksMiddlewareLosesTheLoginOfItsRule() throws IOException {
        String routed = PLATFORM.replace("acme.example/gateway-controller", "traefik.io/gateway-controller")
                .replace("[{name: edge}]}", """
                        [{name: edge}], rules: [{backendRefs: [{name: s, port: 80}]}, {matches: [{path: {value: /admin}}],
                          backendRefs: [{name: s, port: 80}],
                          filters: [{type: ExtensionRef, extensionRef: {group: traefik.io, kind: Middleware, name: login}}]}]}""");
        Path base = Files.writeString(
                manifests.resolve("base.yaml"),
                routed
                        + "---\n{apiVersion: traefik.io/v1alpha1, kind: Middleware, metadata: {name: login}, spec: {basicAuth: {secret: a}}}");
        Path deleted = Files.writeString(manifests.resolve("deleted.yaml"), routed);
        Path elsewhere =
                Files.writeString(manifests.resolve("elsewhere.yaml"), routed.replace("name: login", "name: other"));

        assertThat(Checked.run("--base", base, "-f", deleted, "-ojson").findings())
                .contains("error AuthPolicyLost default/web");
        assertThat(Checked.run("--base", base, "-f", elsewhere, "-ojson").findings())
                .filteredOn(finding -> finding.startsWith("error"))
                .containsExactly("error ProtectionUnknown default/web");
    }

    @Test
    void everyKindThatIsReadIsKnownWithoutAServer() {
        assertThat(Stream.concat(Readers.KINDS.stream(), Catalogue.packed().kinds().stream()))
                .doesNotHaveDuplicates()
                .allMatch(kind -> KnownKinds.describe(kind).isPresent());
    }
}
