package dev.serai.cli;

import dev.serai.cli.routetest.JUnitReport;
import dev.serai.cli.routetest.TestFile;
import dev.serai.cli.routetest.TestResult;
import dev.serai.cli.routetest.Unmet;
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
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "test",
        description = "Runs the *.test.yaml files, which say what the routes must make of some manifests.")
final class TestCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A test, or a folder with tests in it or below it.")
    private List<Path> paths;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also writes the results there, as JUnit's XML.")
    private @Nullable Path junit;

    @Mixin
    private SettingOptions options;

    private final List<TestResult> results = new ArrayList<>();

    @Override
    public Integer call() throws InterruptedException {
        Logs.quiet();
        for (Path file : paths.stream()
                .flatMap(path -> testsAt(path).stream())
                .distinct()
                .toList()) {
            run(file);
        }
        long passed = results.stream().filter(TestResult::passed).count();
        long errors =
                results.stream().filter(result -> !result.error().isEmpty()).count();
        spec.commandLine()
                .getOut()
                .println(passed + " passed, " + (results.size() - passed - errors) + " failed"
                        + (errors == 0 ? "" : ", " + errors + " could not run"));
        if (junit != null) {
            JUnitReport.write(results, junit);
        }
        return errors > 0 ? 2 : passed < results.size() ? 1 : 0;
    }

    private void run(Path file) throws InterruptedException {
        String name = "the file";
        try {
            TestFile test = TestFile.read(file);
            Settings settings = options.resolveKeys(test.settings());
            try (OfflineRun offline = OfflineRun.start(settings)) {
                test.requireSettingsRead(settings, offline.ownRoutes());
                TestRun run = new TestRun(test, offline);
                for (TestFile.Step step : test.steps()) {
                    name = step.name();
                    long began = System.nanoTime();
                    List<Unmet> misses = run.take(step);
                    report(new TestResult(file, name, Duration.ofNanos(System.nanoTime() - began), misses, ""));
                }
            }
        } catch (CannotRunException e) {
            report(new TestResult(file, name, Duration.ZERO, List.of(), String.valueOf(e.getMessage())));
            String.valueOf(e.getMessage())
                    .lines()
                    .forEach(line -> spec.commandLine().getErr().println("serai: " + Text.line(line)));
        }
    }

    private void report(TestResult result) {
        results.add(result);
        result.lines().forEach(spec.commandLine().getOut()::println);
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
