package dev.serai.election;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.testing.Audit;
import dev.serai.testing.Relay;
import dev.serai.testing.Request;
import dev.serai.testing.SeraiProcess;
import dev.serai.testing.TestCluster;
import dev.serai.testing.WebhookClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Real processes, each with an account of its own, so that the audit log tells who wrote when. */
class ReplicasIT {
    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();
    private final String controller = "serai.dev/" + namespace;
    private final Audit audit = cluster.audit();
    private final List<Replica> replicas = new ArrayList<>();
    private final AtomicInteger edits = new AtomicInteger();
    private final ScheduledExecutorService editor = Executors.newSingleThreadScheduledExecutor();

    private record Replica(String user, Relay relay, SeraiProcess process) {}

    @AfterEach
    void stop() throws IOException, InterruptedException {
        editor.shutdown();
        editor.awaitTermination(1, TimeUnit.MINUTES);
        for (Replica replica : replicas) {
            replica.process.close();
            replica.relay.close();
        }
        cluster.delete("GatewayClass", "", namespace);
        cluster.delete("ClusterRoleBinding.rbac.authorization.k8s.io", "", namespace);
    }

    @Test
    void onlyOneWritesThroughACutConnectionAKillAndSigterm() {
        cluster.apply("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: %1$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
                subjects: [{kind: Group, name: "system:serviceaccounts:%1$s"}]
                """.formatted(namespace));
        editor.scheduleWithFixedDelay(this::edit, 0, 250, TimeUnit.MILLISECONDS);
        List<Replica> pair = List.of(start("one"), start("two"));
        pair.forEach(replica -> replica.process.awaitReady());
        await().atMost(Duration.ofMinutes(1)).until(() -> !work().isEmpty());
        Replica first = pair.get(work().get(0).user().equals(pair.get(0).user) ? 0 : 1);
        Replica second = pair.get(1 - pair.indexOf(first));
        pair.forEach(this::assertServes);

        first.relay.cut();
        awaitWorkBy(second);
        assertThat(first.process.log()).contains("No longer leading");
        assertAdmits(first);
        assertServes(second);
        first.relay.mend();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> first.process.ready() && first.process.log().contains("Standing by"));
        awaitWorkBy(second);

        second.process.kill();
        awaitWorkBy(first);
        assertServes(first);

        Replica third = start("three");
        third.process.awaitReady();
        assertServes(third);
        first.process.terminate();
        // Freed, and not left to run out: that is what makes this hand-over quick.
        assertThat(first.process.log()).doesNotContain("Cannot free");
        assertThat(first.process.log()).doesNotContain("Leading as " + holder() + "\n");
        awaitWorkBy(third);

        List<Request> turns = new ArrayList<>();
        Request previous = null;
        for (Request write : work()) {
            if (previous == null || !previous.user().equals(write.user())) {
                turns.add(write);
                assertThat(write.received()).isAfter(previous == null ? Instant.EPOCH : previous.answered());
            }
            previous = write;
        }
        assertThat(turns).map(Request::user).containsExactly(first.user, second.user, first.user, third.user);
        assertThat(audit.writes("secrets")).hasSize(1);
    }

    private Replica start(String name) {
        Relay relay = new Relay(cluster.plane().server());
        SeraiProcess process = SeraiProcess.start(
                cluster.kubeconfig(relay.address(), cluster.serviceAccountToken(namespace, name)),
                "--leader-elect",
                "--jobs=gateway-class,mesh-webhook",
                "--controller-name=" + controller,
                "--operator-namespace=" + namespace);
        Replica replica = new Replica("system:serviceaccount:" + namespace + ":" + name, relay, process);
        replicas.add(replica);
        return replica;
    }

    /** Each new generation needs a new status, so whoever thinks that it leads has something to write. */
    private void edit() {
        cluster.apply("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: GatewayClass
                metadata: {name: %s}
                spec: {controllerName: %s, description: edit %d}
                """.formatted(namespace, controller, edits.incrementAndGet()));
    }

    /** Every write of a replica but those of the election itself, refused ones too. */
    private List<Request> work() {
        return audit.writes().stream()
                .filter(write -> write.user().contains(":" + namespace + ":"))
                .filter(write -> !write.resource().equals("leases"))
                .sorted(Comparator.comparing(Request::received))
                .toList();
    }

    private void awaitWorkBy(Replica replica) {
        int before = work().size();
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(work().stream().skip(before))
                        .as(replica.process.log())
                        .filteredOn(write -> write.user().equals(replica.user) && write.code() == 200)
                        .hasSizeGreaterThan(2));
    }

    private void assertServes(Replica replica) {
        assertThat(replica.process.ready()).as(replica.process.log()).isTrue();
        assertAdmits(replica);
    }

    private void assertAdmits(Replica replica) {
        String caBundle = cluster.get("Secret", namespace, "serai-webhook")
                .get("data", "ca.crt")
                .text();
        WebhookClient client = WebhookClient.trusting(replica.process.webhookPort(), caBundle);

        assertThat(client.post("/mutate-smcp", WebhookClient.review("{}"))
                        .patch()
                        .items())
                .hasSize(3);
    }

    private String holder() {
        return cluster.get("Lease", namespace, "serai")
                .get("spec", "holderIdentity")
                .text();
    }
}
