package dev.serai.benchmark;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Every sample taken, by what was measured and of whom. */
final class Figures {
    static final String SERAI = "Serai";

    static final String BASELINE = "baseline";
    static final String SDK = "SDK";
    static final String FLOOR = "floor";

    private final Map<String, Map<String, List<Double>>> samples = new LinkedHashMap<>();

    void add(String measure, String who, double sample) {
        samples.computeIfAbsent(measure, unused -> new LinkedHashMap<>())
                .computeIfAbsent(who, unused -> new ArrayList<>())
                .add(sample);
    }

    /** NaN if it was not measured, and so is all that is worked out from it. */
    double median(String measure, String who) {
        return percentile(of(measure, who), 50);
    }

    double worst(String measure, String who) {
        return percentile(of(measure, who), 100);
    }

    /** Of each round's sample to the other's of the same round. */
    List<Double> ratios(String measure, String who, String other) {
        List<Double> its = of(measure, who);
        List<Double> others = of(measure, other);
        return IntStream.range(0, Math.min(its.size(), others.size()))
                .mapToObj(round -> its.get(round) / others.get(round))
                .toList();
    }

    List<Double> of(String measure, String who) {
        return samples.getOrDefault(measure, Map.of()).getOrDefault(who, List.of());
    }

    /** By nearest rank. */
    static double percentile(List<Double> samples, int percent) {
        List<Double> sorted = samples.stream().sorted().toList();
        return sorted.isEmpty() ? Double.NaN : sorted.get((sorted.size() * percent + 99) / 100 - 1);
    }

    void print(PrintStream out) {
        String row = "%-72s %-13s %8s  %s%n";
        out.printf("%n" + row, "Measure", "Of", "Median", "Range (samples)");
        samples.forEach((measure, byWhom) -> byWhom.forEach((who, all) -> out.printf(
                row,
                measure,
                who,
                text(percentile(all, 50)),
                text(Collections.min(all)) + " to " + text(Collections.max(all)) + " (" + all.size() + ")")));
    }

    static String text(double figure) {
        return String.format(Locale.ROOT, figure >= 100 ? "%,.0f" : figure >= 10 ? "%.1f" : "%.2f", figure);
    }
}
