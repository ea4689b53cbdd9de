package dev.serai.console;

import dev.serai.fleet.FleetTable;
import dev.serai.fleet.FleetTable.Cell;
import dev.serai.fleet.FleetTable.Column;
import dev.serai.fleet.FleetTable.State;
import dev.serai.fleet.FleetTable.Verdict;
import dev.serai.resource.Redaction;
import dev.serai.resource.Selector;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One page of the members that a filter finds, the worst first.
 *
 * @param on whether Serai has a fleet
 * @param caveats why the table may be less than the truth
 * @param total of the whole fleet
 * @param states how many of the members that the words and the set find are in each
 * @param matching of those, the ones in the state that is asked for
 * @param page from 1; the last, if a later one is asked for
 */
record FleetJson(
        boolean on,
        List<String> caveats,
        List<SetTotals> sets,
        int total,
        Map<String, Long> states,
        int matching,
        int page,
        int pageSize,
        List<Member> members) {
    private static final int PAGE_SIZE = 100;

    /** @param revisions how many members hold each, the newest first */
    record SetTotals(String name, String fault, Map<String, Long> states, long violations, List<Holders> revisions) {}

    record Holders(long revision, boolean latest, long members) {}

    record Member(String name, Map<String, String> labels, Standing standing, Map<String, Standing> sets) {}

    record Standing(
            String state,
            String reason,
            String message,
            boolean dryRun,
            long violations,
            long revision,
            boolean latest) {
        static Standing of(Cell cell) {
            Verdict verdict = cell.verdict();
            return new Standing(
                    verdict.state().toString(),
                    verdict.reason(),
                    Redaction.text(verdict.message()),
                    cell.dryRun(),
                    cell.violations(),
                    cell.revision(),
                    cell.latest());
        }
    }

    static FleetJson of(ConsoleSources sources, Parameters asked) {
        FleetSurvey survey = FleetSurvey.of(sources);
        FleetTable table = survey.table();
        String state = asked.text("state");
        List<String> words = List.of(asked.text("member").strip().split("\\s+", -1));
        List<Predicate<FleetTable.Row>> filters =
                words.stream().map(FleetJson::filter).toList();
        List<FleetTable.Row> found = table.members().stream()
                .flatMap(row -> narrowed(row, asked.text("set")))
                .filter(row -> filters.stream().allMatch(filter -> filter.test(row)))
                .sorted(Comparator.comparing(row -> row.verdict().state()))
                .toList();
        List<FleetTable.Row> matching = found.stream()
                .filter(row ->
                        state.isEmpty() || row.verdict().state().toString().equals(state))
                .toList();
        int page = Math.max(1, Math.min(asked.count("page", 1), (matching.size() + PAGE_SIZE - 1) / PAGE_SIZE));
        return new FleetJson(
                survey.on(),
                survey.caveats(),
                table.sets().stream().map(set -> totals(set, table)).toList(),
                table.members().size(),
                census(found.stream().map(FleetTable.Row::verdict)),
                matching.size(),
                page,
                PAGE_SIZE,
                matching.stream()
                        .skip((page - 1L) * PAGE_SIZE)
                        .limit(PAGE_SIZE)
                        .map(FleetJson::member)
                        .toList());
    }

    /** As if there were no other set. */
    private static Stream<FleetTable.Row> narrowed(FleetTable.Row row, String set) {
        return set.isEmpty()
                ? Stream.of(row)
                : Stream.ofNullable(row.cells().get(set))
                        .map(cell -> new FleetTable.Row(row.name(), row.labels(), cell.verdict(), Map.of(set, cell)));
    }

    /** A word with an equals sign is a label selector, as for kubectl. One that is half typed finds nothing. */
    private static Predicate<FleetTable.Row> filter(String word) {
        if (!word.contains("=")) {
            return row -> searchable(row).contains(word.toLowerCase(Locale.ROOT));
        }
        try {
            Selector selector = Selector.parse(word);
            return row -> selector.matches(row.labels());
        } catch (IllegalArgumentException e) {
            return row -> false;
        }
    }

    private static String searchable(FleetTable.Row row) {
        return Stream.concat(
                        Stream.of(row.verdict()), row.cells().values().stream().map(Cell::verdict))
                .map(verdict -> verdict.reason() + " " + Redaction.text(verdict.message()))
                .distinct()
                .collect(Collectors.joining(" ", row.name() + " " + row.labels() + " ", ""))
                .toLowerCase(Locale.ROOT);
    }

    private static SetTotals totals(Column set, FleetTable table) {
        List<Cell> cells = table.members().stream()
                .map(row -> row.cells().get(set.name()))
                .filter(Objects::nonNull)
                .toList();
        return new SetTotals(
                set.name(),
                Redaction.text(set.fault()),
                census(cells.stream().map(Cell::verdict)),
                cells.stream().mapToLong(Cell::violations).sum(),
                cells.stream()
                        .filter(cell -> cell.revision() > 0)
                        .collect(Collectors.groupingBy(Cell::revision))
                        .values()
                        .stream()
                        .map(alike -> new Holders(
                                alike.get(0).revision(), alike.get(0).latest(), alike.size()))
                        .sorted(Comparator.comparingLong(Holders::revision).reversed())
                        .toList());
    }

    private static Map<String, Long> census(Stream<Verdict> verdicts) {
        return verdicts.map(Verdict::state)
                .sorted()
                .collect(Collectors.groupingBy(State::toString, LinkedHashMap::new, Collectors.counting()));
    }

    private static Member member(FleetTable.Row row) {
        Map<String, Standing> sets = new TreeMap<>();
        row.cells().forEach((set, cell) -> sets.put(set, Standing.of(cell)));
        return new Member(row.name(), new TreeMap<>(row.labels()), Standing.of(new Cell(row.verdict(), false)), sets);
    }
}
