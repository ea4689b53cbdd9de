package dev.serai.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.resource.Finding;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunFilesIT {
    @Test
    void followsSavesAndKeepsTheLastGoodStateThroughABrokenOne(@TempDir Path folder) {
        ShopCopy shop = ShopCopy.in(folder);
        PrintStream err = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        // A command that ran earlier in this JVM may have turned the default level down.
        System.setProperty("org.slf4j.simpleLogger.log.files", "info");
        try (RunningSerai serai = RunningSerai.start("-f", shop.toString())) {
            await().untilAsserted(() ->
                    assertThat(reasons(serai)).containsExactly("Conflicted", "NoMatchingListenerHostname"));

            shop.edit("tls.yaml", "{mTLS: false}", "{mTLS: true} oops");
            await().untilAsserted(() ->
                    assertThat(log.toString(UTF_8)).contains(shop.find("tls.yaml", "oops") + ": syntax error"));
            serai.awaitRest();
            assertThat(reasons(serai)).containsExactly("Conflicted", "NoMatchingListenerHostname");

            shop.edit("tls.yaml", " oops", "");
            await().untilAsserted(() -> assertThat(reasons(serai)).containsExactly("NoMatchingListenerHostname"));

            shop.write("routes.yaml", "");
            await().untilAsserted(() -> assertThat(reasons(serai)).containsOnly("TargetNotFound"));
        } finally {
            System.setErr(err);
        }
    }

    private static List<String> reasons(RunningSerai serai) {
        return serai.findings().stream().map(Finding::reason).toList();
    }
}
