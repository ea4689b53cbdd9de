package dev.serai.manifests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.CannotRunException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowedManifestsTest {
    private final ManifestCluster cluster = new ManifestCluster("files");

    @TempDir
    Path folder;

    private Path one;
    private Path two;
    private ManifestPaths paths;
    private FollowedManifests followed;

    @BeforeEach
    void twoFolders() throws IOException {
        one = Files.writeString(Files.createDirectory(folder.resolve("a")).resolve("one.yaml"), map("one", "old"));
        two = Files.writeString(Files.createDirectory(folder.resolve("b")).resolve("two.yaml"), map("two", "old"));
        paths = new ManifestPaths(
                List.of(one.getParent().toString(), two.getParent().toString()),
                InputStream.nullInputStream(),
                "default");
        followed = new FollowedManifests(paths);
    }

    @Test
    void theFirstReadingMustBeSound() throws IOException {
        Files.writeString(one, "{");

        assertThatThrownBy(this::apply).isInstanceOf(CannotRunException.class).hasMessageContaining("one.yaml:1");
    }

    @Test
    void aBrokenFileKeepsItsObjectsAndHoldsUpNoOther() throws IOException {
        apply();
        Files.writeString(one, map("one", "new").replace("}}", "}"));
        Files.writeString(two, map("two", "new"));
        Path three = Files.writeString(two.resolveSibling("three.yaml"), "kind: [");

        assertThat(apply())
                .satisfiesExactly(
                        fault -> assertThat(fault).startsWith(one + ":1: ").endsWith("stays in force."),
                        fault -> assertThat(fault).startsWith(three + ":1: ").endsWith("left out."));
        assertThat(values()).containsExactly("one=old", "two=new");

        Files.writeString(one, map("one", "new"));
        Files.delete(three);
        assertThat(apply()).isEmpty();
        assertThat(values()).containsExactly("one=new", "two=new");
    }

    @Test
    void aFolderThatIsGoneKeepsItsObjectsAndEditsElsewhereAreNoticed() throws IOException {
        apply();
        Files.move(one.getParent(), folder.resolve("moved"));
        List<String> stamps = paths.stamps();
        Files.writeString(two, map("two", "newer"));

        assertThat(paths.stamps()).isNotEqualTo(stamps);
        assertThat(apply()).singleElement().asString().contains(one.getParent() + ": there is no such file");
        assertThat(values()).containsExactly("one=old", "two=newer");
    }

    @Test
    void aFileThatCannotBeReadKeepsItsObjects() throws IOException {
        apply();
        Files.delete(one);
        Files.createSymbolicLink(one, folder.resolve("nowhere"));

        assertThat(apply()).singleElement().asString().startsWith("Cannot read " + one);
        assertThat(values()).containsExactly("one=old", "two=old");
    }

    @Test
    void aSecondDefinitionIsLeftOutAndOtherEditsGoOn() throws IOException {
        apply();
        Path copy = Files.writeString(one.resolveSibling("copy.yaml"), map("one", "other"));
        Files.writeString(two, map("two", "new"));

        assertThat(apply()).singleElement().asString().contains(copy + ":1", one + ":1");
        assertThat(values()).containsExactly("one=old", "two=new");
    }

    private List<String> apply() {
        return followed.read()
                .apply(manifests -> cluster.feed(manifests, request -> new AdmissionAnswer.Allowed(List.of())))
                .faults();
    }

    private List<String> values() {
        return cluster.objects().stream()
                .filter(object -> object.json().get("data").exists())
                .map(object -> object.ref().name() + "="
                        + object.json().get("data", "value").text())
                .toList();
    }

    private static String map(String name, String value) {
        return "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {value: %s}}".formatted(name, value);
    }
}
