package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.manifests.Manifest;
import dev.serai.manifests.ManifestPaths;
import dev.serai.manifests.Manifests;
import dev.serai.manifests.Rendering;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole repositories, with the real git, kustomize and helm. */
class CheckPullRequestTest {
    private static final String PROD = """
            resources: [../base]
            commonAnnotations: {example.com/stage: prod}
            patches:
              - path: storefront.yaml
              - target: {kind: HTTPRoute, name: reviews}
                patch: |
                  - op: replace
                    path: /spec/hostnames/0
                    value: reviews.shop.example.com
            """;
    private static final String PATCH = """
            apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: storefront, namespace: shop}
            spec:
              hostnames:
                - prod.shop.example.com
            """;
    private static final String TEMPLATE = """
            {{- range .Values.apps }}
            ---
            apiVersion: v1
            kind: Service
            metadata:
              name: {{ . }}
              namespace: shop
            spec:
              ports:
              - port: 80
            ---
            apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata:
              name: {{ . }}
              namespace: shop
              labels:
                {{- toYaml $.Values.labels | nindent 4 }}
            spec:
              parentRefs:
              - name: public
                namespace: edge
              hostnames:
              - {{ . }}.{{ $.Values.domain }}
              rules:
              - matches:
                - path: {value: /a}
                backendRefs:
                - name: {{ . }}
                  port: 80
              - matches:
                - path: {value: /b}
                backendRefs:
                - name: {{ . | quote }}
                  port: 80 # second
            {{- end }}
            """;

    @TempDir
    private Path folder;

    private GitRepository repository;
    private ShopCopy files;

    @BeforeEach
    void makeRepository() {
        repository = GitRepository.in(folder);
        files = repository.files();
    }

    private Path kustomized() throws IOException {
        GitRepository.require("kustomize");
        repository.shop("deploy/base");
        try (Stream<Path> shop = Files.list(ShopCopy.SHOP)) {
            files.write(
                    "deploy/base/kustomization.yaml",
                    "resources: " + shop.map(Path::getFileName).sorted().toList());
        }
        files.write("deploy/prod/kustomization.yaml", PROD).write("deploy/prod/storefront.yaml", PATCH);
        repository.commit().git("switch", "--quiet", "--create", "change");
        return folder.resolve("deploy/prod");
    }

    private Path chart() {
        GitRepository.require("helm");
        repository.shop("helm/web/templates");
        files.write("helm/web/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}")
                .write("helm/web/values.yaml", "{apps: [cart], domain: shop.example.com, labels: {a: b, c: d}}")
                .write("helm/web/templates/apps.yaml", TEMPLATE);
        repository.commit().git("switch", "--quiet", "--create", "change");
        return folder.resolve("helm/web");
    }

    @Test
    void mistakesInABaseAndInPatchesLandOnTheLinesThatHoldThem() throws IOException {
        Path prod = kustomized();
        files.edit("deploy/base/policies.yaml", "name: checkout", "name: check-out")
                .edit("deploy/prod/storefront.yaml", "prod.shop.", "prod.shoop.")
                .edit("deploy/prod/kustomization.yaml", "reviews.shop.", "reviews.stop.");
        repository.commit();
        files.write("notes.txt", "not committed");
        String status = repository.git("status", "--porcelain") + repository.git("worktree", "list");
        byte[] index = Files.readAllBytes(folder.resolve(".git/index"));

        // A rate limit above it gets the same edit.
        String policies = Files.readString(folder.resolve("deploy/base/policies.yaml"));
        long target =
                policies.substring(0, policies.lastIndexOf("check-out")).lines().count();

        Checked checked = Checked.run("-k", prod, "--base-ref", "main", "-o", "json");

        assertThat(checked.status()).as(checked.err()).isEqualTo(1);
        assertThat(checked.sources())
                .contains(
                        "AuthPolicyLost " + folder.resolve("deploy/base/policies.yaml") + ":" + target,
                        "NoMatchingListenerHostname " + files.find("deploy/prod/storefront.yaml", "shoop"),
                        "NoMatchingListenerHostname " + files.find("deploy/prod/kustomization.yaml", "stop."))
                .anyMatch(source -> source.startsWith("TargetNotFound " + folder.resolve("deploy/base/policies.yaml")))
                .noneMatch(source -> source.startsWith("Conflicted"));
        assertThat(checked.out()).doesNotContain("config.kubernetes.io/origin");
        assertThat(Files.readAllBytes(folder.resolve(".git/index"))).isEqualTo(index);
        assertThat(repository.git("status", "--porcelain") + repository.git("worktree", "list"))
                .isEqualTo(status);
    }

    @Test
    void aRenamedObjectIsTracedToItsFileAndAnEditIsNoticed() throws IOException {
        Path prod = kustomized();
        ManifestPaths paths = new ManifestPaths(
                List.of(), List.of(Rendering.kustomize(prod, List.of(), false)), System.in, "default");
        List<String> stamps = paths.stamps();
        files.edit(
                "deploy/prod/kustomization.yaml",
                "patches:",
                "namePrefix: eu-\nconfigMapGenerator: [{name: flags}]\npatches:");

        Manifests read = paths.read();

        assertThat(read.find(new Ref(Kind.parse("Service"), "shop", "eu-checkout"))
                        .orElseThrow()
                        .source("spec.selector.app"))
                .hasToString(files.find("deploy/base/routes.yaml", "{app: checkout}"));
        assertThat(read.all())
                .filteredOn(manifest -> manifest.ref().name().startsWith("eu-flags"))
                .extracting(manifest -> manifest.source().toString())
                .containsExactly(prod.resolve("kustomization.yaml") + ":1");
        List<String> edited = paths.stamps();
        files.edit("deploy/base/routes.yaml", "8080", "80");
        assertThat(List.of(stamps, edited, paths.stamps())).doesNotHaveDuplicates();
    }

