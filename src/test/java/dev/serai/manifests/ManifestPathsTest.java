package dev.serai.manifests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestPathsTest {
    @TempDir
    Path folder;

    @Test
    void aFolderIsReadToAnyDepthAndOtherFilesAreSkippedWithANote() throws IOException {
        write("a/b/one.yml", service("one"));
        write("TWO.YAML", service("two"));
        write(".git/three.yaml", service("three"));
        write("README.md", "{");
        write("chart/Chart.yaml", "apiVersion: v2\nname: shop\n");
        write("chart/values.yaml", "kind: Deployment\nitems: [{a: 1}]\n");
        write("kustomization.yaml", "resources: [TWO.YAML]\n");
        Files.createSymbolicLink(folder.resolve("a/loop"), folder);

        Manifests read = paths(folder, folder.resolve("TWO.YAML")).read();

        assertThat(read.all())
                .extracting(manifest -> manifest.ref().qualifiedName())
                .containsExactly("shop/one", "shop/two");
        assertThat(read.notes())
                .satisfiesExactly(
                        note -> assertThat(note).contains("Chart.yaml", "--chart " + folder.resolve("chart")),
                        note -> assertThat(note).endsWith("values.yaml: it holds no Kubernetes object"),
                        note -> assertThat(note).endsWith("use -k " + folder));
        assertThat(read.foldedNotes())
                .singleElement()
                .asString()
                .startsWith("Skipped 3 files")
                .contains("Chart.yaml, ", "-k");
    }

    @Test
    void aFileThatIsNamedMustHoldManifests() throws IOException {
        assertThatThrownBy(paths(write("values.yaml", "replicas: 2"))::read)
                .hasMessageContaining("values.yaml:1: this is not a Kubernetes object");
        assertThatThrownBy(paths(write("kustomization.yaml", "resources: []"))::read)
                .hasMessageContaining("use -k " + folder);
        assertThatThrownBy(paths(folder.resolve("typo"))::read).hasMessageContaining("typo: there is no such file");
    }

    @Test
    void scopeComesFromACrdInAnyFileThenFromTheTable() throws IOException {
        write("a.yaml", """
                {apiVersion: example.com/v1, kind: Planet, metadata: {name: mars}}
                ---
                {apiVersion: example.com/v1, kind: Unheard, metadata: {name: of}}
                ---
                {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: edge, namespace: x}}
                """);
        write("z.yaml", """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: planets.example.com}
                spec: {group: example.com, scope: Cluster, names: {kind: Planet}, versions: [{name: v1, served: true}]}
                """);

        assertThat(paths(folder).read().all())
                .extracting(manifest -> manifest.ref().toString())
                .contains("GatewayClass edge", "Planet mars", "Unheard shop/of");
    }

    @Test
    void tooMuchIsRefusedBeforeAnyOfItIsParsed() throws IOException {
        write("broken.yaml", "{");
        try (RandomAccessFile sparse =
                new RandomAccessFile(folder.resolve("dump.yaml").toFile(), "rw")) {
            sparse.setLength(Input.MAX_BYTES);
        }
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 0;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return length;
            }
        };

        assertThatThrownBy(paths(folder)::read).hasMessageContaining("more than 256 MiB");
        assertThatThrownBy(new ManifestPaths(List.of("-"), endless, "shop")::read)
                .hasMessageContaining("<stdin> holds more than 256 MiB");
    }

    private static ManifestPaths paths(Path... paths) {
        return new ManifestPaths(
                Arrays.stream(paths).map(Path::toString).toList(), InputStream.nullInputStream(), "shop");
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static String service(String name) {
        return "{apiVersion: v1, kind: Service, metadata: {name: " + name + "}}";
    }
}
