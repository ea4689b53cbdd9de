package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code check --repo} on a branch of {@code examples/flux}. */
class CheckRepositoryTest {
    private static final String WIKI = "clusters/production/wiki.yaml";
    private static final String RELEASE = "apps/wiki/release.yaml";
    private static final String POLICY = "components/login/policy.yaml";
    private static final String COMPONENT = "  components: [../../components/login]\n";
    private static final String ROUTE = """
            apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: %s, namespace: %s}
            spec:
              parentRefs: [{name: public, namespace: edge}]
              hostnames: [%1$s.example.com]
              rules: [{backendRefs: [{name: %1$s, port: %3$s}]}]
            """;

    @TempDir
    private Path folder;

    private GitRepository repository;
    private ShopCopy files;

    @BeforeEach
    void commitTheExample() throws IOException {
        GitRepository.require("kustomize");
        GitRepository.require("helm");
        repository = GitRepository.in(folder);
        files = repository.files();
        copy("examples/flux", "");
        repository.commit();
    }

    private void copy(String from, String to) throws IOException {
        try (Stream<Path> all = Files.walk(Path.of(from))) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.write(to + Path.of(from).relativize(file), Files.readString(file));
            }
        }
    }

    private Checked check(Object... more) {
        return Checked.run(Stream.concat(Stream.of("--repo", folder, "--offline", "--base-ref=HEAD"), Stream.of(more))
                .toArray());
    }

    private List<String> places() {
        return check("-o", "json").sources().stream()
                .map(each -> each.replace(folder + "/", ""))
                .toList();
    }

    @Test
    void aDroppedComponentIsALossOnItsLineInEveryFormatOfOneRun(@TempDir Path out) throws IOException {
        files.edit(WIKI, COMPONENT, "").edit(RELEASE, "10m", "5m");

        Checked checked =
                check("-o", "github", "-o", "sarif=" + out.resolve("a"), "-o", "markdown=" + out.resolve("b"));

        assertThat(checked.status()).isEqualTo(1);
        assertThat(checked.out())
                .startsWith("::error file=" + WIKI + ",line=9,title=AuthPolicyLost::")
                .contains("HTTPRoute apps/wiki", "[production]");
        assertThat(out.resolve("b"))
                .content()
                .contains("`AuthPolicyLost` on `HTTPRoute apps/wiki`, at `" + WIKI + ":9`");
        Json run = JsonText.parse(Files.readString(out.resolve("a")))
                .get("runs")
                .items()
                .get(0);
        assertThat(run.at("results[0].locations[0].physicalLocation.artifactLocation.uri")
                        .text())
                .isEqualTo(WIKI);
        assertThat(run.at("results[0].relatedLocations[0].physicalLocation.artifactLocation.uri")
                        .text())
                .isEqualTo(RELEASE);
        assertThat(run.at("tool.driver.rules").items())
                .isNotEmpty()
                .allMatch(rule ->
                        rule.get("help").exists() && rule.get("fullDescription").exists());
    }

    @Test
    void aVariableThatMissesTheRouteIsWhereTheLossStands() {
        files.edit(WIKI, "APP: wiki", "APP: docs").edit(WIKI, "10m", "5m");

        assertThat(places()).contains("AuthPolicyLost " + WIKI + ":12");
    }

    @Test
    void anEditedOrDeletedPolicyIsWhereTheLossStands() throws IOException {
        files.edit(POLICY, "      name: ${APP}\n", "      name: other\n");
        assertThat(places()).contains("AuthPolicyLost " + POLICY + ":9");

        Files.delete(folder.resolve(POLICY));
        files.edit(
                RELEASE,
                "  values:",
                "  # No oidc provider, issuer or client secret for the wiki's login any more.\n  values:");
        files.edit("components/login/kustomization.yaml", "policy.yaml", "");
        assertThat(places()).containsExactly("AuthPolicyLost components/login/kustomization.yaml:3");
    }

    @Test
    void eachClusterIsJudgedByItself() throws IOException {
        copy("examples/flux/clusters/production", "clusters/staging/");
        files.edit("clusters/staging/flux-system.yaml", "production", "staging");
        repository.commit();
        files.edit("clusters/staging/wiki.yaml", COMPONENT, "");

        Json json = check("-o", "json").json();

        assertThat(json.get("findings").items())
                .singleElement()
                .satisfies(finding -> assertThat(finding.get("cluster").text()).isEqualTo("staging"));
        assertThat(json.at("coverage.routes").value()).isEqualTo(2);
        assertThat(check("--cluster=production").status()).isZero();
        assertThat(check("--cluster=prod").err()).contains("give --cluster one of production, staging");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"severity: {AuthPolicyLost: off}", "severity: {AuthPolicyLost: warning}", "exclude: [apps/wiki]"
            })
    void theSettingsCountOnlyOnceTheyAreInTheBase(String settings) {
        files.write("serai.yaml", settings).edit(WIKI, COMPONENT, "");
        Checked unseen = check();
        repository.git("add", "serai.yaml");
        repository.git("commit", "--quiet", "--message=settings");

        assertThat(unseen.status()).isEqualTo(1);
        assertThat(unseen.out()).contains("by the base's serai.yaml: 1 new error");
        assertThat(check().status()).isZero();
    }

    @Test
    void aMalformedRouteEndsNoRunAndHidesNoLoss() {
        files.write("infrastructure/named.yaml", ROUTE.formatted("named", "apps", "http"));
        assertThat(places()).contains("Malformed infrastructure/named.yaml:7");

        repository.commit();
        files.edit(WIKI, COMPONENT, "");

        assertThat(check("-o", "json").findings())
                .containsExactly("error AuthPolicyLost apps/wiki", "warning NotRead apps/named");
        assertThat(Invocation.of("request", "https://wiki.example.com/", "--repo", folder, "--offline")
                        .out())
                .contains("apps/wiki");
    }

    @Test
    void whatAnUnreadChartMayMakeIsNotMissing() {
        files.edit(RELEASE, "./charts/web", "web").edit(RELEASE, "GitRepository", "HelmRepository");
        repository.commit();
        files.write(
                "infrastructure/routes.yaml",
                ROUTE.formatted("near", "apps", 80) + "---\n" + ROUTE.formatted("far", "edge", 80));

        assertThat(check("-o", "json").findings())
                .containsExactlyInAnyOrder("warning BackendNotFound edge/far", "warning NotRead apps/wiki");
        assertThat(Invocation.of("exposure", "--repo", folder, "--offline").err())
                .contains("could not read HelmRelease apps/wiki");

        files.edit(RELEASE, "wiki.$", "docs.$");
        assertThat(places()).contains("NotRead " + RELEASE + ":12");
    }

    @Test
    void aChartIsToldOfGatewayApiAndHasItsDependenciesInTheBase() {
        files.write(
                        "all/Chart.yaml",
                        "{apiVersion: v2, name: all, version: 1.0.0, dependencies: [{name: web, version: 1.0.0, repository: 'file://../charts/web'}]}")
                .write("all/values.yaml", "web:\n  route: {host: a.example.com}\n");
        repository.commit();
        files.edit("all/values.yaml", "a.example", "b.example");

        Checked checked = Checked.run("--chart", folder.resolve("all"), "--base-ref=HEAD", "--offline");

        assertThat(checked.out()).as(checked.err()).contains("Covered 1 route", "b.example.com");
    }
}
