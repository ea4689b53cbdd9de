package dev.serai.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.camel.routes.RouteFolder;
import dev.serai.resource.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What kustomize makes of {@code k8s/}. */
class ComponentsIT {
    static final List<String> JOBS = RouteFolder.PACKED_JOBS;

    @TempDir
    Path folder;

    @Test
    void everyRouteFileIsInTheConfigMap() throws IOException {
        assertThat(routes(Overlay.of(folder, "base", "").objects())).isEqualTo(routeFiles());
    }

    @ParameterizedTest
    @FieldSource("JOBS")
    void leavingAJobOutDropsItsRoutesRolesAndWebhookAndNothingElse(String job) throws IOException {
        List<String> all = names(Overlay.of(folder, "deployment", "").objects());
        List<Json> rest = Overlay.of(folder, "deployment", "components: [K8S/components/without-" + job + "]")
                .objects();

        Map<String, String> expected = routeFiles();
        expected.put(job + ".camel.yaml", "[]");
        assertThat(routes(rest)).isEqualTo(expected);
        assertThat(names(rest))
                .hasSizeLessThan(all.size())
                .isEqualTo(all.stream().filter(name -> !name.contains(job)).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"deployment", "camel-k"})
    void anOverlaySetsTheImageAUserClusterAndADryRun(String install) throws IOException {
        List<Json> objects = Overlay.of(folder, install, """
                images: [{name: serai, newName: registry.example/serai, newTag: "7"}]
                components: [K8S/components/user-cluster, K8S/components/dry-run]
                """).objects();

        assertThat(objects.toString())
                .contains("\"image\":\"registry.example/serai:7\"", "USER_KUBECONFIG", "serai-user-cluster", "DRY_RUN");
        assertThat(names(objects))
                .contains("Role serai-constraint-sync")
                .noneMatch(name -> name.endsWith(":user") || name.startsWith("MutatingWebhookConfiguration"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"deployment", "camel-k"})
    void onlyTheFleetComponentBringsTheCrdTheSettingAndTheRightToArgoCdsSecrets(String install) throws IOException {
        List<Json> objects = Overlay.of(folder, install, "components: [K8S/components/fleet]")
                .objects();

        assertThat(names(objects))
                .contains("CustomResourceDefinition constraintsets.serai.dev", "Role serai-fleet-sync");
        assertThat(objects.toString()).contains("FLEET", "\"namespace\":\"argocd\"");
        assertThat(Overlay.of(folder, install, "").objects().toString()).doesNotContain("FLEET", "argocd");
    }

    private static List<String> names(List<Json> objects) {
        return objects.stream()
                .map(object -> object.get("kind").text() + " "
                        + object.get("metadata", "name").text())
                .toList();
    }

    private static Map<String, String> routes(List<Json> objects) {
        return objects.get(names(objects).indexOf("ConfigMap serai-routes"))
                .get("data")
                .textFields();
    }

    private static Map<String, String> routeFiles() throws IOException {
        Map<String, String> texts = new HashMap<>();
        try (Stream<Path> files = Files.list(Path.of("routes"))) {
            for (Path file :
                    files.filter(file -> !file.endsWith("kustomization.yaml")).toList()) {
                texts.put(file.getFileName().toString(), Files.readString(file));
            }
        }
        return texts;
    }
}
