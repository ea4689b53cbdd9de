package dev.serai.benchmark;

import static dev.serai.benchmark.Estate.at;
import static dev.serai.benchmark.Figures.SDK;
import static dev.serai.benchmark.Figures.SERAI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.testing.Audit;
import dev.serai.testing.WebhookClient;
import java.io.IOException;
import java.time.Instant;

/** Start, memory and the graph, at one size of cluster. */
final class Scale {
    static final String READY = "launch to ready, s";
    static final String GRAPH = "launch to graph published, s";
    static final String EDIT = "route edit to graph published, s";
    static final String SERVER_CPU = "API server's CPU for a start, s";
    static final String BARE_LIST = "bare list";
    static final String RSS = "peak RSS, MiB";
    static final String HEAP = "live heap, MiB";
    static final String FIRST_REVIEW = "First review after ready, with its handshake, ms";
    private static final int ROUNDS = 3;
    private static final int STARTS = 9;
    private static final int EDITS = 2;

    private Scale() {}

    static void empty(Bench bench) throws Exception {
        WebhookClient client = warmClient(bench);
        for (int round = 0; round < STARTS; round++) {
            bench.site().collectGarbage();
            try (Program serai = bench.operator(SERAI)) {
                bench.figures().add(at(0, READY), SERAI, serai.awaitReady());
                Instant asked = Instant.now();
                review(client);
                bench.figures().add(FIRST_REVIEW, SERAI, 1000 * Program.seconds(asked, Instant.now()));
                memory(bench, 0, SERAI, serai);
            }
            sdk(bench, 0);
        }
    }

    // The first review is to show how warm Serai is, and not this JVM.
    private static WebhookClient warmClient(Bench bench) throws IOException {
        try (Program serai = bench.operator(SERAI)) {
            serai.awaitReady();
            WebhookClient client = Webhook.client(bench);
            for (int i = 0; i < 300; i++) {
                review(client);
            }
            return client;
        }
    }

    private static void review(WebhookClient client) {
        assertThat(client.post(Webhook.PATH, Webhook.REVIEW).patch().items()).isNotEmpty();
    }

    static void measure(Bench bench, int routes) throws Exception {
        Site site = bench.site();
        site.growTo(routes);
        for (int round = 0; round < (routes == Estate.MEDIUM ? STARTS : ROUNDS); round++) {
            site.deleteGraph();
            bench.figures().add(at(routes, SERVER_CPU), BARE_LIST, site.bareListCpuSeconds());
            site.collectGarbage();
            Audit audit = site.cluster().audit();
            double serverCpu = site.serverCpuSeconds();
            try (Program serai = bench.operator(SERAI)) {
                bench.figures().add(at(routes, READY), SERAI, serai.awaitReady());
                bench.figures().add(at(routes, SERVER_CPU), SERAI, site.serverCpuSeconds() - serverCpu);
                bench.figures()
                        .add(at(routes, GRAPH), SERAI, Program.seconds(serai.launched(), published(serai, audit)));
                for (int edit = 0; edit < EDITS; edit++) {
                    bench.figures().add(at(routes, EDIT), SERAI, edit(site, serai));
                }
                memory(bench, routes, SERAI, serai);
            }
            sdk(bench, routes);
        }
    }

    private static double edit(Site site, Program serai) throws Exception {
        Churn.awaitQuiet(site, serai);
        Audit audit = site.cluster().audit();
        String rule = site.editRoute();
        Instant edited = Instant.now();
        Instant published = published(serai, audit);
        site.requirePublished(rule);
        return Program.seconds(edited, published);
    }

    private static Instant published(Program serai, Audit audit) {
        serai.until(() -> !Site.publications(audit).isEmpty());
        return Site.publications(audit).get(0).answered();
    }

    private static void sdk(Bench bench, int routes) throws IOException {
        bench.site().collectGarbage();
        try (Program sdk = bench.operator(SDK)) {
            bench.figures().add(at(routes, READY), SDK, sdk.awaitReady());
            assertThat(sdk.log()).contains("Cached " + routes + " routes");
            memory(bench, routes, SDK, sdk);
        }
    }

    private static void memory(Bench bench, int routes, String who, Program program) throws IOException {
        program.awaitRest();
        bench.figures().add(at(routes, RSS), who, program.peakMebibytes());
        bench.figures().add(at(routes, HEAP), who, program.heapMebibytes());
    }
}
