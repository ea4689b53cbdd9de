package dev.serai.cli;

import dev.serai.cli.routetest.JUnitReport;
import dev.serai.cli.routetest.ResultText;
import dev.serai.resource.Text;
import dev.serai.routetest.TestResult;
import dev.serai.routetest.TestSuite;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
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
        TestSuite.run(paths, options::resolveKeys, this::report);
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

    private void report(TestResult result) {
        results.add(result);
        ResultText.lines(result).forEach(spec.commandLine().getOut()::println);
        result.error().lines().forEach(line -> spec.commandLine().getErr().println("serai: " + Text.line(line)));
    }
}
