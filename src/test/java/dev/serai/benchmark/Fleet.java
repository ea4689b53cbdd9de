package dev.serai.benchmark;

import dev.serai.fleet.LightFleet;
import dev.serai.fleet.TestHub;
import dev.serai.fleet.TestMember;
import dev.serai.resource.Json;
import dev.serai.sandbox.AdminClient;
import dev.serai.sandbox.FreePort;
import dev.serai.testing.Audit;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A hub with two real members, and the rest light ones in a process of their own. Each holds 10 templates and 50 constraints. */
final class Fleet {
    static final String RSS = "Fleet: peak RSS, MiB";
    /** Each scrape of the metrics starts one more of Vert.x's 20 workers, whatever the size of the fleet. */
    static final String THREADS = "Fleet: threads, but those that serve scrapes";

    static final String SYNC = "Fleet: start to all members listed, s";
    static final String EDIT = "Fleet: one edit on all members, s";
    static final String SILENT_EDIT = "Fleet: the same with a tenth silent, s";
    static final String RESTART_WRITES = "Fleet: writes to members after a restart";
    static final String REST_CPU = "Fleet: at rest with audits, % of a core";
    static final String REST_WRITES = "Fleet: writes at rest";

    static final int FEW = 3;

    private static final int SETS = 10;
    private static final int REAL = 2;
    private static final int RESTS = 5;

    private final Bench bench;
    private final TestHub hub = new TestHub();
    private final List<TestMember> real = TestMember.two();
    private final URI light = URI.create("https://127.0.0.1:" + FreePort.next());
    private final AdminClient control =
            new AdminClient(light, real.get(0).cluster.plane().certificate(), "none");
    private int members = REAL;
    private int edits;

    private Fleet(Bench bench) {
        this.bench = bench;
    }

    static String of(int members) {
        return members + " members";
    }

