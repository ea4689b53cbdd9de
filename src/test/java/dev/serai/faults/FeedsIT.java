package dev.serai.faults;

import static dev.serai.faults.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.apiserver.Kubeconfig;
import dev.serai.faults.FaultProxy.Protocol;
import dev.serai.operator.EventLoops;
import dev.serai.resource.Change;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import dev.serai.sandbox.ControlPlane.User;
import dev.serai.testing.TestCluster;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a feed asks of the server, and what its cache then holds. */
class FeedsIT {
    private static final int LARGE = 1200;
    private static final String CROWDED = "crowded";
    private static final Predicate<Call> LISTS = call -> call.isAbout("configmaps") && !call.isWatch();
    private static final Predicate<Call> ANY_CACHED = call -> call.uri().endsWith("resourceVersion=0");
    private static final Predicate<Call> STREAMED = call -> call.uri().contains("sendInitialEvents=true");
    private static final Predicate<Call> LATER_PAGES = call -> call.uri().contains("continue=");

    private static final Predicate<Call> SENTINEL = call -> call.uri().contains("timeoutSeconds=30&");

    private static String crowded;

    private final TestCluster cluster = TestCluster.sharedUser();
    private final String namespace = cluster.newNamespace();
    private final Vertx vertx = EventLoops.start();
    private FaultProxy proxy;
    private ApiServer server;

    @AfterEach
    void close() {
        server.close();
        if (proxy != null) {
            proxy.close();
        }
        vertx.close();
    }

    @ParameterizedTest(name = "{0}, {1}")
    @CsvSource({"HTTP2, 0", "HTTP2, 429", "HTTP2, 500", "HTTP2, 403", "HTTP1, 0", "HTTP1, 429"})
    @Execution(CONCURRENT)
    void afterACutOrARefusalItGoesOnWithoutAListAndIsNotBelievedUntilItHasCaughtUp(Protocol protocol, int code) {
        put("leaving", "1");
        connect(protocol);
        Cache busy = follow(namespace, "");
        Cache quiet = follow(namespace, "never");
        put("staying", "1");
        eventually().until(() -> busy.size() == 2);
        int lists = proxy.calls(LISTS).size();

        proxy.inject(code == 0 ? Fault.outage() : Fault.refuse(code, call -> true));
        eventually().until(() -> !isKnown(busy) && !isKnown(quiet));
        cluster.delete("ConfigMap", namespace, "leaving");
        put("staying", "2");
        put("coming", "1");
        CompletableFuture<Map<String, String>> believed = whenBelieved(busy);
        proxy.heal();

        eventually().until(() -> believed.isDone() && isKnown(quiet));
        assertThat(believed.join()).isEqualTo(Map.of("staying", "2", "coming", "1"));
        assertThat(proxy.calls(LISTS)).hasSize(lists);
    }

    @Test
    @Execution(CONCURRENT)
    @ResourceLock(CROWDED)
    void aLargeKindThatHasNotChangedSinceItsListIsNotListedAgainAfterACut() {
        connect(Protocol.HTTP2);
        String large = crowded();
        put("unrelated", "1");
        Cache cache = follow(large, "");
        int lists = proxy.calls(LISTS).size();

        proxy.inject(Fault.outage());
        eventually().until(() -> !isKnown(cache));
        proxy.heal();

        eventually().until(() -> isKnown(cache));
        assertThat(cache.size()).isEqualTo(LARGE);
        assertThat(proxy.calls(LISTS).stream().skip(lists))
                .allMatch(call -> call.uri().matches(".*[?&]limit=1(&.*)?"));
    }

    @Test
    @Execution(CONCURRENT)
    @ResourceLock(CROWDED)
    void butItIsIfTheServerCountsAnObjectMore() {
        connect(Protocol.HTTP2);
        String large = crowded();
        put("unrelated", "1");
        Cache cache = follow(large, "");
        int lists = proxy.calls(LISTS).size();
        String count = "{\"metadata\": {\"resourceVersion\": \"1\", \"remainingItemCount\": " + LARGE + "}}";

        proxy.inject(Fault.outage());
        eventually().until(() -> !isKnown(cache));
        proxy.inject(Fault.answer(count, call -> call.uri().endsWith("?limit=1")));
        proxy.heal(Fault.Effect.DISCONNECT);

        eventually().until(() -> isKnown(cache));
        assertThat(proxy.calls(LISTS).stream().skip(lists))
                .anyMatch(call -> call.uri().endsWith("limit=100"));
    }

