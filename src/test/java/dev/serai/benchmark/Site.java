package dev.serai.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Resource;
import dev.serai.testing.Audit;
import dev.serai.testing.PlaneProcesses;
import dev.serai.testing.Request;
import dev.serai.testing.TestCluster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** The API server with the {@link Estate} on it, and the graph that Serai publishes there. */
final class Site {
    /** As many as the route gateway-class has. */
    static final int WORKERS = 8;

    private static final String HOME = "serai-system";

    private final TestCluster cluster = TestCluster.fresh().installCrds();
    private int routes;
    private int edits;

    Site() {
        Estate.edge(1).forEach(cluster::apply);
    }

    TestCluster cluster() {
        return cluster;
    }

    String kubeconfig() {
        return cluster.kubeconfig().toString();
    }

    void growTo(int wanted) {
        int first = routes / Estate.TEAM;
        if (wanted > routes) {
            System.err.println("Loading routes " + routes + " to " + wanted);
            inParallel(wanted / Estate.TEAM - first, i -> Estate.team(first + i).forEach(cluster::create));
            routes = wanted;
        }
    }

    static void inParallel(int count, IntConsumer task) {
        ExecutorService workers = Executors.newFixedThreadPool(WORKERS);
        try {
            IntStream.range(0, count)
                    .mapToObj(i -> CompletableFuture.runAsync(() -> task.accept(i), workers))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            workers.shutdownNow();
        }
    }

    /** Renames a rule of one route, and returns the new name. */
    String editRoute() {
        String rule = "edit-" + ++edits;
        Json route = TestCluster.yaml(Estate.route(edits % routes, rule));
        Json metadata = route.get("metadata");
        cluster.patch(
                "HTTPRoute",
                metadata.get("namespace").text(),
                metadata.get("name").text(),
                route.toString());
        return rule;
    }

    /** The writes of the main ConfigMap, which is the last of a graph's to be written. */
    static List<Request> publications(Audit audit) {
        return audit.writes("configmaps").stream()
                .filter(write -> write.name().equals("topology") && write.code() < 300)
                .toList();
    }

    /** One collection takes the server up to a second. Left to chance, it falls to whoever runs next. */
    void collectGarbage() {
        cluster.kubectl("get", "--raw", "/debug/pprof/heap?gc=1");
    }

    double serverCpuSeconds() {
        ProcessHandle server = PlaneProcesses.of(cluster.plane()).apiServer();
        return server.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    /** The server's processor time for one list of all routes from its cache, neither paged nor compressed. */
    double bareListCpuSeconds() {
        collectGarbage();
        double before = serverCpuSeconds();
        String path = "/apis/gateway.networking.k8s.io/v1/httproutes?resourceVersion=0";
        assertThat(cluster.admin().send("GET", path, Json.ABSENT).get("items").items())
                .hasSize(routes);
        return serverCpuSeconds() - before;
    }

    void deleteGraph() {
        cluster.delete("ConfigMap", HOME, "");
    }

    long graphVersion() {
        return Resource.version(configMap("topology").get("metadata"));
    }

    /** The ConfigMaps as each write after that version left them, replayed so that no watch runs during a measure. */
    List<Json> configMapsWrittenSince(long version) {
        String watch = "/api/v1/namespaces/" + HOME + "/configmaps?watch=true&timeoutSeconds=2&resourceVersion=";
        return cluster.kubectl("get", "--raw", watch + version)
                .lines()
                .map(event -> JsonText.parse(event).get("object"))
                .toList();
    }

    private Json configMap(String name) {
        return cluster.get("ConfigMap", HOME, name);
    }

    /** As JSON. */
    static int bytes(Json configMap) {
        return JsonText.bytes(configMap.value()).length;
    }

    int graphBytes() {
        return bytes(configMap("topology"))
                + IntStream.rangeClosed(1, parts())
                        .map(part -> bytes(configMap("topology-" + part)))
                        .sum();
    }

    /** That the full text has every route, and that rule. */
    void requirePublished(String rule) throws IOException {
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        for (int part = 1; part <= parts(); part++) {
            Json data = configMap("topology-" + part).get("binaryData", "topology.dot.gz");
            gzipped.write(Base64.getDecoder().decode(data.text()));
        }
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(gzipped.toByteArray()))) {
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            assertThat(text.lines()
                            .filter(line -> line.contains("Listener -> HTTPRoute"))
                            .count())
                    .isEqualTo(routes);
            assertThat(text.contains("#" + rule + "\""))
                    .as("the graph has " + rule)
                    .isTrue();
        }
    }

    private int parts() {
        return Integer.parseInt(configMap("topology")
                .get("metadata", "annotations", "serai.dev/topology-parts")
                .text("0"));
    }
}
