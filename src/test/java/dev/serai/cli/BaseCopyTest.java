package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The copy that {@code --base-ref} makes: of which clones, where, and until when. */
class BaseCopyTest {
    @TempDir
    private Path folder;

    private GitRepository origin;

    @BeforeEach
    void commitAShop() throws IOException {
        origin = GitRepository.in(Files.createDirectory(folder.resolve("origin")));
        origin.shop("deploy");
        origin.files().write("overlay/kustomization.yaml", "resources: []");
        origin.commit();
    }

    @Test
    void aSparseCloneIsRefusedOnlyIfItLacksWhatIsChecked() {
        origin.git("sparse-checkout", "set", "overlay");
        Checked lacking = Checked.run("-f", origin.folder(), "--base-ref=main");
        origin.git("sparse-checkout", "set", "deploy");

        assertThat(lacking.status()).isEqualTo(2);
        assertThat(lacking.err()).contains("sparse clone lacks deploy/", "git sparse-checkout disable");
        assertThat(Checked.run("-f", origin.folder().resolve("deploy"), "--base-ref=main")
                        .status())
                .isZero();
    }

    @Test
    void whatABloblessCloneLacksIsFetchedAtOnce() throws IOException {
        for (String text : new String[] {"old", "new"}) {
            for (int i = 0; i < 10; i++) {
                origin.files().write("notes/" + i, text + i);
            }
            origin.commit();
        }
        origin.git("config", "uploadpack.allowFilter", "true");
        Path clone = folder.resolve("clone");
        origin.git(
                "clone",
                "--quiet",
                "--filter=blob:none",
                origin.folder().toUri().toString(),
                clone.toString());
        long before = packs(clone);

        assertThat(Checked.run("-f", clone.resolve("deploy"), "--base-ref=HEAD~1")
                        .status())
                .isZero();
        assertThat(packs(clone)).isEqualTo(before + 1);
    }

    @Test
    void aSignalRemovesTheCopyFromTmpdir() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Path started = folder.resolve("started");
        Path slow = Files.writeString(folder.resolve("kustomize"), "#!/bin/sh\ntouch '" + started + "'; sleep 120\n");
        assertThat(slow.toFile().setExecutable(true)).isTrue();
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Serai.class.getName(),
                        "check",
                        "-k=" + origin.folder().resolve("overlay"),
                        "--base-ref=main")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().put("TMPDIR", temporary.toString());
        builder.environment().merge("PATH", folder.toString(), (path, first) -> first + ":" + path);
        Process serai = builder.start();
        try {
            await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(started));
            assertThat(temporary).isDirectoryContaining("glob:**/serai-base-*");
        } finally {
            serai.destroy();
            serai.waitFor();
        }

        assertThat(temporary).isEmptyDirectory();
    }

    private static long packs(Path clone) throws IOException {
        try (Stream<Path> files = Files.list(clone.resolve(".git/objects/pack"))) {
            return files.filter(file -> file.toString().endsWith(".pack")).count();
        }
    }
}
