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
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;

/** Serai writes only to change something, and does not race a rival. */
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

    private List<Call> everyWrite() {
        return Stream.of(rig.home, rig.user)
                .flatMap(proxy -> proxy.calls(call -> !call.method().equals("GET")).stream())
                .toList();
    }
}
