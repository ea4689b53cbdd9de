package dev.serai.deploy;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MergePatch;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts images into the node's containerd, which has no registry to pull from. */
final class Images {
    private final Path archive;
    private final Path unpacked = Files.createTempDirectory("image");
    private final Json manifest;
    private final Json config;

    /** @param archive the release's image */
    Images(Path archive) throws IOException {
        this.archive = archive;
        Shell.run(unpacked, "tar", "xf", archive);
        this.manifest = read("manifest.json").items().get(0);
        this.config = read(manifest.get("Config").text());
    }

    void loadRelease() throws IOException {
        load(archive);
    }

    /** The same runtime with another jar. The JVM ignores a class-data archive that does not fit. */
    void loadWithJar(String tag, Path jar) throws IOException {
        String path = config.get("config", "Entrypoint").texts().stream()
                .filter(word -> word.endsWith(".jar"))
                .findFirst()
                .orElseThrow();
        loadWithFile(tag, jar, path, config, manifest.get("Layers").texts());
    }

    /** What holds a pod's namespaces. */
    void loadPause(Path busybox) throws IOException {
        Json empty = TestCluster.yaml("""
                {os: linux, architecture: %s, rootfs: {type: layers},
                 config: {User: "65535", Entrypoint: [/busybox, sleep, 1d]}}""".formatted(config.get("architecture")));
        loadWithFile("pause:test", busybox, "/busybox", empty, List.of());
    }

    private void loadWithFile(String tag, Path file, String path, Json base, List<String> baseLayers)
            throws IOException {
        Path root = Files.createTempDirectory("layer");
        Path target = Path.of(root + path);
        Files.createDirectories(target.getParent());
        Files.copy(file, target, StandardCopyOption.COPY_ATTRIBUTES);
        Shell.run(root, "tar", "cf", unpacked.resolve("layer.tar"), "--mode=a+rX", path.substring(1));

        List<String> digests = new ArrayList<>(base.get("rootfs", "diff_ids").texts());
        digests.add("sha256:" + Shell.run(unpacked, "sha256sum", "layer.tar").split(" ")[0]);
        List<String> layers = new ArrayList<>(baseLayers);
        layers.add("layer.tar");
        write(
                "added.json",
                MergePatch.apply(
                        base,
                        TestCluster.yaml(
                                "{history: null, rootfs: {diff_ids: %s}}".formatted(JsonText.write(digests)))));
        write("manifest.json", List.of(Map.of("Config", "added.json", "RepoTags", List.of(tag), "Layers", layers)));
        Shell.run(unpacked, "tar", "cf", root.resolve("image.tar"), ".");
        load(root.resolve("image.tar"));
    }

    private void load(Path image) throws IOException {
        Shell.run(
                unpacked,
                "ctr",
                "--address=/run/containerd/containerd.sock",
                "--namespace=k8s.io",
                "images",
                "import",
                image);
    }

    private Json read(String name) throws IOException {
        return JsonText.parse(Files.readString(unpacked.resolve(name)));
    }

    private void write(String name, Object value) throws IOException {
        Files.writeString(unpacked.resolve(name), JsonText.write(value));
    }
}
