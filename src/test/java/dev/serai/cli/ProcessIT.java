package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.serai.testing.RouteDir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show: its streams, its heap and its exit status. */
class ProcessIT {
    @TempDir
    Path folder;

    @Test
    void aResultThatCannotBeWrittenIsNoSuccess() throws Exception {
        assumeTrue(Files.exists(Path.of("/dev/full")));

        assertThat(run(Path.of("/dev/full"), "topology", "-f", "examples/shop")).isEqualTo(2);
        assertThat(folder.resolve("err")).content().contains("Standard output could not be written");
    }

    @Test
    void runningOutOfMemoryNamesTheStep() throws Exception {
        assertThat(check("""
                {setBody: {constant: x}},
                {loop: {constant: 40, steps: [{setBody: {id: double, simple: "${body}${body}"}}]}}""")).isEqualTo(2);
        assertThat(folder.resolve("err"))
                .content()
                .containsIgnoringCase("memory ran out")
                .contains("step double of route mine");
    }

    @Test
    void anObjectsTextCannotSteerTheTerminal() throws Exception {
        int status = check("""
                {log: {loggingLevel: ERROR, message: "${body[metadata][annotations][note]}"}},
                {to: "cluster:event?type=Warning&reason=Odd&message=${body[metadata][annotations][note]}"}""");

        assertThat(status).isLessThan(2);
        for (String stream : List.of("out", "err")) {
            assertThat(Files.readString(folder.resolve(stream)))
                    .contains("a\\u202eb\\u009bc\\u001b[8m")
                    .doesNotContainPattern("[\\x{202e}\\x9b\\e]");
        }
    }

    private int check(String steps) throws Exception {
        Path routes = Files.createDirectories(folder.resolve("routes"));
        RouteDir.write(
                routes,
                "mine",
                "- route: {id: mine, from: {uri: 'cluster:watch?kind=ServiceAccount', steps: [%s]}}"
                        .formatted(steps.replace('\n', ' ')));
        Path account = Files.writeString(folder.resolve("account.yaml"), """
                {apiVersion: v1, kind: ServiceAccount, metadata: {namespace: shop, name: a, annotations: {note: "a\\u202eb\\x9bc\\e[8m"}}}""");
        return run(folder.resolve("out"), "check", "-f", account.toString(), "--routes=" + routes, "--jobs=mine");
    }

    private int run(Path out, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xmx128m",
                "-cp",
                System.getProperty("java.class.path"),
                Serai.class.getName()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
        try {
            return process.onExit().get(2, TimeUnit.MINUTES).exitValue();
        } finally {
            process.destroyForcibly();
        }
    }
}
