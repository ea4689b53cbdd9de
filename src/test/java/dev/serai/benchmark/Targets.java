package dev.serai.benchmark;

import static dev.serai.benchmark.Estate.LARGE;
import static dev.serai.benchmark.Estate.MEDIUM;
import static dev.serai.benchmark.Estate.SMALL;
import static dev.serai.benchmark.Estate.at;
import static dev.serai.benchmark.Figures.FLOOR;
import static dev.serai.benchmark.Figures.SDK;
import static dev.serai.benchmark.Figures.SERAI;

import java.io.PrintStream;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** What the figures ought to be. A target is left out unless its parts have run. */
record Targets(Figures figures, PrintStream out) {
    private static final String ROW = "%-72s %8s  %-11s %s%n";

    static void print(Figures figures, PrintStream out) {
        out.printf("%n" + ROW, "Target", "Figure", "Bound", "");
        new Targets(figures, out).print();
    }

    private void print() {
        ratioAtMost(Classes.P50, SDK, 0.9);
        ratioAtMost(Classes.P99, SDK, 1);
        ratioAtMost(Classes.P50, FLOOR, 1.5);
        ratioAtMost(Classes.P99, FLOOR, 1.5);
        ratioAtMost(Classes.BACKLOG_TIME, SDK, 1);
        ratioAtMost(Classes.BACKLOG_CPU, SDK, 1);
        worstAtMost(Classes.BACKLOG_WRITES, 1);
        heap();
        worstAtMost(at(MEDIUM, Scale.RSS), 240);
        worstAtMost(at(LARGE, Scale.RSS), 512);
        atMost(at(MEDIUM, Scale.EDIT), 1);
        ratioAtMost(at(MEDIUM, Scale.READY), SDK, 0.5);
        ratioAtMost(at(MEDIUM, Scale.SERVER_CPU), Scale.BARE_LIST, 2);
        atMost(Rest.REQUESTS, 30);
        atMost(Rest.THREADS, 50);
        atMost(Rest.THREADS_WITH_KINDS, 50);
        for (String time : List.of(Scale.READY, Scale.GRAPH, Scale.EDIT, Offline.CHECK_TIME)) {
            double growth = figures.median(at(LARGE, time), SERAI) / figures.median(at(SMALL, time), SERAI);
            atMost(time + ": 50,000 routes / 5,000", growth, 12);
        }
        atMost(Offline.POLICIES, 2);
        atMost(Namesakes.PASSES, 2);
        atMost(
                "Gateways of one name, check: 8,000 / 1,000",
                figures.median(Namesakes.MANY, SERAI) / figures.median(Namesakes.FEW, SERAI),
                8);
        atMost(at(0, Scale.READY), 2);
        ratioAtMost(at(0, Scale.READY), SDK, 1.2);
        byRound(
                Webhook.RATE + ": Serai / echo",
                figures.ratios(Webhook.RATE, SERAI, Webhook.ECHO),
                ">= 0.70",
                ratio -> ratio >= 0.7);
        atMost(Scale.FIRST_REVIEW, 50);
        atMost(Webhook.TRACING, 5);
        atMost(Repositories.COLD, 10);
        ratioAtMost(Repositories.COLD, Repositories.LOOP, 0.5);
        atMost(Offline.SHOP, 2);
        ratioAtMost(Offline.SHOP, Figures.BASELINE, 0.7);
        ratioAtMost(Offline.SHOP_REQUEST, Figures.BASELINE, 0.5);
        atMost(at(MEDIUM, Offline.CHECK_TIME), 10);
        worstAtMost(at(MEDIUM, Offline.CHECK_RSS), 1024);
        atLeast(Churn.GAP, figures.median(Churn.GAP, SERAI), 1);
        atMost(Churn.RATE, 200);
        requests();
        guard();
        fleet();
    }

    private void guard() {
        for (int routes : List.of(MEDIUM, LARGE)) {
            addedAtMost(at(routes, Guard.P50), 5);
            addedAtMost(at(routes, Guard.P99), 25);
        }
        worstAtMost(at(MEDIUM, Guard.REFUSAL), 2);
    }

    private void addedAtMost(String measure, double bound) {
        atMost(measure + ": added", figures.median(measure, SERAI) - figures.median(measure, Guard.OPEN), bound);
    }

