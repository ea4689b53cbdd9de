package dev.serai.cli.routetest;

import dev.serai.camel.trace.PassRecord;
import dev.serai.cli.trace.PassText;
import dev.serai.console.PassJson;
import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import dev.serai.routetest.TestResult;
import dev.serai.routetest.Unmet;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A result as a terminal shows it. */
public final class ResultText {
    private ResultText() {}

    public static List<String> lines(TestResult result) {
        List<String> lines = new ArrayList<>();
        lines.add(Text.line((result.passed() ? "ok     " : result.error().isEmpty() ? "FAIL   " : "ERROR  ")
                + result.file() + ": " + result.step()));
        details(result).forEach(line -> lines.add("       " + line));
        return lines;
    }

    static List<String> details(TestResult result) {
        return result.misses().stream()
                .flatMap(ResultText::lines)
                .map(Text::line)
                .toList();
    }

    private static Stream<String> lines(Unmet miss) {
        List<String> lines = new ArrayList<>(List.of(miss.source().toString(), "  expected  " + miss.expected()));
        for (int i = 0; i < miss.got().size(); i++) {
            lines.add((i == 0 ? "  got       " : "            ") + miss.got().get(i));
        }
        for (PassRecord pass : miss.passes()) {
            PassText.of(JsonText.reparsed(PassJson.of(pass)), ZoneId.systemDefault(), false)
                    .forEach(line -> lines.add("  " + line));
        }
        return lines.stream();
    }
}
