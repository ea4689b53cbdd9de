package dev.serai.manifests.gitops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.serai.manifests.Edits;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.ManifestText;
import dev.serai.manifests.Program;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.testing.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Serai's rendering beside that of {@code flux build kustomization --dry-run}, which reads no ConfigMap or Secret. */
class FluxBuildTest {
    private static final Path CASES = Path.of("../shared/cases/repositories");

    @TempDir
    private Path home;

    @Test
    void everyEditAndEveryFormOfAVariableGivesWhatFluxGives() throws IOException {
        List<String> forms = List.of(
                "${A}",
                "$A",
                "$${A}",
                "$$A",
                "x${UNSET}",
                "${UNSET:=${B:-b}}",
                "${A:=no}",
                "${UNSET=c}",
                "${#A}",
                "${A^}",
                "${A^^}",
                "${U,}",
                "${U,,}",
                "${A:2}",
                "${A:2:3}",
                "${A#*.}",
                "${A##*.}",
                "${A%.*}",
                "${A%%.*}",
                "${A/./-}",
                "${A//./-}",
                "${A/#one/1}",
                "${A/%three/3}",
                "${N}",
                "${LIST}",
                "${LINES}");
        Repo repo = Repo.flux(home)
                .write(
                        "apps/wiki/deep/er/forms.yml",
                        "apiVersion: example.com/v1\nkind: Forms\nmetadata: {name: a}\nspec:\n- "
                                + String.join("\n- ", forms))
                .write(
                        "apps/wiki/exempt.yaml",
                        "{apiVersion: v1, kind: ConfigMap, data: {a: '${A}'}, metadata: {name: a, annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}}}")
                .write(
                        "apps/wiki/whole/kustomization.yaml",
                        "{resources: [in.yaml, ../../../outside.yaml], configMapGenerator: [{name: g, files: [../../../charts/web/Chart.yaml]}]}")
                .write("apps/wiki/whole/in.yaml", Repo.ROUTE.formatted("in"))
                .write("apps/wiki/whole/unlisted.yaml", Repo.ROUTE.formatted("unlisted"))
                .write("outside.yaml", Repo.ROUTE.formatted("outside"))
                .edit(
                        "clusters/production/wiki.yaml",
                        "{APP: wiki}",
                        "{APP: wiki, DOMAIN: example.com, A: one.two.three, U: ABC, 'N': '80', LIST: '[a, b]', LINES: \"a\\nb\"}")
                .edit("clusters/production/wiki.yaml", "  postBuild:", """
                          namePrefix: p-
                          commonMetadata: {labels: {team: a}, annotations: {note: b}}
                          patches: [{target: {kind: HTTPRoute}, patch: '[{"op": "add", "path": "/spec/hostnames/-", "value": "${APP}"}]'}]
                          postBuild:\
                        """);

        assertThat(compare(repo)).isEqualTo(3);
    }

    @Test
    void theSharedCasesGiveWhatFluxGives() throws IOException {
        assumeTrue(Files.isDirectory(CASES), "There are no shared cases");
        int compared = 0;
        try (Stream<Path> folders = Files.walk(CASES, 3)) {
            for (Path clusters :
                    folders.filter(each -> each.endsWith("clusters")).toList()) {
                Repo repo = new Repo(Files.createTempDirectory(home, "case"));
                Repo.copy(clusters.getParent(), repo.folder);
                compared += compare(repo);
            }
        }
        assertThat(compared).isGreaterThan(20);
    }

    /** @return how many Kustomizations were compared */
    private int compare(Repo repo) throws IOException {
        Program flux = Installed.require("flux");
        int compared = 0;
        for (ClusterChange cluster : repo.repository().read()) {
            Set<Ref> built = new HashSet<>();
            for (Manifest each : cluster.change().all()) {
                if (each.ref().kind().equals(FluxKustomization.KIND)) {
                    for (Manifest theirs : build(flux, repo, each)) {
                        Manifest ours = cluster.change()
                                .find(theirs.ref())
                                .orElseThrow(() -> new AssertionError("Serai lacks " + theirs.ref()));
                        built.add(theirs.ref());
                        // Flux masks a Secret, and gives nothing for an encrypted variable.
                        if (!theirs.ref().kind().equals(Kind.SECRET)) {
                            assertThat(JsonText.parse(ours.json().toString().replace("${DOMAIN}", "")))
                                    .isEqualTo(unowned(theirs.json()));
                        }
                    }
                    compared++;
                }
            }
            assertThat(cluster.change().all())
                    .filteredOn(ours -> !built.contains(ours.ref()))
                    .allMatch(ours -> ours.source().file().endsWith("release.yaml"), "is made by a chart");
        }
        return compared;
    }

    private Collection<Manifest> build(Program flux, Repo repo, Manifest kustomization) throws IOException {
        Path file = Files.writeString(
                home.resolve("kustomization.json"), kustomization.json().toString());
        Program.Run run = flux.run(
                "flux",
                repo.folder,
                List.of(
                        "build",
                        "kustomization",
                        kustomization.ref().name(),
                        "--dry-run",
                        "--kubeconfig=/dev/null",
                        "--namespace=" + kustomization.ref().namespace(),
                        "--kustomization-file=" + file,
                        "--path=" + kustomization.json().get("spec", "path").text()));
        assertThat(run.succeeded()).as(run.complaint()).isTrue();
        return ManifestText.read(run.text()).all();
    }

    private static Json unowned(Json object) {
        Json metadata = Edits.without(object.get("metadata"), "labels", "kustomize.toolkit.fluxcd.io/name");
        return Edits.with(
                object,
                "metadata",
                Edits.without(metadata, "labels", "kustomize.toolkit.fluxcd.io/namespace")
                        .value());
    }
}