    @Test
    @Execution(CONCURRENT)
    void aWatchAtRestIsLeftOpenAndStillConfirmsItsCache() {
        connect(Protocol.HTTP2);
        Cache cache = follow(namespace, "");
        eventually().until(() -> !proxy.calls(Call::isWatch).isEmpty());
        eventually().until(() -> !proxy.calls(SENTINEL).isEmpty());
        List<Call> calls = proxy.calls(call -> true);
        Instant later = Instant.now().plusSeconds(12);

        eventually().until(() -> cache.lastContact().isAfter(later));

        assertThat(proxy.calls(call -> true)).isEqualTo(calls);
        assertThat(proxy.connections()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource
    @Execution(CONCURRENT)
    void aConnectionThatFallsSilentIsNoticedAndReplaced(Protocol protocol) {
        connect(protocol);
        Cache cache = follow(namespace, "");
        put("seen", "1");
        eventually().until(() -> cache.size() == 1);

        proxy.inject(Fault.swallow());
        proxy.heal();
        put("seen", "2");

        eventually().until(() -> !isKnown(cache));
        eventually().until(() -> isKnown(cache));
        assertThat(held(cache)).isEqualTo(Map.of("seen", "2"));
    }

    @Test
    @Execution(CONCURRENT)
    void aProxyThatAnswersPingsButPassesNothingOnIsNoticedForEveryCache() {
        connect(Protocol.HTTP2);
        List<Cache> caches = List.of(follow(namespace, "a"), follow(namespace, "b"), follow(namespace, "c"));
        eventually().until(() -> !proxy.calls(SENTINEL).isEmpty());
        List<CompletableFuture<Boolean>> doubted =
                caches.stream().map(cache -> when(cache, false, () -> true)).toList();

        proxy.inject(Fault.delayWatches(call -> true));

        eventually().atMost(Duration.ofSeconds(90)).until(() -> doubted.stream().allMatch(CompletableFuture::isDone));
        assertThat(proxy.connections()).isEqualTo(1);
    }

    @Test
    @Execution(CONCURRENT)
    void aServerThatIsDownIsDialledOnceForAllCaches() {
        AtomicInteger dials = new AtomicInteger();
        AtomicInteger open = new AtomicInteger();
        AtomicInteger mostOpen = new AtomicInteger();
        NetServer down = vertx.createNetServer()
                .connectHandler(socket -> {
                    mostOpen.accumulateAndGet(open.incrementAndGet(), Math::max);
                    vertx.setTimer(100, timer -> {
                        open.decrementAndGet();
                        dials.incrementAndGet();
                        socket.close();
                    });
                })
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        server = new ApiServer(
                Kubeconfig.load(
                        cluster.kubeconfig(URI.create("https://127.0.0.1:" + down.actualPort()), "token"), null),
                vertx);

        List<Cache> caches = IntStream.range(0, 50)
                .mapToObj(i -> server.follow(new Scope(Kind.CONFIG_MAP, namespace, "map-" + i, Selector.ALL)))
                .toList();

        eventually()
                .until(() -> dials.get() >= 5
                        && caches.stream().allMatch(cache -> cache.state().phase() == Cache.Phase.FAILING));
        assertThat(mostOpen).hasValue(1);
    }

    @Test
    @Execution(CONCURRENT)
    void aGroupThatIsNotServedIsNotAskedAbout() {
        connect(Protocol.HTTP2);

        Cache cache = server.follow(Scope.all(Kind.parse("Thing.absent.example.com")));

        eventually().until(() -> cache.state().phase() == Cache.Phase.ABSENT);
        assertThat(proxy.calls(call -> call.isIn("absent.example.com"))).isEmpty();
    }

    @Test
    @Execution(CONCURRENT)
    void aServerThatEndsEveryWatchAtOnceIsNotTakenForAHealthyOne() {
        connect(Protocol.HTTP2);
        proxy.inject(Fault.answer("", Call::isWatch));
        Cache cache = server.follow(new Scope(Kind.CONFIG_MAP, namespace, "", Selector.ALL));

        eventually().until(() -> cache.state().detail().contains("ended the watch early"));
    }

    @Test
    @Execution(CONCURRENT)
    void moreCachesThanOneConnectionHasStreamsAreAllFed() {
        server = new ApiServer(Kubeconfig.load(cluster.kubeconfig(), null), vertx);
        List<Cache> caches = IntStream.range(0, 300)
                .mapToObj(i -> server.follow(new Scope(Kind.CONFIG_MAP, namespace, "map-" + i, Selector.ALL)))
                .toList();
        eventually().until(() -> caches.stream().allMatch(FeedsIT::isKnown));

        IntStream.range(0, caches.size()).forEach(i -> put("map-" + i, "1"));

        eventually().until(() -> caches.stream().allMatch(cache -> cache.size() == 1));
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().startsWith("feed"))
                .hasSizeBetween(1, 2);
    }

    @Test
    @Execution(CONCURRENT)
    @ResourceLock(CROWDED)
    void aLargeKindComesGzippedFromTheServersCache() {
        connect(Protocol.HTTP2);
        proxy.inject(Fault.refuse(422, STREAMED));

        Cache cache = follow(crowded(), "");

        assertThat(held(cache)).hasSize(LARGE).containsEntry("map-1199", "é".repeat(100));
        assertThat(proxy.gzipped()).isPositive();
        assertThat(proxy.calls(ANY_CACHED)).hasSize(1);
        assertThat(proxy.calls(LATER_PAGES)).isEmpty();
    }

    @Test
    @Execution(CONCURRENT)
    @ResourceLock(CROWDED)
    void aLargeKindIsWholeAfterA410() {
        connect(Protocol.HTTP2);
        Cache cache = follow(crowded(), "");
        eventually()
                .until(() -> !proxy.calls(call -> call.isWatch() && !STREAMED.test(call))
                        .isEmpty());
        int calls = proxy.calls(call -> true).size();
        Resource before = cache.find(Query.ALL).get(LARGE - 1);

        eventually().until(() -> {
            proxy.expireWatches();
            return proxy.calls(call -> true).size() > calls;
        });

        eventually()
                .until(() -> proxy.calls(call -> true).stream()
                        .skip(calls)
                        .anyMatch(call -> call.isWatch() && !STREAMED.test(call)));
        eventually().until(() -> isKnown(cache));
        assertThat(cache.find(Query.ALL)).hasSize(LARGE).last().isSameAs(before);
    }

    @ParameterizedTest(name = "it lacks {0}")
    @CsvSource({"an edit, map-999", "an edit on the first page, map-0", "an object, newcomer"})
    @Execution(CONCURRENT)
    @ResourceLock(CROWDED)
    void aStaleAnswerOfTheServersCacheIsNeverBelieved(String lacking, String name) {
        connect(Protocol.HTTP2);
        String large = crowded();
        String stale = cluster.get("ConfigMap", large, "").toString();
        String value = lacking + System.nanoTime();
        put(large, name, value);
        try {
            proxy.inject(Fault.refuse(422, STREAMED));
            proxy.inject(Fault.answer(stale, ANY_CACHED));
            proxy.inject(Fault.refuse(503, call -> call.isWatch() && !STREAMED.test(call)));
            Cache cache = server.follow(new Scope(Kind.CONFIG_MAP, large, "", Selector.ALL));
            CompletableFuture<Map<String, String>> believed = whenBelieved(cache);
            eventually().until(() -> cache.state().code() == 503);
            proxy.heal();

            eventually().until(believed::isDone);
            assertThat(believed.join()).containsEntry(name, value);
            assertThat(proxy.calls(ANY_CACHED)).hasSize(1);
        } finally {
            if (name.equals("newcomer")) {
                cluster.delete("ConfigMap", large, name);
            }
        }
    }

    /** On a cluster of its own, where no other test changes a CRD. */
    @Test
    @Execution(CONCURRENT)
    void aListFromAServersCacheThatHasNotMovedSinceWaitsForNoWatch() {
        try (TestCluster quiet = TestCluster.fresh()) {
            quiet.installConstraintCrd("First");
            quiet.installConstraintCrd("Second");
            quiet.newNamespace();
            connect(quiet, Protocol.HTTP2);
            proxy.inject(Fault.refuse(503, Call::isWatch));

            Cache crds = server.follow(Scope.all(Kind.CRD));

            assertThat(when(crds, true, crds::size))
                    .succeedsWithin(Duration.ofMinutes(1))
                    .isEqualTo(2);
        }
    }

    @Test
    @Execution(CONCURRENT)
    @ResourceLock(CROWDED)
    void aStreamedListThatIsCutShortIsNotBelieved() {
        connect(Protocol.HTTP2);
        String half = cluster.get("ConfigMap", crowded(), "").get("items").items().stream()
                .limit(LARGE / 2)
                .map(item -> JsonText.write(Map.of("type", "ADDED", "object", item.value())) + "\n")
                .collect(Collectors.joining());
        proxy.inject(Fault.answer(half, STREAMED));

        Cache cache = server.follow(new Scope(Kind.CONFIG_MAP, crowded(), "", Selector.ALL));
        CompletableFuture<Map<String, String>> believed = whenBelieved(cache);

        eventually().until(believed::isDone);
        assertThat(believed.join()).hasSize(LARGE);
        assertThat(proxy.calls(STREAMED)).hasSize(1);
    }

    /** With an etcd as old as the sandbox's, a server can stream only the kinds that it does not cache itself. */
    @Test
    @Execution(CONCURRENT)
    @ResourceLock(CROWDED)
    void aServerThatStreamsListsIsAskedToAndOneThatFailsToIsListed(@TempDir Path folder) throws IOException {
        String large = crowded();
        IntStream.range(0, 101)
                .forEach(i -> cluster.apply(
                        "{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: s%d, labels: {a: b}}}"
                                .formatted(namespace, i)));
        Map<String, Object> flags = Map.of("--feature-gates", "WatchList=true", "--watch-cache-sizes", "configmaps#0");
        try (SecondPlane second = SecondPlane.withFlags(cluster.plane(), folder, flags)) {
            eventually().until(second.admin::ready);
            server = new ApiServer(
                    Kubeconfig.load(
                            cluster.kubeconfig(second.server, cluster.plane().token(User.SERAI)), null),
                    vertx);

            Cache streamed = follow(large, "");
            assertThat(held(streamed)).hasSize(LARGE);
            String value = "later" + System.nanoTime();
            put(large, "map-7", value);
            eventually().until(() -> held(streamed).get("map-7").equals(value));
            assertThat(Files.readAllLines(second.auditLog()))
                    .filteredOn(line -> line.contains(large + "/configmaps?"))
                    .anyMatch(line -> line.contains("sendInitialEvents=true"))
                    .filteredOn(line -> line.contains("\"verb\":\"list\""))
                    .hasSize(1);

            Cache listed = server.follow(new Scope(Kind.parse("Secret"), namespace, "", Selector.parse("a=b")));
            eventually().until(() -> isKnown(listed));
            assertThat(listed.size()).isEqualTo(101);
        }
    }

    private void connect(Protocol protocol) {
        connect(cluster, protocol);
    }

    private void connect(TestCluster to, Protocol protocol) {
        proxy = new FaultProxy(to.plane(), protocol);
        server = new ApiServer(
                Kubeconfig.load(to.kubeconfig(proxy.address(), to.plane().token(User.SERAI)), null), vertx);
    }

    private Cache follow(String home, String name) {
        Cache cache = server.follow(new Scope(Kind.CONFIG_MAP, home, name, Selector.ALL));
        eventually().until(() -> isKnown(cache));
        return cache;
    }

    /** What the cache holds at the moment when it can next be read. */
    private static CompletableFuture<Map<String, String>> whenBelieved(Cache cache) {
        return when(cache, true, () -> held(cache));
    }

    private static <T> CompletableFuture<T> when(Cache cache, boolean known, Supplier<T> look) {
        CompletableFuture<T> seen = new CompletableFuture<>();
        Cache.Listener listener = new Cache.Listener() {
            @Override
            public void changed(Cache same, Change change) {}

            @Override
            public void stateChanged(Cache same) {
                if (isKnown(cache) == known) {
                    seen.complete(look.get());
                }
            }
        };
        cache.addListener(listener);
        listener.stateChanged(cache);
        return seen;
    }

    private static boolean isKnown(Cache cache) {
        return cache.state().phase().known();
    }

    private static Map<String, String> held(Cache cache) {
        return cache.find(Query.ALL).stream()
                .collect(Collectors.toMap(
                        object -> object.ref().name(),
                        object -> object.json().get("data", "value").text()));
    }

    /** A namespace with {@link #LARGE} ConfigMaps. */
    private String crowded() {
        synchronized (FeedsIT.class) {
            if (crowded == null) {
                String home = cluster.newNamespace();
                IntStream.range(0, LARGE).forEach(i -> put(home, "map-" + i, "é".repeat(100)));
                crowded = home;
            }
            return crowded;
        }
    }

    private void put(String name, String value) {
        put(namespace, name, value);
    }

    private void put(String home, String name, String value) {
        cluster.apply("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: %s}, data: {value: '%s'}}"
                .formatted(home, name, value));
    }
}
