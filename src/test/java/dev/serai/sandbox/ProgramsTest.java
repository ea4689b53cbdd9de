package dev.serai.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.resource.CannotRunException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramsTest {
    private static final String INSTALL = """
            for argument; do case $argument in --prefix=*) bin=${argument#*=}/bin ;; esac; done
            mkdir -p "$bin"
            for program in etcd kube-apiserver kubectl; do cp "$0" "$bin/$program"; done
            """;

    @TempDir
    Path home;

    @Test
    void installsOnceIntoTheUsersCache() throws IOException {
        Path conda = script("conda", INSTALL);
        Programs installed = Programs.find(environment());
        Files.delete(conda);

        assertThat(installed.kubectl()).isExecutable().startsWith(home.resolve(".cache/serai"));
        assertThat(Programs.find(environment())).isEqualTo(installed);
    }

    @Test
    void anInstallThatBrokeOffIsNotTakenForAFinishedOne() throws IOException {
        script("micromamba", INSTALL + "exit 1");

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> Programs.find(environment()))
                    .isInstanceOf(CannotRunException.class)
                    .hasMessageStartingWith("micromamba could not install Kubernetes");
        }
    }

    @Test
    void saysWhatToInstallWhenThereIsNoInstaller() {
        assertThatThrownBy(() -> Programs.find(environment()))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("install micromamba, mamba or conda");
    }

    @Test
    void takesKubebuilderAssetsOnlyIfTheyAreComplete() throws IOException {
        Map<String, String> environment = Map.of("KUBEBUILDER_ASSETS", home.toString());
        script("etcd", "");
        script("kubectl", "");
        assertThatThrownBy(() -> Programs.find(environment)).hasMessageContaining("which has no kube-apiserver");

        script("kube-apiserver", "");
        assertThat(Programs.find(environment).folder()).isEqualTo(home);
    }

    private Map<String, String> environment() {
        return Map.of("HOME", home.toString(), "PATH", home.toString());
    }

    private Path script(String name, String commands) throws IOException {
        Path file = Files.writeString(home.resolve(name), "#!/bin/sh\n" + commands + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }
}
