package dev.serai.manifests.gitops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.manifests.Manifests;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainRootsTest {
    @TempDir
    private Path home;

    @Test
    void topKustomizationsChartsAndLooseFilesMakeOneCluster() {
        Repo repo = new Repo(home)
                .write("base/kustomization.yaml", "resources: [route.yaml]")
                .write("base/route.yaml", Repo.ROUTE.formatted("built"))
                .write("base/unlisted.yaml", Repo.ROUTE.formatted("unlisted"))
                .write("prod/kustomization.yaml", "{resources: [../base], namespace: prod}")
                .write("web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")
                .write("web/templates/route.yaml", Repo.ROUTE.formatted("{{ .Release.Name }} "))
                .write("loose.yaml", Repo.ROUTE.formatted("loose") + "---\n" + Repo.ROUTE.formatted("["))
                .write("mkdocs.yml", "theme: !!python/name:a [");

        Manifests read = repo.read();

        assertThat(Repo.names(read, "HTTPRoute")).containsExactly("default/loose", "default/web", "prod/built");
        assertThat(read.unread())
                .singleElement()
                .satisfies(unread -> assertThat(unread.because()).contains("loose.yaml:3"));
    }

    @Test
    void overlaysOfOneBaseAreClustersThatShareTheRest() {
        Repo repo = new Repo(home)
                .write("base/kustomization.yaml", "resources: [route.yaml]")
                .write("base/route.yaml", Repo.ROUTE.formatted("a"))
                .write("dev/kustomization.yaml", "resources: [../base]")
                .write("prod/kustomization.yaml", "resources: [../base]")
                .write("loose.yaml", Repo.ROUTE.formatted("b"));

        assertThat(repo.repository().read().stream().map(each -> each.name() + Repo.names(each.change(), "HTTPRoute")))
                .containsExactly("dev[default/a, default/b]", "prod[default/a, default/b]");
    }
}
