package dev.serai.routetest;

import java.nio.file.Path;
import java.time.Duration;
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
}
