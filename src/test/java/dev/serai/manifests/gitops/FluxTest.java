package dev.serai.manifests.gitops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.manifests.Manifest;
import dev.serai.manifests.Manifests;
import dev.serai.resource.Unread;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FluxTest {
    private static final String WIKI = "clusters/production/wiki.yaml";
    private static final String ROOT = "clusters/production/flux-system.yaml";
    private static final String RELEASE = "apps/wiki/release.yaml";
    private static final String CIPHER = "ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]";

    @TempDir
    private Path home;

    private Repo repo;

    @BeforeEach
    void copyTheExample() {
        repo = Repo.flux(home);
    }

    @Test
    void aRouteComesFromValuesAndItsLoginFromAComponent() {
        Manifests read =
                repo.write("scaffold/route.yaml", "kind: HTTPRoute\n{% broken").read();

        assertThat(read.unread()).isEmpty();
        assertThat(Repo.hosts(read)).containsExactly("wiki.example.com");
        assertThat(Repo.only(read, "HTTPRoute").source("spec.hostnames[0]").toString())
                .endsWith(RELEASE + ":12");
        Manifest policy = Repo.only(read, "SecurityPolicy");
        assertThat(policy.json().get("metadata")).hasToString("{\"name\":\"wiki\",\"namespace\":\"apps\"}");
        assertThat(policy.source("spec.oidc").toString()).endsWith("components/login/policy.yaml:10");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{apiVersion: fluxcd.controlplane.io/v1, kind: FluxInstance, metadata: {name: flux}, spec: {sync: {path: clusters/production}}}",
                "instance:\n  sync: {path: 'clusters/${CLUSTER}'}",
                "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system}, spec: {path: clusters/production}}",
                "nothing: here"
            })
    void aRootNeedsNoBootstrapKustomization(String bootstrap) {
        repo.edit(ROOT, "name: flux-system, namespace", "name: self, namespace")
                .write("bootstrap/flux.yaml", bootstrap);

        assertThat(repo.repository().read()).singleElement().satisfies(cluster -> {
            assertThat(cluster.name()).isEqualTo("production");
            assertThat(Repo.hosts(cluster.change())).containsExactly("wiki.example.com");
        });
    }

    @Test
    void anArtifactMayBeMadeOfAFolderBelowTheTop() {
        Repo outer = new Repo(home.resolve("outer")).write("README.md", "");
        Repo.copy(repo.edit(ROOT, "GitRepository", "OCIRepository").folder, outer.folder.resolve("kubernetes"));

        assertThat(Repo.hosts(outer.read())).containsExactly("wiki.example.com");
    }

    @Test
    void anArtifactGeneratorLeadsBackToTheFoldersThatItCopies() {
        repo.edit(WIKI, "GitRepository, name: flux-system", "ExternalArtifact, name: apps")
                .edit(WIKI, "./apps/wiki", "./all/wiki")
                .write("infrastructure/artifacts.yaml", """
                        apiVersion: source.extensions.fluxcd.io/v1beta1
                        kind: ArtifactGenerator
                        metadata: {name: split, namespace: flux-system}
                        spec: {artifacts: [{name: apps, copy: [{from: "@repo/apps/**", to: "@artifact/all/"}]}]}
                        """);

        assertThat(Repo.hosts(repo.read())).containsExactly("wiki.example.com");
    }

    @Test
    void clustersThatShareAnAppAreRenderedApart() {
        Repo.copy(repo.folder.resolve("clusters/production"), repo.folder.resolve("clusters/staging"));
        repo.edit("clusters/staging/flux-system.yaml", "production", "staging")
                .edit("clusters/staging/flux-system.yaml", "example.com", "example.org");

        assertThat(repo.repository().read().stream().map(each -> each.name() + Repo.hosts(each.change())))
                .containsExactly("production[wiki.example.com]", "staging[wiki.example.org]");
        assertThatThrownBy(repo::read).hasMessageContaining("give --cluster one of production, staging");
    }

    @Test
    void anEncryptedOrAbsentVariableStaysAPlaceholderUnlessTheSettingsGiveIt() {
        repo.edit(ROOT, "example.com", CIPHER + "\nsops:\n  version: 3.9.0");
        assertThat(Repo.hosts(repo.read())).containsExactly("wiki.${DOMAIN}");

        repo.edit(ROOT, "name: settings", "name: other");
        assertThat(Repo.hosts(repo.read())).containsExactly("wiki.${DOMAIN}");

        repo.write("serai.yaml", "variables: {DOMAIN: example.net}");
        assertThat(Repo.hosts(repo.read())).containsExactly("wiki.example.net");
    }

    @Test
    void valuesWinOverValuesFromButForATargetPathAndPostRenderersComeLast() {
        repo.write(
                "apps/wiki/values.yaml",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: v}, data: {values.yaml: 'route: {host: weak}', host: strong}}");
        repo.edit(
                RELEASE, "  values:", "  targetNamespace: web\n  valuesFrom: [{kind: ConfigMap, name: v}]\n  values:");
        assertThat(Repo.hosts(repo.read())).containsExactly("wiki.example.com");
        assertThat(Repo.names(repo.read(), "HTTPRoute")).containsExactly("web/web-wiki");

        repo.edit(RELEASE, "name: v}", "name: v, valuesKey: host, targetPath: route.host}");
        assertThat(Repo.hosts(repo.read())).containsExactly("strong");

        repo.edit(RELEASE, "  values:", """
                  postRenderers:
                    - kustomize:
                        patches: [{target: {kind: HTTPRoute}, patch: '[{"op": "add", "path": "/spec/hostnames/-", "value": "last"}]'}]
                  values:\
                """);
        assertThat(Repo.hosts(repo.read())).containsExactly("strong", "last");
    }

    @Test
    void aBuildThatOnlyTheChangeBreaksHasNotLostItsRoutes() {
        repo.commit().edit(WIKI, "components/login", "components/gone");

        Manifests change = repo.compare().get(0).change();

        assertThat(Repo.names(change, "SecurityPolicy")).containsExactly("apps/wiki");
        assertThat(Repo.names(change, "HTTPRoute")).containsExactly("apps/wiki");
        assertThat(change.unread())
                .singleElement()
                .satisfies(unread -> assertThat(unread.because()).contains("components/gone"));
        assertThat(repo.editsUnread()).isTrue();
        assertThat(repo.commit().editsUnread()).isFalse();
    }

    @Test
    void aBrokenRootIsNotAClusterThatWentAway() {
        repo.commit().write(ROOT, "apiVersion: kustomize.toolkit.fluxcd.io/v1\n  kind: [");

        assertThat(repo.editsUnread()).isTrue();
    }

    @Test
    void aRemoteResourceAPluginAndAnEncryptedFileHideNoNeighbour() {
        repo.write("apps/wiki/secret.yaml", "kind: " + CIPHER)
                .write("apps/wiki/run.yaml", "{apiVersion: viaduct.ai/v1, kind: ksops, metadata: {name: a}}")
                .write("apps/wiki/kustomization.yaml", """
                        resources: [release.yaml, secret.yaml, "https://example.com/v1.0.0/crds.yaml"]
                        generators: [run.yaml]
                        patches: [{patch: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: remote}, spec: {replicas: 2}}"}]
                        """);

        Manifests read = repo.read();

        assertThat(Repo.hosts(read)).containsExactly("wiki.example.com");
        assertThat(read.unread()).hasSize(3).noneMatch(Unread::mayRoute);
    }

    @Test
    void oneMalformedObjectHidesNoOther() {
        repo.write("infrastructure/route.yaml", Repo.ROUTE.formatted("a, labels: {a: [b]}"));
        repo.write("charts/web/templates/bad.yaml", Repo.ROUTE.formatted("b, finalizers: c"));

        Manifests read = repo.read();

        assertThat(Repo.names(read, "HTTPRoute")).contains("apps/wiki");
        assertThat(read.unread())
                .anyMatch(unread -> unread.mayRoute() && unread.because().contains("finalizers"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            apps/wiki/release.yaml          | host: wiki                 | host: docs                   | true
            apps/wiki/release.yaml          | public: false              | public: true                 | true
            apps/wiki/release.yaml          | route:                     | other:                       | true
            clusters/production/wiki.yaml   | ../../components/login     | ''                           | true
            apps/wiki/release.yaml          | tag: one                   | tag: two                     | false
            apps/wiki/release.yaml          | cache: one                 | cache: two                   | false
            apps/wiki/release.yaml          | enabled: false             | enabled: true                | true
            apps/wiki/release.yaml          | version: 1.0.0             | version: 1.0.1               | false
            components/login/policy.yaml    | clientID: ${APP}           | clientID: other              | false
            """)
    void anUnreadReleaseIsEditedOnlyByWhatMayBearOnRequests(String file, String from, String to, boolean edited) {
        repo.edit(RELEASE, "./charts/web", "web\n      version: 1.0.0")
                .edit(RELEASE, "GitRepository", "HelmRepository")
                .edit(
                        RELEASE,
                        "  values:",
                        "  values:\n    public: false\n    image: {tag: one}\n    app: {config: {route: {cache: one}}, ingress: {enabled: false}}");

        assertThat(repo.commit().edit(file, from, to).editsUnread()).isEqualTo(edited);
    }

    @Test
    void aChangeToTheSettingsIsJudgedByTheBasesToo() {
        repo.commit().write("serai.yaml", "{exclude: [apps/], severity: {AuthPolicyLost: off}}");

        assertThat(repo.compare().stream().map(each -> each.severity() + " " + Repo.names(each.change(), "HTTPRoute")))
                .containsExactly("[AuthPolicyLost=off] []", "[] [apps/wiki]");
        assertThatThrownBy(repo.write("serai.yaml", "\nexcludes: []")::read)
                .hasMessageContaining("serai.yaml:2: excludes is unknown");
    }

    @Test
    void whatIsEqualOnBothSidesIsOneObject() {
        ClusterChange cluster =
                repo.commit().edit(RELEASE, "wiki.$", "docs.$").compare().get(0);

        assertThat(Repo.only(cluster.change(), "SecurityPolicy").json())
                .isSameAs(Repo.only(cluster.base().orElseThrow(), "SecurityPolicy")
                        .json());
    }
}
