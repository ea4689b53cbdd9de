package dev.serai.faults;

import static dev.serai.faults.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.serai.sandbox.ControlPlane.User;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Users edit while a fault lasts; once it is over, the same Serai catches up. Each test prints how long that took.
 * {@code -Doutage=SECONDS} makes the faults last until every back-off is at its longest.
 */
class RecoveryIT {
    private static final Duration OUTAGE = Duration.ofSeconds(Long.getLong("outage", 1));

    private final Rig rig = new Rig();

    enum Trouble {
        OUTAGE(Fault.outage()),
        FORBIDDEN(Fault.refuse(403, call -> true)),
        CONFLICTS(Fault.refuse(409, Call::isWrite)),
        TOO_MANY_REQUESTS(Fault.refuse(429, call -> true)),
        SERVER_ERRORS(Fault.refuse(500, call -> true)),
        SWALLOWED_BYTES(Fault.swallow());

        private final Fault fault;

        Trouble(Fault fault) {
            this.fault = fault;
        }
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @EnumSource
    @Execution(CONCURRENT)
    void catchesUpAfter(Trouble trouble) throws InterruptedException {
        begin();
        rig.inject(trouble.fault);
        Map<String, Object> expected = editUnseen();
        rig.heal();
        catchUp(trouble.toString(), expected);
    }

    @Test
    @Execution(CONCURRENT)
    void catchesUpAfterDelayedWatches() throws InterruptedException {
        begin();
        rig.inject(Fault.delayWatches(call -> true));
        Map<String, Object> expected = edit();
        Thread.sleep(OUTAGE.toMillis());
        rig.heal();
        catchUp("DELAYED_WATCHES", expected);
    }

    @Test
    @Execution(CONCURRENT)
    void listsAgainAfterMissingEventsAndA410() {
        begin();
        rig.inject(Fault.delayWatches(call -> true));
        Map<String, Object> expected = edit();
        rig.home.expireWatches();
        rig.user.expireWatches();
        rig.heal();
        catchUp("GONE", expected);
    }

    @Test
    @Execution(CONCURRENT)
    void finishesItsWorkThoughTheFirstReplyToEachWriteIsLost() {
        begin();
        Set<Call> tried = ConcurrentHashMap.newKeySet();
        rig.inject(Fault.loseReplies(tried::add));
        catchUp("LOST_REPLIES", edit());
        assertThat(rig.user.calls(
                        call -> call.method().equals("DELETE") && call.name().equals("leaving")))
                .hasSize(1);
    }

    @Test
    @Execution(CONCURRENT)
    void startsThoughItsFirstRequestGetsNoAnswer() {
        AtomicBoolean first = new AtomicBoolean(true);
        rig.home.inject(Fault.disconnect(call -> first.getAndSet(false)));
        rig.witnessed();
        assertThat(rig.home.calls(call -> true).get(0).uri()).isEqualTo("/api");
        eventually().until(rig.serai()::isReady);
    }

    @Test
    @Execution(CONCURRENT)
    void ridesOutARestartOfTheApiServer() throws InterruptedException {
        begin("--kubeconfig=" + rig.site.home.kubeconfig());
        rig.site.home.plane().stopApiServer();
        try {
            eventually().until(() -> !rig.serai().isReady());
            Thread.sleep(OUTAGE.toMillis());
        } finally {
            rig.site.home.plane().startApiServer();
        }
        Instant back = Instant.now();
        catchUp("API_SERVER_RESTART", edit(), back);
    }

    @Test
    @Execution(CONCURRENT)
    void picksUpEachClustersRotatedTokenFromItsKubeconfig() throws InterruptedException, IOException {
        begin();
        String homeToken = rig.site.home.plane().token(User.SERAI);
        String userToken = rig.site.user.plane().token(User.SERAI);
        rig.inject(Fault.refuse(401, call -> List.of(homeToken, userToken).contains(call.token())));
        Map<String, Object> expected = editUnseen();
        rotate(rig.site.home, rig.home, rig.homeKubeconfig);
        rotate(rig.site.user, rig.user, rig.userKubeconfig);
        catchUp("ROTATED_TOKEN", expected);
        assertThat(rig.user.calls(call -> true).stream().map(Call::token).distinct())
                .containsExactly(userToken, rig.site.user.plane().token(User.ADMIN));
    }

    private static void rotate(TestCluster cluster, FaultProxy proxy, Path kubeconfig) throws IOException {
        Path next = cluster.kubeconfig(proxy.address(), cluster.plane().token(User.ADMIN));
        Files.move(next, kubeconfig, StandardCopyOption.ATOMIC_MOVE);
    }

    private void begin(String... flags) {
        rig.site.shop("a").open();
        rig.constraints.constraint("leaving", rig.site.types.get(0), "");
        rig.constraints.constraint("moving", rig.site.types.get(0), "");
        rig.witnessed(flags);
    }

    /** Something for each job to do. Returns what must come of it. */
    private Map<String, Object> edit() {
        rig.guard.release("leaving", "");
        rig.guard.release("moving", rig.site.types.get(1));
        rig.site.home.delete("Constraint", Site.NAMESPACE, "leaving");
        rig.constraints.constraint("moving", rig.site.types.get(1), "");
        rig.site.shop("a").deployment("loud");
        rig.site.home.delete("Gateway", "a", "a");
        rig.site.shop("b").open();
        return Facts.expected(rig.site);
    }

    private Map<String, Object> editUnseen() throws InterruptedException {
        Map<String, Object> before = Facts.of(rig.site.written());
        Map<String, Object> expected = edit();
        Thread.sleep(OUTAGE.toMillis());
        assertThat(Facts.of(rig.site.written()))
                .as("the fault has kept Serai from acting")
                .containsEntry("GatewayClass a", before.get("GatewayClass a"))
                .doesNotContainEntry("GatewayClass a", expected.get("GatewayClass a"));
        return expected;
    }

    private void catchUp(String from, Map<String, Object> expected) {
        catchUp(from, expected, Instant.now());
    }

    private void catchUp(String from, Map<String, Object> expected, Instant since) {
        rig.awaitFacts(expected, fact -> true);
        System.out.printf(
                Locale.ROOT,
                "Recovered from %s in %.1f s%n",
                from,
                Duration.between(since, Instant.now()).toMillis() / 1000.0);
    }
}