    static void measure(Bench bench) throws Exception {
        Fleet fleet = new Fleet(bench);
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-Xms2g",
                "-Xmx2g",
                "-cp",
                System.getProperty("java.class.path"),
                LightFleet.class.getName(),
                fleet.real.get(0).cluster.plane().certificate().toString(),
                Integer.toString(fleet.light.getPort()));
        try (Program standIn = new Program(command, bench.file("light-fleet.log"))) {
            standIn.awaitReady();
            fleet.run();
        }
    }

    private void run() throws Exception {
        for (int i = 0; i < REAL; i++) {
            hub.enrol("real-" + i, real.get(i).kubeconfig(), "");
        }
        IntStream.range(0, SETS).forEach(set -> put(set, "first"));
        growTo(FEW);
        try (Program serai = start()) {
            serai.until(this::isEnforced);
            note(THREADS, serai.threadsBut("vert.x-worker"));
            note(RSS, serai.peakMebibytes());
        }
        for (int size : List.of(100, 1000)) {
            // The first sync would be 60,000 creates, so the further members begin as copies of the first light one.
            ask("fill/" + size);
            growTo(size);
            restarted();
        }
    }

    private void growTo(int size) {
        int first = members;
        Site.inParallel(
                size - first,
                i -> hub.enrol(
                        "light-" + (first + i),
                        real.get(0).kubeconfig(light.resolve("/" + (first + i)), "a-token"),
                        ""));
        members = size;
    }

    /** The sets' status changes with the number of members, so only the writes to members count here. */
    private void restarted() throws Exception {
        LongSupplier writes = writes();
        try (Program serai = start()) {
            note("Fleet: start to ready, s", serai.awaitReady());
            int port = (int) Program.number("metrics on http://[\\d.]+:(\\d+)", serai.log());
            serai.until(() -> hasPassedOverAll(port));
            note(SYNC, serai.age());
            note(RESTART_WRITES, writes.getAsLong());
            serai.until(this::isEnforced);
            if (members == 100) {
                ask("audit");
            }
            if (members == 1000) {
                rest(serai);
            }
            note(THREADS, serai.threadsBut("vert.x-worker"));
            edit(serai, EDIT, members - REAL);
            if (members == 1000) {
                ask("silence");
                edit(serai, SILENT_EDIT, members - REAL - members / 10);
            }
            note(RSS, serai.peakMebibytes());
        }
    }

    private void rest(Program serai) throws InterruptedException {
        LongSupplier writes = writes();
        Audit onHub = hub.cluster.audit();
        for (int round = 0; round < RESTS; round++) {
            double cpu = serai.cpuSeconds();
            double age = serai.age();
            Thread.sleep(30_000);
            note(REST_CPU, 100 * (serai.cpuSeconds() - cpu) / (serai.age() - age));
        }
        note(
                REST_WRITES,
                writes.getAsLong() + onHub.writes("constraintsets/status").size());
    }

    private void edit(Program serai, String measure, int answering) throws InterruptedException {
        for (int i = 0; i < 2; i++) {
            String label = "edit" + ++edits;
            double began = serai.age();
            put(0, label);
            serai.until(() -> {
                Thread.sleep(90);
                return ask("holding/k8srule0/rule-0-0/" + label) == answering
                        && real.stream()
                                .allMatch(member -> member.cluster
                                        .get("K8sRule0.constraints.gatekeeper.sh", "", "rule-0-0")
                                        .toString()
                                        .contains(label));
            });
            note(measure, serai.age() - began);
            serai.until(() -> {
                Thread.sleep(200);
                Json set = hub.cluster.get("ConstraintSet", hub.namespace, "set-0");
                return set.get("status", "observedGeneration").equals(set.get("metadata", "generation"))
                        && set.get("status", "enforced").integer(0) == answering + REAL;
            });
        }
    }

    private void put(int set, String label) {
        String kind = "K8sRule" + set;
        Stream<String> constraints = IntStream.range(0, 5)
                .mapToObj(i -> TestHub.constraint("rule-" + set + "-" + i, i == 0 ? label : "owner")
                        .replace("K8sNeedsLabel", kind)
                        .replace("spec: {", "spec: {match: {kinds: [{apiGroups: [''], kinds: [Namespace]}]}, "));
        String template = TestHub.template(kind, "package rule " + "and so on ".repeat(150));
        hub.set(
                "set-" + set,
                "clusterSelector: {}",
                Stream.concat(Stream.of(template), constraints).toArray(String[]::new));
    }

    private boolean isEnforced() throws InterruptedException {
        Thread.sleep(500);
        return IntStream.range(0, SETS)
                .allMatch(set -> hub.status("set-" + set).get("enforced").integer(0) == members);
    }

    private boolean hasPassedOverAll(int adminPort) throws IOException, InterruptedException {
        Thread.sleep(250);
        try (InputStream in = URI.create("http://127.0.0.1:" + adminPort + "/observe/metrics")
                .toURL()
                .openStream()) {
            Matcher done = Pattern.compile("serai_passes_total\\{outcome=\"done\",route=\"fleet-sync\"} (\\S+)")
                    .matcher(new String(in.readAllBytes(), StandardCharsets.UTF_8));
            return done.find() && Double.parseDouble(done.group(1)) >= members;
        }
    }

    /** To any member, from now on. */
    private LongSupplier writes() {
        long before = ask("writes");

        List<Audit> onMembers =
                real.stream().map(member -> member.cluster.audit()).toList();
        return () -> ask("writes")
                - before
                + onMembers.stream().mapToLong(audit -> audit.writes().size()).sum();
    }

    private long ask(String command) {
        return control.send("GET", "/control/" + command, Json.ABSENT).integer(0);
    }

    private Program start() throws IOException {
        return bench.serai(
                "run",
                "--kubeconfig=" + hub.cluster.kubeconfig(),
                "--operator-namespace=" + hub.namespace,
                "--fleet=secrets",
                "--jobs=fleet-sync",
                "--webhook-port=0",
                "--admin-port=0",
                "--console-port=0");
    }

    private void note(String measure, double sample) {
        System.err.println(measure + ", " + of(members) + ": " + Figures.text(sample));
        bench.figures().add(measure, of(members), sample);
    }
}
