package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.manifests.DataFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script of {@code action.yml}, run as GitHub runs it, beside a launcher that starts this build. */
class ActionTest {
    @Test
    void oneRunAnnotatesSummarisesAndLeavesSarif(@TempDir Path folder, @TempDir Path runner) throws Exception {
        GitRepository repository = GitRepository.in(folder);
        ShopCopy shop = repository.shop("deploy");
        repository.commit();
        shop.edit("policies.yaml", "name: checkout", "name: check-out");
        Path launcher = Files.writeString(
                runner.resolve("serai"),
                "#!/bin/sh\nexec '%s/bin/java' -XX:TieredStopAtLevel=1 -cp '%s' %s \"$@\"\n"
                        .formatted(
                                System.getProperty("java.home"),
                                System.getProperty("java.class.path"),
                                Serai.class.getName()));
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        String script = DataFile.documents("action.yml", Files.readAllBytes(Path.of("action.yml")))
                .get(0)
                .at("runs.steps[1].run")
                .text();
        ProcessBuilder step = new ProcessBuilder("bash", "-eo", "pipefail", "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        step.environment()
                .putAll(Map.of(
                        "GITHUB_ACTION_PATH", runner.toString(),
                        "RUNNER_TEMP", runner.toString(),
                        "XDG_CACHE_HOME", runner.toString(),
                        "GITHUB_OUTPUT", runner.resolve("output").toString(),
                        "GITHUB_STEP_SUMMARY", runner.resolve("summary").toString(),
                        "KUBECONFIG", "/dev/null",
                        "SERAI_BASE_REF", "main",
                        "SERAI_ARGS", "--offline --severity TargetNotFound=off",
                        "SERAI_RELEASE", ""));

        Process process = step.start();
        String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(process.waitFor()).as(log).isEqualTo(1);
        assertThat(log).contains("::error file=deploy/policies.yaml,").doesNotContain("TargetNotFound");
        assertThat(runner.resolve("summary")).content().contains("`AuthPolicyLost`");
        assertThat(runner.resolve("output")).hasContent("sarif=" + runner.resolve("serai.sarif"));
        assertThat(runner.resolve("serai.sarif")).content().contains("AuthPolicyLost");
    }
}
