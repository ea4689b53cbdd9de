package dev.serai.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
import dev.serai.sandbox.AdminClient;
import dev.serai.testing.TestCluster;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Dry-run creations of a mesh, each of which the API server sends to the webhook. None is retried. */
final class AdmissionLoad {
    private static final int CALLERS = 4;
    private static final int MOST = 200_000;
    private static final Json MESH = TestCluster.yaml(
            "{apiVersion: maistra.io/v2, kind: ServiceMeshControlPlane, metadata: {namespace: default, name: load}, spec: {}}");

    private final AdminClient admin;
    private final AtomicInteger sent = new AtomicInteger();
    private final List<String> failures = new CopyOnWriteArrayList<>();
    private volatile boolean stopped;

    AdmissionLoad(AdminClient admin) {
        this.admin = admin;
    }

    /** Whether a mesh gets its defaults. */
    boolean isServed() {
        return admin.create(MESH, "?dryRun=All").get("spec", "version").exists();
    }

    /** Asserts that no admission fails from before the disturbance until after it, and returns how many there were. */
    int assertNoFailureDuring(Runnable disturbance) {
        List<CompletableFuture<Void>> callers = Stream.generate(
                        () -> CompletableFuture.runAsync(this::call, task -> new Thread(task).start()))
                .limit(CALLERS)
                .toList();
        try {
            await().atMost(Pod.PATIENCE).until(() -> sent.get() > 100);
            disturbance.run();
        } finally {
            stopped = true;
            callers.forEach(CompletableFuture::join);
        }
        assertThat(failures).as("failures among %s admissions", sent).isEmpty();
        assertThat(sent).as("the load must outlast the disturbance").hasValueLessThan(MOST);
        return sent.get();
    }

    private void call() {
        while (!stopped && failures.size() < 100 && sent.incrementAndGet() < MOST) {
            try {
                if (!isServed()) {
                    failures.add("admitted without its defaults");
                }
            } catch (ClusterException e) {
                failures.add(e.getMessage());
            }
        }
    }
}