    @Test
    void aFailedBuildIsToldInKustomizesWords() throws IOException {
        Path prod = kustomized();
        Files.delete(folder.resolve("deploy/base/routes.yaml"));

        Checked checked = Checked.run("-k", prod, "--base-ref", "main");

        assertThat(checked.status()).isEqualTo(2);
        assertThat(checked.err()).hasLineCount(1).contains("cannot render " + prod, "routes.yaml");
    }

    @Test
    void aMistakeInAChartLandsOnItsTemplate() {
        Path chart = chart();
        files.edit("helm/web/templates/apps.yaml", "80 # second", "81 # second")
                .write("prod.yaml", "apps: [cart, help]");

        Checked checked =
                Checked.run("--chart", chart, "--values", folder.resolve("prod.yaml"), "--base-ref", "main", "-ojson");

        assertThat(checked.status()).as(checked.err()).isEqualTo(1);
        String backend = "BackendNotFound " + files.find("helm/web/templates/apps.yaml", "# second");
        assertThat(checked.sources())
                .filteredOn(source -> source.startsWith("Backend"))
                .containsExactly(backend, backend);
        assertThat(checked.findings()).contains("error TrafficLost shop/cart");
    }

    @Test
    void outputThatWasRenderedElsewhereIsTracedByItsCommentsAndAnnotations() {
        files.write("charts/web/Chart.yaml", "name: shop")
                .write("charts/web/templates/apps.yaml", TEMPLATE)
                .write(
                        "base/a.yaml",
                        "# A comment\napiVersion: v1\nkind: Service\nmetadata: {name: b}\nspec:\n  type: ClusterIP")
                .write("prod/kustomization.yaml", "resources: [../base]")
                .write("out.yaml", """
                        ---
                        # Source: shop/templates/apps.yaml
                        apiVersion: gateway.networking.k8s.io/v1
                        kind: HTTPRoute
                        metadata:
                          name: a
                          labels:
                            a: b
                        spec:
                          hostnames:
                          - a.example.com
                        ---
                        {apiVersion: v1, kind: Service, spec: {type: ClusterIP},
                         metadata: {name: b, annotations: {config.kubernetes.io/origin: "path: ../base/a.yaml"}}}
                        ---
                        # Source: vendor/templates/c.yaml
                        {apiVersion: v1, kind: Service, metadata: {name: c}}
                        """);

        List<Manifest> read =
                List.copyOf(new ManifestPaths(List.of(folder.resolve("out.yaml").toString()), System.in, "default")
                        .read()
                        .all());

        String template = "charts/web/templates/apps.yaml";
        assertThat(read.get(0).source()).hasToString(files.find(template, "gateway.networking"));
        assertThat(read.get(0).source("spec.hostnames[0]")).hasToString(files.find(template, ".domain"));
        assertThat(read.get(0).source("metadata.labels.a")).hasToString(files.find(template, "labels:"));
        assertThat(read.get(1).source("spec.type")).hasToString(files.find("base/a.yaml", "type:"));
        assertThat(read.get(2).source()).hasToString(files.find("out.yaml", "name: c"));
    }

    @Test
    void theBaseIsWhereTheBranchLeftTheRefAndMayLackTheFolder() {
        repository.commit().git("branch", "empty");
        ShopCopy shop = repository.shop("deploy");
        files.write(".gitattributes", "* export-ignore");
        repository.commit().git("branch", "change");
        shop.edit("routes.yaml", "reviews.shops.", "reviews.shop.");
        repository.commit().git("switch", "--quiet", "change");

        Checked behind = Checked.run("-f", shop, "--base-ref", "main");
        Checked fresh = Checked.run("-f", shop, "--base-ref", "empty", "-ojson");

        assertThat(behind.out()).as(behind.err()).contains("0 new errors, 0 new warnings");
        assertThat(behind.err()).contains("main has moved on");
        assertThat(fresh.findings()).contains("error NoMatchingListenerHostname shop/reviews");
        assertThat(fresh.err()).contains("empty has no " + shop);
    }

    @Test
    void aBrokenBaseIsNotTakenForABrokenChange() {
        ShopCopy shop = repository.shop("deploy").edit("routes.yaml", "hostnames: [www", "hostnames: [[www");
        repository.commit();
        shop.edit("routes.yaml", "[[www", "[www");

        assertThat(Checked.run("-f", shop, "--base-ref", "HEAD").err())
                .startsWith("serai: In HEAD: " + shop.folder().resolve("routes.yaml"))
                .contains("without --base-ref");
    }

    @Test
    void aMissingRefAndAShallowCloneEachGetTheirRemedy(@TempDir Path clone) {
        repository.shop("deploy");
        repository.commit().git("switch", "--quiet", "--create", "change");
        files.write("a.txt", "a");
        repository
                .commit()
                .git(
                        "clone",
                        "--quiet",
                        "--depth=1",
                        "--no-single-branch",
                        folder.toUri().toString(),
                        clone.toString());

        Checked missing = Checked.run("-f", folder.resolve("deploy"), "--base-ref", "origin/main");
        Checked shallow = Checked.run("-f", clone.resolve("deploy"), "--base-ref", "origin/main");
        Checked option = Checked.run("-f", folder.resolve("deploy"), "--base-ref=--all");

        assertThat(List.of(missing, shallow, option))
                .allMatch(checked ->
                        checked.status() == 2 && checked.err().lines().count() == 1);
        assertThat(missing.err()).contains("has no \"origin/main\"", "git fetch origin main");
        assertThat(shallow.err()).contains("shallow", "git fetch --unshallow", "fetch-depth: 0");
        assertThat(option.err()).contains("has no \"--all\"");
    }
}
