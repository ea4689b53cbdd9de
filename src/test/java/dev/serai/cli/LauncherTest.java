package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher in a checkout of its own, with an mvn that only makes a jar and a java that prints what it is given. */
class LauncherTest {
    @TempDir
    Path home;

    private Path checkout;

    private record Run(int status, List<String> out, String err) {}

    @BeforeEach
    void checkOut() throws IOException {
        checkout = home.toRealPath().resolve("my checkout");
        for (String folder : List.of("src/main", "routes", "examples/shop", "release", "../bin")) {
            Files.createDirectories(checkout.resolve(folder));
        }
        Files.createFile(checkout.resolve("pom.xml"));
        Files.createFile(checkout.resolve("routes/a.camel.yaml"));
        Files.copy(Path.of("serai"), checkout.resolve("serai"));
        Files.copy(Path.of("release/launch.sh"), checkout.resolve("release/launch.sh"));
        Files.createSymbolicLink(home.resolve("bin/serai"), Path.of("../my checkout/serai"));
        program("java", "printf '%s\\n' \"$@\"; cat");
        program("mvn", "echo Maven ran; cat; mkdir -p target; : > target/serai.jar");
    }

    @Test
    void passesArgumentsAndInputOnAndKeepsTheBuildOffStandardOutput() throws IOException {
        Run run = run("echo piped | JAVA_OPTS=-Xmx9g serai check 'a b' '*'");

        assertThat(run.out)
                .endsWith(
                        checkout.resolve("target/serai.jar").toString(),
                        Serai.class.getName(),
                        "check",
                        "a b",
                        "*",
                        "piped")
                .containsSubsequence("-Xmx2g", "-Xmx9g")
                .doesNotContain("Maven ran");
        assertThat(run.err).contains("Maven ran");
    }

    @Test
    void buildsAgainOnlyAfterAChangeWhichMayBeARemoval() throws IOException {
        run("serai");
        try (Stream<Path> files = Files.walk(checkout)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000));
            }
        }
        assertThat(run("serai").err).isEmpty();

        Files.delete(checkout.resolve("routes/a.camel.yaml"));
        assertThat(run("serai").err).contains("Maven ran");
    }

    @Test
    void aFailedBuildLeavesNoJarToBeRunNextTime() throws IOException {
        program("mvn", "mkdir -p target; : > target/serai.jar; exit 1");

        Run run = run("serai");

        assertThat(run.status).isEqualTo(2);
        assertThat(run.out).isEmpty();
        assertThat(checkout.resolve("target/serai.jar")).doesNotExist();
    }

    @Test
    void leavesTheChoiceOfCollectorToJavaOpts() throws IOException {
        assertThat(run("serai").out).contains("-XX:+UseSerialGC");
        assertThat(run("JAVA_OPTS=-XX:+UseG1GC serai").out)
                .contains("-XX:+UseG1GC")
                .doesNotContain("-XX:+UseSerialGC");
    }

    @Test
    void aSmallHeapIsNotGivenTheUsualSizes() throws IOException {
        assertThat(run("JAVA_OPTS=-Xmx64m serai run").out).containsSubsequence("-Xms32m", "-Xmn16m", "-Xmx64m");
    }

    @Test
    void aServerIsTriedFirstUnlessTheSameJvmAndFlagsHaveMadeTheClassData() throws IOException {
        program("java", """
                for word; do case $word in *training/archive) echo data > "${word#*=}" ;; --dry-run) exit 1 ;; esac; done""");

        assertThat(run("serai run").status).isZero();
        assertThat(run("JAVA_OPTS=-Xbroken serai run").status).isEqualTo(2);
    }

    @Test
    void trainsOnceForEachJarAlsoWhenAnOlderOneTakesItsPlace() throws IOException {
        Path calls = home.resolve("calls");
        program("java", "echo \"$*\" >> '" + calls + "'");

        run("serai; serai");
        assertThat(Files.readAllLines(calls))
                .filteredOn(call -> call.contains("-Xshare:dump"))
                .hasSize(1);

        try (Stream<Path> files = Files.walk(checkout)) {
            for (Path file :
                    files.filter(each -> !each.toString().endsWith(".jsa")).toList()) {
                Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000));
            }
        }
        run("serai; serai");
        assertThat(Files.readAllLines(calls))
                .filteredOn(call -> call.contains("-Xshare:dump"))
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({
        "check, exit 0, 0",
        "check, exit 91, 1",
        "check, exit 2, 2",
        "check, exit 1, 2",
        "check, kill -9 $$, 2",
        "run, exit 1, 2"
    })
    void onlySeraisOwnWordIsFindings(String command, String ending, int status) throws IOException {
        program("java", ending);

        assertThat(run("serai " + command).status).isEqualTo(status);
    }

    @Test
    void aSignalReachesTheJvmWhichIsWaitedFor() throws IOException {
        program("java", """
                case "$*" in *cli.Serai*) ;; *) exit ;; esac
                trap 'sleep 0.2; echo tidied; exit 143' TERM
                kill -TERM $PPID
                for i in $(seq 300); do sleep 0.1; done""");

        Run run = run("serai check; echo $?");

        assertThat(run.out).containsExactly("tidied", "143");
    }

    @Test
    void classDataIsVerifiedAndTemporaryFilesGoToTmpdir() throws IOException {
        program("java", """
                for word; do case $word in *training/archive) echo data > "${word#*=}" ;; esac; done
                printf '%s\\n' "$@"\s""");

        assertThat(run("TMPDIR='/my tmp' serai check").out)
                .contains("-XX:+VerifySharedSpaces", "-Djava.io.tmpdir=/my tmp");
    }

    private void program(String name, String commands) throws IOException {
        Path file = Files.writeString(home.resolve("bin").resolve(name), "#!/bin/sh\n" + commands + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    private Run run(String command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", command).directory(home.toFile());
        builder.environment().merge("PATH", home.resolve("bin").toString(), (path, bin) -> bin + ":" + path);
        builder.environment().put("JAVA_HOME", home.toString());
        builder.environment().remove("JAVA_OPTS");
        Process process = builder.start();
        process.getOutputStream().close();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Run(process.onExit().join().exitValue(), out.lines().toList(), err);
    }
}
