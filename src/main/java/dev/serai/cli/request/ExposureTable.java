package dev.serai.cli.request;

import dev.serai.model.Backend;
import dev.serai.model.Protection;
import dev.serai.model.Rule;
import dev.serai.resource.Text;
import dev.serai.traffic.Exposure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of {@code exposure}, for a terminal or a spreadsheet. */
public final class ExposureTable {
    /** A longer cell pushes its own row out of line, and no other. */
    private static final int WIDEST = 60;

    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;]");

    private ExposureTable() {}

    public static List<String> text(List<Exposure> rows) {
        List<List<String>> cells = cells(
                rows, row -> row.listener().qualifiedName(), row -> row.rule().toString());
        cells.set(
                0,
                cells.get(0).stream()
                        .map(title ->
                                title.replaceAll("(?<=[a-z])(?=[A-Z])", "-").toUpperCase(Locale.ROOT))
                        .toList());
        int[] widths = new int[cells.get(0).size()];
        cells.forEach(row -> Arrays.setAll(
                widths, i -> Math.max(widths[i], Math.min(WIDEST, row.get(i).length()))));
        return cells.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(i -> row.get(i)
                                + " ".repeat(Math.max(0, widths[i] - row.get(i).length())))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }

    public static List<String> csv(List<Exposure> rows) {
        return cells(rows, row -> row.listener().locator(), row -> row.rule().locator()).stream()
                .map(row -> row.stream().map(ExposureTable::field).collect(Collectors.joining(",")))
                .toList();
    }

    // A spreadsheet shows a cell that starts with an apostrophe as text. Some split at semicolons, outside quotes.
    private static String field(String cell) {
        String text = FORMULA.matcher(cell).lookingAt() ? "'" + cell : cell;
        return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    /** The titles first. No cell has a line break or another control character. */
    private static List<List<String>> cells(
            List<Exposure> rows, Function<Exposure, String> listener, Function<Exposure, String> rule) {
        List<List<String>> cells = new ArrayList<>();
        List<String> titles = new ArrayList<>(List.of("listener", "rule", "hostnames", "matches", "backends"));
        Stream.of(Protection.values()).forEach(protection -> titles.add(protection.toString()));
        cells.add(titles);
        for (Exposure row : rows) {
            List<String> line = new ArrayList<>(List.of(
                    listener.apply(row),
                    rule.apply(row),
                    String.join(" ", row.hostnames()),
                    String.join(" | ", row.rule().shownMatches()),
                    backends(row.rule())));
            Stream.of(Protection.values())
                    .forEach(protection ->
                            line.add(row.protections().get(protection).state().toString()));
            line.replaceAll(Text::line);
            cells.add(line);
        }
        return cells;
    }

    private static String backends(Rule rule) {
        return rule.redirect() != null
                ? "redirect"
                : rule.backends().stream().map(Backend::toString).collect(Collectors.joining(" | "));
    }
}
