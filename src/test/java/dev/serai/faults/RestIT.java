package dev.serai.faults;

import static dev.serai.faults.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.testing.TestCluster;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;

/** Serai writes only to change something, and races neither a rival nor a busy server. */
class RestIT {
    private final Rig rig = new Rig();
    private final String type = rig.site.types.get(0);

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    @Execution(CONCURRENT)
    void neitherAPassNorARestartWritesAnythingAtRest() {
        rig.witnessed();
        rig.serai().awaitRest();
        List<Call> before = everyWrite();
        assertThat(rig.serai().component().rerun("", object -> true, "the test"))
                .isPositive();
        rig.serai().awaitRest();
        rig.kill();
        rig.start();
        rig.serai().awaitRest();
        assertThat(rig.serai().passes("constraint-sync")).isNotEmpty();
        assertThat(everyWrite()).isEqualTo(before);
    }

    @Test
    @Execution(CONCURRENT)
    void aTargetThatItDeletedAndMadeAgainIsNotSentTwiceWhileItsWatchLags() {
        rig.constraints.constraint("rule", type, "enforcementAction: warn");
        rig.witnessed();
        rig.user.inject(Fault.delayWatches(call -> true));
        rig.guard.release("rule", "");
        rig.constraints.constraint("rule", type, "disabled: true");
        rig.converge();
        rig.constraints.constraint("rule", type, "enforcementAction: warn");
        rig.converge();
        rig.serai().component().rerun("", object -> true, "the test");
        rig.serai().awaitRest();
        assertThat(rig.user.calls(
                        call -> call.body().get("metadata", "name").text().equals("rule")))
                .extracting(Call::method)
                .containsExactly("POST", "POST");
    }

    @Test
    @Execution(CONCURRENT)
    void aRivalThatUndoesEveryWriteIsNamedAndNotRaced() {
        Json weakened = TestCluster.yaml("""
                {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: %s, metadata: {name: rule},
                 spec: {enforcementAction: dryrun}}""".formatted(type));
        rig.user.onWrite((call, stored) -> rig.site.user.apply(weakened));
        rig.constraints.constraint("rule", type, "enforcementAction: deny");
        Instant began = Instant.now();
        rig.start("--jobs=constraint-sync");
        eventually()
                .untilAsserted(() -> assertThat(rig.site.home.list(Kind.EVENT.toString(), Site.NAMESPACE))
                        .anyMatch(event -> event.get("type").text().equals("Warning")
                                && event.get("reason").text().equals("WriteContested")
                                && event.get("note").text().contains("Field manager \"admin\"")));

        for (int i = 0; i < 30; i++) {
            rig.serai().component().rerun("", object -> true, "the test");
            rig.serai().awaitRest();
        }
        long allowed = 8 + Duration.between(began, Instant.now()).toSeconds() / 20;
        assertThat(rig.user.calls(Call::isWrite)).hasSizeBetween(8, (int) allowed);
    }

    // The server defaults enforcementAction, so each repair takes a second write, which accepts that.
    @Test
    @Execution(CONCURRENT)
    void itComesToRestOnceARivalGivesUp() {
        rig.constraints.constraint("rule", type, "");
        AtomicBoolean fighting = new AtomicBoolean(true);
        rig.user.onWrite((call, stored) -> {
            if (fighting.get()) {
                rig.site.user.delete(type + "." + Site.GATEKEEPER, "", "rule");
            }
        });
        rig.start("--jobs=constraint-sync");
        eventually()
                .until(() -> rig.site.home.list(Kind.EVENT.toString(), Site.NAMESPACE).stream()
                        .anyMatch(event -> event.get("reason").text().equals("WriteContested")));

        fighting.set(false);
        eventually()
                .until(() -> rig.serai().findings().isEmpty()
                        && rig.site.target(type, "rule").exists());
    }

    @Test
    @Execution(CONCURRENT)
    void aConstraintThatTurnsInvalidStaysInForceAndCostsOnlyAFewEvents() {
        rig.constraints.constraint("rule", type, "parameters: {labels: [owner]}");
        rig.start("--jobs=constraint-sync");
        rig.converge(fact -> fact.endsWith("rule"));
        rig.kill();
        Json target = rig.site.target(type, "rule");
        rig.constraints.constraint("rule", type, "parameters: {rawJSON: '{'}");
        int before = rig.home.calls(call -> !call.method().equals("GET")).size();

        Instant began = Instant.now();
        rig.start("--jobs=constraint-sync");
        for (int i = 0; i < 30; i++) {
            rig.serai().awaitRest();
            rig.serai().component().rerun("", object -> true, "the test");
        }
        assertThat(rig.serai().passes("constraint-sync")).hasSizeGreaterThanOrEqualTo(30);
        assertThat(rig.site.target(type, "rule")).isEqualTo(target);
        // The first Event is sent at once, and its repeats after 2, 8 and 32 s more.
        long seconds = Duration.between(began, Instant.now()).toSeconds();
        long allowed = Stream.of(0, 2, 10, 42).filter(due -> due <= seconds).count();
        assertThat(rig.home.calls(call -> !call.method().equals("GET")).stream().skip(before))
                .hasSizeBetween(1, (int) allowed)
                .allMatch(call -> call.isAbout("events"));
    }

    @Test
    @Execution(CONCURRENT)
    void neitherAWriteNorAListIsSentAgainSoonerThanA429Asks() {
        List<Instant> writes = new CopyOnWriteArrayList<>();
        List<Instant> lists = new CopyOnWriteArrayList<>();
        rig.user.inject(Fault.refuse(429, call -> call.isWrite() && writes.add(Instant.now())));
        rig.home.inject(Fault.refuse(429, call -> call.isAbout("gatewayclasses") && lists.add(Instant.now())));
        rig.constraints.constraint("rule", type, "");
        rig.start("--jobs=constraint-sync,gateway-class");
        eventually().until(() -> writes.size() >= 3 && lists.size() >= 3);
        for (List<Instant> tries : List.of(writes, lists)) {
            assertThat(Duration.between(tries.get(0), tries.get(2)))
                    .isGreaterThanOrEqualTo(FaultProxy.RETRY_AFTER.multipliedBy(2));
        }
    }

    private List<Call> everyWrite() {
        return Stream.of(rig.home, rig.user)
                .flatMap(proxy -> proxy.calls(call -> !call.method().equals("GET")).stream())
                .toList();
    }
}
