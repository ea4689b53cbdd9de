package dev.serai.benchmark;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Runs the parts that its argument names, and prints their figures against the targets. See docs/performance.md. */
public final class Benchmark {
    private interface Measurement {
        void take(Bench bench) throws Exception;
    }

    /** In the order of the routes that they need, since loading those is slow and the one cluster only grows. */
    enum Part {
        SHOP(Offline::shop),
        CHECK(Offline::check),
        REPOSITORY(Repositories::measure),
        POLICIES(Offline::policies),
        NAMESAKES(Namesakes::measure),
        REQUESTS(Requests::measure),
        PEER(Peer::measure),
        SHAPES(Shapes::measure),
        COMPARE(Migration::measure),
        CONSOLE(Views::measure),
        START(Scale::empty),
        REST(Rest::measure),
        WEBHOOK(Webhook::measure),
        BACKLOG(Classes::backlog),
        STATUS(StatusChurn::measure),
        SMALL(bench -> Scale.measure(bench, Estate.SMALL)),
        MEDIUM(bench -> Scale.measure(bench, Estate.MEDIUM)),
        GUARD(bench -> Guard.measure(bench, Estate.MEDIUM)),
        LATENCY(Classes::latency),
        CHURN(Churn::measure),
        LARGE(bench -> Scale.measure(bench, Estate.LARGE)),
        GUARD_LARGE(bench -> Guard.measure(bench, Estate.LARGE)),
        FLEET(Fleet::measure);

        private final Measurement measurement;

        Part(Measurement measurement) {
            this.measurement = measurement;
        }

        void run(Bench bench) throws Exception {
            System.err.println("Measuring " + this);
            measurement.take(bench);
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private Benchmark() {}

    public static void main(String[] arguments) throws Exception {
        List<String> named = List.of(arguments[0].split(","));
        List<Part> parts = Arrays.stream(Part.values())
                .filter(part -> named.equals(List.of("all")) || named.contains(part.toString()))
                .toList();
        if (parts.size() < named.size()) {
            System.err.println("-Dparts must be all, or some of " + List.of(Part.values()) + ".");
            System.exit(2);
        }
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
        try (Bench bench = new Bench()) {
            try {
                for (Part part : parts) {
                    part.run(bench);
                }
            } finally {
                bench.figures().print(System.out);
                Targets.print(bench.figures(), System.out);
            }
        }
    }
}
