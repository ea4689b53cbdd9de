package dev.serai.benchmark;

import io.fabric8.kubernetes.api.model.gatewayapi.v1.GatewayClass;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** When a watch first saw each GatewayClass accepted. */
final class Verdicts implements Watcher<GatewayClass>, AutoCloseable {
    private final Map<String, CompletableFuture<Instant>> accepted = new ConcurrentHashMap<>();
    private final KubernetesClient client;

    Verdicts(Site site) {
        Config config = Config.fromKubeconfig(site.cluster().kubeconfig().toFile());
        client = new KubernetesClientBuilder().withConfig(config).build();
        var classes = client.resources(GatewayClass.class);
        classes.withResourceVersion(classes.list().getMetadata().getResourceVersion())
                .watch(this);
    }

    Instant await(String name) {
        return of(name).orTimeout(Program.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    private CompletableFuture<Instant> of(String name) {
        return accepted.computeIfAbsent(name, unused -> new CompletableFuture<>());
    }

    @Override
    public void eventReceived(Action action, GatewayClass seen) {
        if (seen.getStatus() != null
                && seen.getStatus().getConditions().stream()
                        .anyMatch(each -> each.getType().equals("Accepted")
                                && each.getStatus().equals("True"))) {
            of(seen.getMetadata().getName()).complete(Instant.now());
        }
    }

    @Override
    public void onClose(WatcherException cause) {
        accepted.values().forEach(waiting -> waiting.completeExceptionally(cause));
    }

    @Override
    public void close() {
        client.close();
    }
}
