package dev.serai.manifests.gitops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.manifests.Manifests;
import dev.serai.resource.CannotRunException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a pull request may try. The files and the server are the test's own. */
class UntrustedRepositoryTest {
    private static final String BUILD = "apps/wiki/kustomization.yaml";

    @TempDir
    private Path home;

    private Repo repo;

    @BeforeEach
    void copyTheExample() throws IOException {
        repo = Repo.flux(home).write(".git/config", "private");
        Files.writeString(home.resolve("outside.yaml"), Repo.ROUTE.formatted("private"));
        Files.createSymbolicLink(repo.folder.resolve("link.yaml"), home.resolve("outside.yaml"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "resources: [../../../outside.yaml]",
                "Resources: [HOME/outside.yaml]",
                "resources: [../../link.yaml]",
                "resources: ['file://HOME/outside.yaml']",
                "configMapGenerator: [{name: a, files: [a=HOME/outside.yaml]}]",
                "configMapGenerator: [{name: a, files: [../../.git/config]}]",
                "generators: [\"apiVersion: builtin\\nkind: ConfigMapGenerator\\nmetadata: {name: a}\\nfiles: [HOME/outside.yaml]\"]",
                "generators: [\"apiVersion: builtin\\nkind: ConfigMapGenerator\\nmetadata: {name: a}\\nfieldSpecs: []\\nfiles: [HOME/outside.yaml]\"]",
                "helmCharts: [{name: web, valuesFile: ../../../outside.yaml}]",
                "resources: [.]"
            })
    void nothingOutsideIsRead(String kustomization) {
        repo.offline = false;

        Manifests read = repo.write(BUILD, kustomization.replace("HOME", home.toString()))
                .read();

        assertThat(read.all().stream().map(each -> each.json().toString())).noneMatch(text -> text.contains("private"));
        assertThat(read.unread()).hasSize(1);
    }

    @Test
    void aLinkInAChartDoesNotLeadOutside() throws IOException {
        Files.createSymbolicLink(repo.folder.resolve("charts/web/templates/link.yaml"), home.resolve("outside.yaml"));

        assertThat(repo.read().unread())
                .singleElement()
                .matches(unread -> unread.because().contains("leads out of the repository"));
    }

    @Test
    void aPluginIsNotRun() throws IOException {
        repo.write("apps/wiki/run.sh", "#!/bin/sh\ntouch " + home.resolve("ran"))
                .write(BUILD, "{resources: [release.yaml], transformers: [run.yaml]}")
                .write(
                        "apps/wiki/run.yaml",
                        "{apiVersion: a/v1, kind: Run, metadata: {name: a, annotations: {config.kubernetes.io/function: 'exec: {path: ./run.sh}'}}}");
        assertThat(repo.folder.resolve("apps/wiki/run.sh").toFile().setExecutable(true))
                .isTrue();

        assertThat(repo.read().unread())
                .singleElement()
                .matches(unread -> unread.mayRoute() && unread.because().contains("is not run"));
        assertThat(home.resolve("ran")).doesNotExist();
    }

    @Test
    void aKustomizationThatMakesEverNewOnesIsRefused() {
        repo.edit("clusters/production/wiki.yaml", "./apps/wiki", "./loop\n  nameSuffix: -a")
                .write("loop/next.yaml", """
                apiVersion: kustomize.toolkit.fluxcd.io/v1
                kind: Kustomization
                metadata: {name: '${APP}'}
                spec: {path: ./loop, sourceRef: {kind: GitRepository, name: flux-system}, postBuild: {substitute: {APP: '${APP}x'}}}
                """)
                .edit("clusters/production/wiki.yaml", "../../components/login", "");

        assertThatThrownBy(repo::read)
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("is deployed in a loop");
    }

    @Test
    void tooManyBuildsAreRefusedBeforeTheyStart() {
        String list = "{list: {elements: ["
                + IntStream.range(0, 200).mapToObj(i -> "{k: k" + i + "}").collect(Collectors.joining(",")) + "]}}";
        repo.write(
                "infrastructure/set.yaml",
                "{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: a}, spec: {generators: [{matrix: {generators: [%s, %1$s]}}]}}"
                        .formatted(list));

        assertThatThrownBy(repo::read)
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("more than 10000 builds");
    }
}
