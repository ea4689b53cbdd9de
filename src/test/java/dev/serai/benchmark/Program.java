package dev.serai.benchmark;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process under measurement. Its memory is read from Linux's /proc. */
final class Program implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Instant launched = Instant.now();
    private final Path log;
    private final Process process;

    Program(List<String> command, Path log) throws IOException {
        this.log = log;
        this.process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    static double seconds(Instant from, Instant to) {
        return Duration.between(from, to).toNanos() / 1e9;
    }

    Instant launched() {
        return launched;
    }

    double age() {
        return seconds(launched, Instant.now());
    }

    /** Returns the seconds from its launch. Serai logs the word when its readiness probe first succeeds. */
    double awaitReady() {
        until(() -> log().contains(" Ready\n"));
        return age();
    }

    /** Fails if the program ends first. */
    void until(Callable<Boolean> condition) {
        await().atMost(PATIENCE)
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .until(() -> {
                    if (!process.isAlive()) {
                        throw new AssertionError("It ended with status " + process.exitValue() + ":\n" + log());
                    }
                    return condition.call();
                });
    }

    /** Until it uses next to no processor time. */
    void awaitRest() {
        until(() -> {
            double before = cpuSeconds();
            Thread.sleep(500);
            return cpuSeconds() - before < 0.025;
        });
    }

    /** Waits for it to end with that status, and returns the highest {@link #peakMebibytes} that could be read. */
    double finish(int status) throws IOException, InterruptedException {
        double peak = 0;
        while (process.isAlive()) {
            try {
                // The launcher waits for the JVM of a short command.
                long pid = process.children()
                        .findFirst()
                        .orElse(process.toHandle())
                        .pid();
                peak = Math.max(
                        peak,
                        number("VmHWM:\\s+(\\d+) kB", Files.readString(Path.of("/proc/" + pid + "/status"))) / 1024);
            } catch (IOException ended) {
                process.waitFor(1, TimeUnit.MILLISECONDS);
            }
            Thread.sleep(10);
        }
        if (process.exitValue() != status) {
            throw new AssertionError("It ended with status " + process.exitValue() + ":\n" + log());
        }
        return peak;
    }

    double cpuSeconds() {
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    /** All of them, the JVM's own included. */
    double threads() throws IOException {
        return number("Threads:\\s+(\\d+)", Files.readString(proc("status")));
    }

    double threadsBut(String prefix) throws IOException {
        int count = 0;
        try (Stream<Path> tasks = Files.list(proc("task"))) {
            for (Path task : tasks.toList()) {
                count += Files.readString(task.resolve("comm")).startsWith(prefix) ? 0 : 1;
            }
        }
        return count;
    }

    /** The most that it has had resident. */
    double peakMebibytes() throws IOException {
        return number("VmHWM:\\s+(\\d+) kB", Files.readString(proc("status"))) / 1024;
    }

    /** What is left after a full collection. Only every fourth of those leaves no dead space. */
    double heapMebibytes() throws IOException {
        double least = Double.MAX_VALUE;
        for (int i = 0; i < 4; i++) {
            least = Math.min(least, number("Total\\s+\\d+\\s+(\\d+)", jcmd("GC.class_histogram")));
        }
        return least / (1 << 20);
    }

    List<String> commandLine() throws IOException {
        return List.of(Files.readString(proc("cmdline")).split("\0"));
    }

    String jcmd(String... arguments) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        return output(Stream.concat(Stream.of(jcmd, String.valueOf(process.pid())), Stream.of(arguments))
                .toList());
    }

    static String output(List<String> command) throws IOException {
        Process tool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(tool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (tool.onExit().join().exitValue() != 0) {
            throw new IOException(command + " failed: " + output);
        }
        return output;
    }

    static double number(String pattern, String text) throws IOException {
        Matcher found = Pattern.compile(pattern).matcher(text);
        if (!found.find()) {
            throw new IOException("There is no " + pattern + " in " + text);
        }
        return Double.parseDouble(found.group(1));
    }

    String log() throws IOException {
        return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    }

    private Path proc(String file) {
        return Path.of("/proc", String.valueOf(process.pid()), file);
    }

    /** With SIGTERM, so that a JVM writes the archive or recording that it was asked for. */
    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
