package dev.serai.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.RunningSerai;
import dev.serai.faults.FaultProxy.Protocol;
import dev.serai.resource.Json;
import dev.serai.sandbox.ControlPlane.User;
import dev.serai.testing.TestCluster;
import dev.serai.testing.WebhookClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Serai on a {@link Site}, with a {@link FaultProxy} before each cluster and a {@link Guard} at each write. */
final class Rig implements AutoCloseable {
    static final String REVIEW = WebhookClient.review("{}");

    final Site site = Site.borrow();
    final FaultProxy home;
    final FaultProxy user;
    final Path homeKubeconfig;
    final Path userKubeconfig;
    final Guard guard = new Guard(site);
    final Shop constraints = site.shop(Site.NAMESPACE);
    private RunningSerai serai;

    Rig() {
        this(Protocol.HTTP2, Protocol.HTTP2);
    }

    Rig(Protocol toHome, Protocol toUser) {
        home = new FaultProxy(site.home.plane(), toHome);
        user = new FaultProxy(site.user.plane(), toUser);
        homeKubeconfig = kubeconfig(site.home, home);
        userKubeconfig = kubeconfig(site.user, user);
        home.onWrite(guard::inspect);
        user.onWrite(guard::inspect);
    }

    /** Far longer than anything should take: these tests ask whether, and never how soon. */
    static ConditionFactory eventually() {
        return Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(250))
                .pollInSameThread()
                .dontCatchUncaughtExceptions();
    }

    /** Starts Serai, and returns once the witnesses are in force and guarded. */
    void witnessed(String... flags) {
        guard.placeWitnesses();
        start(flags);
        guard.witness(converge());
    }

    /** Returns once its ports are open, ready or not. */
    void start(String... flags) {
        serai = RunningSerai.launch(Stream.of(List.of("--kubeconfig=" + homeKubeconfig), flags(), List.of(flags))
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    List<String> flags() {
        return List.of("--user-kubeconfig=" + userKubeconfig, "--cluster-name=user");
    }

    RunningSerai serai() {
        return serai;
    }

    boolean isRunning() {
        return serai != null;
    }

    /** To both clusters this is a kill: Serai is cut off before it knows. Other faults stay. */
    void kill() {
        if (serai != null) {
            AtomicBoolean dying = new AtomicBoolean(true);
            inject(Fault.disconnect(call -> dying.get()));
            serai.close();
            serai = null;
            dying.set(false);
        }
    }

    /** Lets no more than so many writes reach the clusters. The count goes below zero when Serai tries another. */
    AtomicInteger allowWrites(int count, Predicate<Call> counted) {
        AtomicInteger left = new AtomicInteger(count);
        inject(Fault.disconnect(call -> call.isWrite() && counted.test(call) && left.decrementAndGet() < 0));
        return left;
    }

    /** Before both clusters. */
    void inject(Fault fault) {
        home.inject(fault);
        user.inject(fault);
    }

    void heal() {
        home.heal();
        user.heal();
    }

    Map<String, Object> converge() {
        return converge(name -> true);
    }

    /** Waits until the clusters are as a fresh Serai would leave them, in the facts that are picked, and returns those. */
    Map<String, Object> converge(Predicate<String> picked) {
        Map<String, Object> expected = Facts.expected(site);
        expected.keySet().removeIf(picked.negate());
        awaitFacts(expected, picked);
        return expected;
    }

    void awaitFacts(Map<String, Object> expected, Predicate<String> picked) {
        eventually()
                .failFast(this::assertNoBreach)
                .untilAsserted(() -> assertThat(differences(expected, picked)).isEmpty());
    }

    List<String> differences(Map<String, Object> expected, Predicate<String> picked) {
        Map<String, Object> actual = Facts.of(site.written());
        Set<String> names = new TreeSet<>(actual.keySet());
        names.addAll(expected.keySet());
        return names.stream()
                .filter(picked)
                .filter(name -> !Objects.equals(actual.get(name), expected.get(name)))
                .map(name -> "\n" + name + " is " + actual.get(name) + ", not " + expected.get(name))
                .toList();
    }

    /** Waits until the route has failed again and again, so that it has had every chance to do harm. */
    void awaitFailures(String route) {
        eventually()
                .failFast(this::assertNoBreach)
                .alias("retries of " + route)
                .until(() -> serai.passes(route).stream().anyMatch(pass -> pass.retry() >= 2));
    }

    /** Sends {@link #REVIEW} to the webhook, as the API server would, and returns the patch. */
    Json admit() {
        Json secret = site.home.get("Secret", Site.NAMESPACE, "serai-webhook");
        return WebhookClient.trusting(
                        serai.webhookPort(), secret.get("data", "ca.crt").text())
                .post("/mutate-smcp", REVIEW)
                .patch();
    }

    List<Call> writes() {
        List<Call> writes = new ArrayList<>(home.calls(Call::isWrite));
        writes.addAll(user.calls(Call::isWrite));
        return writes;
    }

    private void assertNoBreach() {
        assertThat(guard.breaches()).as("writes that removed protection").isEmpty();
    }

    private static Path kubeconfig(TestCluster cluster, FaultProxy proxy) {
        return cluster.kubeconfig(proxy.address(), cluster.plane().token(User.SERAI));
    }

    @Override
    public void close() {
        kill();
        home.close();
        user.close();
        site.giveBack();
        assertNoBreach();
    }
}