    private void requests() {
        ratioAtMost(Peer.CHECK, Peer.CONFTEST, 0.5);
        ratioAtMost(Peer.EXPOSURE, Peer.CONFTEST, 0.5);
        ratioAtMost(Peer.ONE_ROUTE, Peer.CONFTEST, 0.75);
        atMost(
                Shapes.PATTERNS + ": 3,000 / 1,000",
                figures.median(at(3000, Shapes.PATTERNS), SERAI) / figures.median(at(1000, Shapes.PATTERNS), SERAI),
                3);
        atMost(Shapes.ISTIO, 3);
        atMost(Shapes.LISTENERS, 10);
        worstAtMost(Shapes.LISTENERS_RSS, 512);
        atMost(Shapes.EDIT, 10);
        atMost(at(LARGE, Scale.EDIT), 0.5);
        atMost(at(MEDIUM, Requests.ASK), 5);
        atMost(at(MEDIUM, Requests.ASK_ONE_HOST), 5);
        double plain = figures.median(at(MEDIUM, Requests.PLAIN), SERAI);
        BiConsumer<String, Double> timesPlain = (measure, bound) ->
                atMost(measure + ": / plain check", figures.median(at(MEDIUM, measure), SERAI) / plain, bound);
        timesPlain.accept(Requests.ONE_HOST, 1.5);
        timesPlain.accept(Requests.ONE_ROUTE, 2.0);
        timesPlain.accept(Requests.ONE_POLICY, 3.0);
        timesPlain.accept(Requests.EXPOSURE, 1.5);
        atMost(
                Requests.ONE_HOST + ": 50,000 routes / 10,000",
                figures.median(at(LARGE, Requests.ONE_HOST), SERAI)
                        / figures.median(at(MEDIUM, Requests.ONE_HOST), SERAI),
                5);
    }

    private void fleet() {
        String all = Fleet.of(1000);
        atMost(Fleet.RSS, figures.worst(Fleet.RSS, all), 768);
        atMost(Fleet.THREADS, figures.median(Fleet.THREADS, all), figures.median(Fleet.THREADS, Fleet.of(Fleet.FEW)));
        atMost(Fleet.EDIT, figures.median(Fleet.EDIT, all), 10);
        atMost(Fleet.SILENT_EDIT, figures.median(Fleet.SILENT_EDIT, all), 1.2 * figures.median(Fleet.EDIT, all));
        atMost(Fleet.RESTART_WRITES, figures.worst(Fleet.RESTART_WRITES, all), 0);
        atMost(Fleet.REST_WRITES, figures.worst(Fleet.REST_WRITES, all), 0);
        byRound(Fleet.REST_CPU, figures.of(Fleet.REST_CPU, all), "<= 10.0", share -> share <= 10);
        for (String measure : List.of(Fleet.SYNC, Fleet.EDIT, Fleet.RSS)) {
            atMost(
                    measure + ": 1,000 members / 100",
                    figures.median(measure, all) / figures.median(measure, Fleet.of(100)),
                    12);
        }
    }

    // The slope between two sizes leaves out what a program needs however few routes there are.
    private void heap() {
        String measure = "Heap for each route, bytes";
        for (String who : List.of(SERAI, SDK)) {
            double mebibytes = figures.median(at(MEDIUM, Scale.HEAP), who) - figures.median(at(SMALL, Scale.HEAP), who);
            double each = mebibytes * (1 << 20) / (MEDIUM - SMALL);
            row(measure + ": " + who, each, "", "");
            if (!Double.isNaN(each)) {
                figures.add(measure, who, each);
            }
        }
        ratioAtMost(measure, SDK, 0.5);
    }

    private void ratioAtMost(String measure, String other, double bound) {
        byRound(
                measure + ": Serai / " + other,
                figures.ratios(measure, SERAI, other),
                "<= " + Figures.text(bound),
                ratio -> ratio <= bound);
    }

    /** The median, and whether the rounds agree with it. */
    private void byRound(String target, List<Double> rounds, String bound, Predicate<Double> meets) {
        if (!rounds.isEmpty()) {
            double median = Figures.percentile(rounds, 50);
            row(
                    target,
                    median,
                    bound,
                    "%s (%d of %d rounds meet it: %s to %s)"
                            .formatted(
                                    meets.test(median) ? "met" : "MISSED",
                                    rounds.stream().filter(meets).count(),
                                    rounds.size(),
                                    Figures.text(Collections.min(rounds)),
                                    Figures.text(Collections.max(rounds))));
        }
    }

    private void worstAtMost(String measure, double bound) {
        atMost(measure + ": highest", figures.worst(measure, SERAI), bound);
    }

    private void atMost(String measure, double bound) {
        atMost(measure, figures.median(measure, SERAI), bound);
    }

    private void atMost(String target, double figure, double bound) {
        row(target, figure, "<= " + Figures.text(bound), figure <= bound ? "met" : "MISSED");
    }

    private void atLeast(String target, double figure, double bound) {
        row(target, figure, ">= " + Figures.text(bound), figure >= bound ? "met" : "MISSED");
    }

    private void row(String target, double figure, String bound, String verdict) {
        if (!Double.isNaN(figure)) {
            out.printf(ROW, target, Figures.text(figure), bound, verdict);
        }
    }
}
