package dev.serai.cli.routetest;

import dev.serai.resource.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * What came of one step, or of a file that could not be run.
 *
 * @param error empty unless it could not be run
 */
public record TestResult(Path file, String step, Duration took, List<Unmet> misses, String error) {
    public boolean passed() {
        return misses.isEmpty() && error.isEmpty();
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(Text.line((passed() ? "ok     " : error.isEmpty() ? "FAIL   " : "ERROR  ") + file + ": " + step));
        details().forEach(line -> lines.add("       " + line));
        return lines;
    }

    List<String> details() {
        return misses.stream().flatMap(miss -> miss.lines().stream()).toList();
    }
}
