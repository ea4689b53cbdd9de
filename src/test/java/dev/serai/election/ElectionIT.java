package dev.serai.election;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.apiserver.Kubeconfig;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.testing.TestCluster;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The Lease is real; the candidates' clocks are the test's, and no two of them agree. */
class ElectionIT {
    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();
    private final Vertx vertx = Vertx.vertx();
    private final Cluster api = new ApiServer(Kubeconfig.load(cluster.kubeconfig(), null), vertx);
    private final AtomicLong time = new AtomicLong();
    private final Candidate ada = candidate("ada", Long.MAX_VALUE - 1_000_000_000);
    private final Candidate bob = candidate("bob", -5);

    @AfterEach
    void stop() {
        api.close();
        vertx.close();
    }

    @Test
    void aLeaderThatRenewsKeepsOneTerm() {
        ada.stand();
        long term = ada.term();

        for (int round = 0; round < 5; round++) {
            assertThat(bob.stand()).isEqualTo("ada");
            pass(7_000);
            ada.stand();
        }

        assertThat(ada.term()).isEqualTo(term).isNotEqualTo(Candidate.NO_TERM);
        assertThat(leads(bob)).isFalse();
        assertThat(lease().get("leaseTransitions").integer(-1)).isZero();
    }

    @Test
    void aSilentLeaderStopsAWholeWriteBeforeItsRivalStarts() {
        ada.stand();
        bob.stand();

        pass(7_999);
        assertThat(leads(ada)).isTrue();
        pass(1);
        assertThat(leads(ada)).isFalse();
        pass(6_999);
        assertThat(bob.stand()).isEqualTo("ada");
        pass(1);
        assertThat(bob.stand()).isEqualTo("bob");

        assertThat(ada.stand()).isEqualTo("bob");
        assertThat(leads(ada)).isFalse();
        assertThat(lease().get("leaseTransitions").integer(-1)).isEqualTo(1);
    }

    @Test
    void aWriteEndsBeforeARivalStartsHoweverLongItIsGiven() {
        ada.stand();
        CompletableFuture<byte[]> answer = new CompletableFuture<>();
        assertThat(timeOfWrite(answer)).isEqualTo(Duration.ofSeconds(13));
        for (int renewal = 0; renewal < 4; renewal++) {
            pass(2_000);
            ada.stand();
        }
        answer.complete(new byte[0]);

        // The Lease shrinks again after ten minutes, but not under a write.
        pass(599_000);
        ada.stand();
        assertThat(timeOfWrite(new CompletableFuture<>())).isEqualTo(Duration.ofSeconds(34));
        pass(2_000);
        ada.stand();
        assertThatThrownBy(ada::release).hasMessageContaining("under way");
        bob.stand();
        pass(33_999);
        assertThat(bob.stand()).isEqualTo("ada");
        pass(1);
        assertThat(bob.stand()).isEqualTo("bob");
        assertThat(timeOfWrite(answer)).isNull();
    }

    /** Null if it is not sent. */
    private Duration timeOfWrite(CompletableFuture<byte[]> answer) {
        Duration[] given = {null};
        ada.cover().send(new Ref(Kind.CONFIG_MAP, namespace, "any"), patience -> {
            given[0] = patience;
            return answer;
        });
        return given[0];
    }

    @Test
    void aLapseBeginsANewTermEvenWithNoRival() {
        ada.stand();
        long first = ada.term();

        pass(9_000);
        ada.stand();

        assertThat(ada.term()).isNotIn(first, Candidate.NO_TERM);
    }

    @Test
    void goesByTheHoldersDurationAndNeverByItsTimes() {
        for (String renewed : List.of("1999", "2999")) {
            cluster.apply("""
                    apiVersion: coordination.k8s.io/v1
                    kind: Lease
                    metadata: {namespace: %s, name: serai}
                    spec: {holderIdentity: eve, leaseDurationSeconds: 60, renewTime: "%s-01-01T00:00:00.000000Z"}
                    """.formatted(namespace, renewed));
            assertThat(ada.stand()).isEqualTo("eve");
            pass(59_000);
            assertThat(ada.stand()).isEqualTo("eve");
        }
        pass(1_000);

        assertThat(ada.stand()).isEqualTo("ada");
    }

    @Test
    void aDeletedLeaseIsTheLeadersToRestore() {
        ada.stand();
        bob.stand();

        cluster.delete("Lease", namespace, "serai");
        assertThat(bob.stand()).isEmpty();
        assertThat(ada.stand()).isEqualTo("ada");

        bob.stand();
        cluster.delete("Lease", namespace, "serai");
        bob.stand();
        pass(15_000);
        assertThat(bob.stand()).isEqualTo("bob");
    }

    @Test
    void oneOfManyWinsAFreeLease() {
        List<Candidate> many =
                IntStream.range(0, 6).mapToObj(i -> candidate("c" + i, i)).toList();

        many.stream()
                .map(one -> CompletableFuture.supplyAsync(one::stand, task -> new Thread(task).start())
                        .exceptionally(conflict -> ""))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(many).filteredOn(ElectionIT::leads).hasSize(1);
    }

    @Test
    void aRefusalIsNotAFreeLease() {
        String token = cluster.serviceAccountToken(namespace, "nobody");
        try (Cluster refused = new ApiServer(Kubeconfig.load(cluster.kubeconfig(token), null), vertx)) {
            Candidate nobody = new Candidate(refused, Election.lease(namespace), "nobody", time::get);

            assertThatThrownBy(nobody::stand).isInstanceOf(ClusterException.class);
            assertThat(leads(nobody)).isFalse();
        }
    }

    @Test
    void closingHandsOverOnlyAfterTheListenerHasStopped() {
        List<String> news = new CopyOnWriteArrayList<>();
        Election first = new Election(api, namespace, "pod", leading -> news.add("first " + leading + holder()));
        try (first;
                Election second = new Election(api, namespace, "pod", leading -> news.add("second " + leading))) {
            first.start();
            second.start();
            String firstName = holder();
            assertThat(first.leading()).isTrue();
            assertThat(second.leading()).isFalse();
            await().until(() -> !news.isEmpty());

            first.close();

            assertThat(first.leading()).isFalse();
            assertThat(holder()).isNotEqualTo(firstName);
            await().atMost(Duration.ofSeconds(30)).until(() -> news.size() == 3);
            assertThat(news).containsExactly("first true" + firstName, "first false" + firstName, "second true");
        }
        assertThat(holder()).isEmpty();
    }

    @Test
    void aFollowerThatClosesLeavesTheLeaseAlone() {
        ada.stand();

        try (Election follower = new Election(api, namespace, "pod", leading -> {})) {
            follower.start();
        }

        assertThat(holder()).isEqualTo("ada");
    }

    private Candidate candidate(String name, long clockOrigin) {
        return new Candidate(api, Election.lease(namespace), name, () -> clockOrigin + time.get());
    }

    private void pass(long millis) {
        time.addAndGet(Duration.ofMillis(millis).toNanos());
    }

    private Json lease() {
        return cluster.get("Lease", namespace, "serai").get("spec");
    }

    private String holder() {
        return lease().get("holderIdentity").text();
    }

    private static boolean leads(Candidate candidate) {
        return candidate.term() != Candidate.NO_TERM;
    }
}
