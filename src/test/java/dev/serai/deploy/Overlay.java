package dev.serai.deploy;

import dev.serai.resource.Json;
import dev.serai.testing.Documents;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A user's kustomization on top of one of the installs in {@code k8s/}. */
record Overlay(Path folder) {
    /** @param more further YAML, in which {@code K8S} stands for the folder {@code k8s} */
    static Overlay of(Path parent, String install, String more) throws IOException {
        Path folder = Files.createTempDirectory(parent, "overlay").toRealPath();
        String k8s = folder.relativize(Path.of("k8s").toRealPath()).toString();
        Files.writeString(
                folder.resolve("kustomization.yaml"),
                ("resources: [\"K8S/" + install + "\"]\n" + more).replace("K8S/", k8s + "/"));
        return new Overlay(folder);
    }

    List<Json> objects() throws IOException {
        return Documents.parse(Shell.run(folder, TestCluster.programs().kubectl(), "kustomize"));
    }

    /** A warning fails too: that is how Pod Security objects to a Deployment. */
    void applyTo(TestCluster cluster) {
        cluster.kubectl("apply", "--server-side", "--validate=strict", "--warnings-as-errors", "-k", folder.toString());
    }
}
