package dev.serai.console;

import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.resource.Redaction;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import dev.serai.traffic.Exposure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A page of the rows of {@code serai exposure -o json}, without their policies.
 *
 * @param all how many rows there are without the filters
 * @param states for each protection, how many rows of the namespace and the search have each state
 * @param leftOut the first of the sentences about routes that have no row, and {@code totalLeftOut} their number
 */
record ExposureJson(
        int all,
        Page page,
        @Nullable Object rows,
        Map<String, Map<String, Long>> states,
        List<String> leftOut,
        int totalLeftOut) {
    private static final int MOST_ROWS = 100;
    private static final int MOST_LEFT_OUT = 5;

    static ExposureJson of(ConsoleSources sources, Parameters asked) {
        List<Protection> without = Stream.of(asked.text("without").split(","))
                .filter(name -> !name.isEmpty())
                .map(ExposureJson::protection)
                .toList();
        Search search = Search.of(sources, asked);
        Model model = sources.requireTopology().model();
        List<Exposure> all = model.memo(ExposureJson.class, () -> Exposure.allIn(model, ""));
        List<Exposure> found =
                all.parallelStream().filter(row -> fits(row, search)).toList();
        List<Exposure> lacking = found.stream()
                .filter(row -> without.stream().allMatch(row::lacks))
                .toList();
        Page page = Page.of(asked.count("from", 0), MOST_ROWS, lacking.size());
        List<String> leftOut = Exposure.leftOut(model, search.namespace());
        return new ExposureJson(
                all.size(),
                page,
                Redaction.of(
                        page.cut(lacking).stream().map(row -> row(row, model)).toList()),
                states(found),
                leftOut.stream().limit(MOST_LEFT_OUT).toList(),
                leftOut.size());
    }

    private static Protection protection(String name) {
        return Stream.of(Protection.values())
                .filter(each -> each.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        400,
                        Text.quote(name) + " is no protection; give some of " + List.of(Protection.values()) + "."));
    }

    private static boolean fits(Exposure row, Search search) {
        Ref route = row.rule().route();
        return search.matches(route) || !search.words().isEmpty() && search.matches(route, text(row));
    }

    private static String text(Exposure row) {
        return Stream.of(
                        List.of(row.listener().qualifiedName()),
                        row.hostnames(),
                        row.rule().shownMatches(),
                        row.rule().backends())
                .flatMap(List::stream)
                .map(part -> Redaction.text(String.valueOf(part)))
                .collect(Collectors.joining(" "));
    }

    private static Map<String, Object> row(Exposure row, Model model) {
        Map<String, Object> json = row.toJson();
        json.remove("policies");
        row.example(model).ifPresent(witness -> json.put("request", RequestJson.question(witness)));
        return json;
    }

    private static Map<String, Map<String, Long>> states(List<Exposure> rows) {
        Map<String, Map<String, Long>> states = new LinkedHashMap<>();
        for (Protection protection : Protection.values()) {
            states.put(
                    protection.toString(),
                    rows.stream()
                            .map(row ->
                                    row.protections().get(protection).state().toString())
                            .collect(Collectors.groupingBy(state -> state, Collectors.counting())));
        }
        return states;
    }
}
