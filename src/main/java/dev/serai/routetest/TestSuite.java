package dev.serai.routetest;

import dev.serai.operator.Settings;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import dev.serai.review.OfflineRun;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The test files at or below some paths, each on a cluster in memory of its own. */
public final class TestSuite {
    private TestSuite() {}

    /**
     * @param settings makes the settings of a run from those of its file
     * @param report hears of each step as it ends, and of each file that cannot be run
     */
    public static void run(
            List<Path> paths, Function<Map<String, String>, Settings> settings, Consumer<TestResult> report)
            throws InterruptedException {
        for (Path file : paths.stream()
                .flatMap(path -> testsAt(path).stream())
                .distinct()
                .toList()) {
            run(file, settings, report);
        }
    }

    private static void run(Path file, Function<Map<String, String>, Settings> resolve, Consumer<TestResult> report)
            throws InterruptedException {
        String name = "the file";
        try {
            TestFile test = TestFile.read(file);
            Settings settings = resolve.apply(test.settings());
            try (OfflineRun offline = OfflineRun.start(settings)) {
                test.requireSettingsRead(settings, offline.ownRoutes());
                TestRun run = new TestRun(test, offline);
                for (TestFile.Step step : test.steps()) {
                    name = step.name();
                    long began = System.nanoTime();
                    List<Unmet> misses = run.take(step);
                    report.accept(new TestResult(file, name, Duration.ofNanos(System.nanoTime() - began), misses, ""));
                }
            }
        } catch (CannotRunException e) {
            report.accept(new TestResult(file, name, Duration.ZERO, List.of(), String.valueOf(e.getMessage())));
        }
    }

    private static List<Path> testsAt(Path path) {
        if (Files.isRegularFile(path)) {
            return List.of(path);
        }
        try (Stream<Path> below = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> tests = below.filter(
                            file -> file.toString().matches("(?s).*\\.test\\.ya?ml") && !Files.isDirectory(file))
                    .filter(file -> !path.relativize(file).toString().matches("(?s)(.*[/\\\\])?\\..*"))
                    .sorted()
                    .toList();
            if (tests.isEmpty()) {
                throw new CannotRunException(
                        Text.line("There is no *.test.yaml in " + path + "; write one, or check the path."));
            }
            return tests;
        } catch (IOException | UncheckedIOException e) {
            throw new CannotRunException(Text.line("Cannot list " + path + " (" + e + "); check the path."), e);
        }
    }
}
