package dev.serai.manifests.gitops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.manifests.Manifests;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgoTest {
    private static final String URL = "repoURL: 'git@example.com:team/gitops.git'";
    private static final String CHART =
            "{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: {{ .Release.Name }} }, spec: {hostnames: {{ list .Values.a .Values.b .Values.c .Values.d | toJson }} } }";

    private Repo repo;

    @BeforeEach
    void start(@TempDir Path home) {
        repo = new Repo(home)
                .write("root.yaml", application("root", "source: {" + URL + ", path: argocd}"))
                .write("argocd/.keep", "");
    }

    private static String application(String name, String source) {
        return "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: %s}, spec: {destination: {name: in-cluster, namespace: app}, %s}}"
                .formatted(name, source);
    }

    private static String set(boolean go, String generator, String namespace, String path) {
        return """
                apiVersion: argoproj.io/v1alpha1
                kind: ApplicationSet
                metadata: {name: set}
                spec:
                  goTemplate: %s
                  generators: [%s]
                  template:
                    metadata: {name: '%s'}
                    spec: {destination: {namespace: '%3$s'}, source: {%s, path: '%s'}}
                """.formatted(go, generator.replace("URL", URL), namespace, URL, path);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                  | app/top
            {recurse: true}                                     | app/below app/top
            {recurse: true, exclude: 'sub*'}                    | app/top
            {recurse: true, include: '{*below.yml,other.yaml}'} | app/below
            """)
    void aDirectoryIsReadAsItsSettingsSay(String settings, String routes) {
        repo.write("argocd/a.yaml", application("a", "source: {" + URL + ", path: a, directory: " + settings + "}"))
                .write("a/top.yaml", Repo.ROUTE.formatted("top"))
                .write("a/skipped.yaml", "# +argocd:skip-file-rendering\n" + Repo.ROUTE.formatted("skipped"))
                .write("a/sub/below.yml", Repo.ROUTE.formatted("below"));

        assertThat(Repo.names(repo.read(), "HTTPRoute")).containsExactly(routes.split(" "));
    }

    @Test
    void valuesGoFromTheChartsOverFilesAndInlineOnesToParameters() {
        repo.write("web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")
                .write("web/values.yaml", "{a: chart, b: chart, c: chart, d: chart}")
                .write("web/templates/route.yaml", CHART)
                .write("values/wiki.yaml", "{b: file, c: file, d: file}")
                .write("argocd/a.yaml", application("wiki", """
                        sources: [{repoURL: registry.example.com/charts, chart: web, targetRevision: 1.0.0, helm: {valueFiles: ['$v/values/*.yaml'],
                        valuesObject: {c: inline, d: inline}, parameters: [{name: d, value: 'x,y'}]}}, {repoURL: 'https://example.com/team/gitops', ref: v}]"""));
        assertThat(repo.read().unread())
                .singleElement()
                .satisfies(unread -> assertThat(unread.because()).contains("--local-chart"));

        Manifests read = repo.write("serai.yaml", "localCharts: {web: web}").read();

        assertThat(Repo.names(read, "HTTPRoute")).containsExactly("app/wiki");
        assertThat(Repo.hosts(read)).containsExactly("chart", "file", "inline", "x,y");
    }

    @Test
    void aKustomizationIsEditedByItsSourceAndMayHoldCharts() {
        repo.write("argocd/a.yaml", application("a", "source: {" + URL + ", path: a, kustomize: {namePrefix: p-}}"))
                .write("a/charts/web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")
                .write("a/charts/web/templates/route.yaml", CHART)
                .write("a/kustomization.yaml", """
                        helmCharts:
                          - {name: web, releaseName: wiki, valuesInline: {a: a, b: b, c: c, d: d}}
                          - {name: far, repo: "https://charts.example.com", version: 1.0.0}
                        """);

        assertThat(Repo.names(repo.read(), "HTTPRoute")).containsExactly("app/p-wiki");
        assertThat(repo.read().unread()).singleElement().matches(unread -> !unread.mayRoute());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            false; {git: {URL, directories: [{path: apps/b, exclude: true}, {path: 'apps/*'}]}}; {{path.basename}}; {{path}}; a/a
            true ; {git: {URL, directories: [{path: 'apps/*'}]}}; {{ index .path.segments 1 | printf "x-%s" }}; {{ .path.path }}; x-a/a x-b/b
            true ; {git: {URL, files: [{path: '*/app.json'}], values: {v: '{{.team.name}}'}}}; {{ .values.v }}; {{ .path.path }}; blue/b
            false; {matrix: {generators: [{list: {elements: [{e: x}, {e: z}]}}, {git: {URL, directories: [{path: apps/a}]}}]}}; {{e}}-{{path[1]}}; {{path}}; x-a/a z-a/a
            true ; {merge: {mergeKeys: [k], generators: [{list: {elements: [{k: a, v: old}]}}, {list: {elements: [{k: a, v: new}, {k: b}]}}]}}; {{.v}}; apps/{{.k}}; new/a
            false; {clusters: {}}; {{name}}; apps/a; in-cluster/a
            """)
    void aSetGivesAnApplicationForEachSetOfParameters(
            boolean go, String generator, String namespace, String path, String routes) {
        repo.write("argocd/set.yaml", set(go, generator, namespace, path))
                .write("apps/a/route.yaml", Repo.ROUTE.formatted("a"))
                .write("apps/b/route.yaml", Repo.ROUTE.formatted("b"))
                .write("apps/b/app.json", "{\"team\": {\"name\": \"blue\"}}")
                .write("apps/.hidden/route.yaml", Repo.ROUTE.formatted("hidden"));

        Manifests read = repo.read();

        assertThat(read.unread()).isEmpty();
        assertThat(Repo.names(read, "HTTPRoute")).containsExactly(routes.split(" "));
    }

    @Test
    void anEditBelowWhatCannotBeFollowedCounts() {
        repo.write("argocd/set.yaml", set(false, "{pullRequest: {}}", "a", "apps/{{branch}}"))
                .write("argocd/b.yaml", application("b", "source: {" + URL + ", path: b, plugin: {name: cue}}"))
                .write("apps/a/route.yaml", Repo.ROUTE.formatted("a"))
                .write("b/route.cue", "route: 1");

        assertThat(repo.commit().write("README.md", "Words").editsUnread()).isFalse();
        assertThat(repo.commit().write("b/route.cue", "route: 2").editsUnread()).isTrue();
        assertThat(repo.commit()
                        .write("apps/a/route.yaml", Repo.ROUTE.formatted("b"))
                        .editsUnread())
                .isTrue();
    }

    @Test
    void aDestinationIsAClusterAndAPinnedSourceIsNotThisBranch() {
        repo.write("a/route.yaml", Repo.ROUTE.formatted("a"))
                .write(
                        "argocd/a.yaml",
                        application("a", "source: {" + URL + ", path: a}").replace("in-cluster", "far"))
                .write("argocd/b.yaml", application("b", "source: {" + URL + ", path: a, targetRevision: v1.2.0}"));

        assertThat(repo.repository().read().stream()
                        .map(each -> each.name()
                                + Repo.names(each.change(), "HTTPRoute")
                                + each.change().unread().size()))
                .containsExactly("far[app/a]0", "in-cluster[]1");
    }

    @Test
    void anApplicationThatAnOverlayDeploysIsNoRoot() {
        repo.write("argocd/kustomization.yaml", """
                        resources: [../base/a.yaml]
                        patches: [{target: {name: a}, patch: '[{"op": "replace", "path": "/spec/source/path", "value": "prod"}]'}]
                        """)
                .write("base/a.yaml", application("a", "source: {" + URL + ", path: dev}"))
                .write("dev/route.yaml", Repo.ROUTE.formatted("dev"))
                .write("prod/route.yaml", Repo.ROUTE.formatted("prod"));

        assertThat(Repo.names(repo.read(), "HTTPRoute")).containsExactly("app/prod");
    }
}
