package dev.serai.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.testing.SeraiProcess;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A real process is killed. It runs apart from {@link CrashesIT}, whose concurrent tests would starve its start. */
class SigkillIT {
    private static final String NAME = "rule";
    private static final int MOST_LIVES = 10;

    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.close();
    }

    /** Each kill falls after the server has stored a write, and before Serai hears so. */
    @Test
    void aProcessThatGetsSigkillAtEachWriteStillSyncsAndDeletesAConstraint() {
        rig.constraints.constraint(NAME, rig.site.types.get(0), "enforcementAction: deny");
        int lives = 0;
        for (; lives < MOST_LIVES && rig.site.targets(NAME).isEmpty(); lives++) {
            dieAtNextWrite();
        }
        assertThat(lives).isBetween(2, MOST_LIVES - 1);
        assertConverged();

        rig.guard.release(NAME, "");
        rig.site.home.delete("Constraint", Site.NAMESPACE, NAME);
        dieAtNextWrite();
        assertThat(rig.site.targets(NAME)).isEmpty();
        Json constraint = rig.site.home.get("Constraint", Site.NAMESPACE, NAME);
        assertThat(Metadata.of(constraint).finalizers()).hasSize(1);
        dieAtNextWrite();
        assertConverged();
    }

    private void dieAtNextWrite() {
        CompletableFuture<SeraiProcess> process = new CompletableFuture<>();
        BiConsumer<Call, Json> kill = (call, stored) -> {
            rig.guard.inspect(call, stored);
            if (!call.isAbout("secrets")) {
                process.join().kill();
            }
        };
        rig.home.onWrite(kill);
        rig.user.onWrite(kill);
        String[] flags = Stream.concat(rig.flags().stream(), Stream.of("--jobs=constraint-sync"))
                .toArray(String[]::new);
        try (SeraiProcess serai = SeraiProcess.start(rig.homeKubeconfig, flags)) {
            process.complete(serai);
            assertThat(serai.awaitExit()).as(serai::log).isEqualTo(128 + 9);
        }
    }

    private void assertConverged() {
        assertThat(rig.differences(Facts.expected(rig.site), fact -> fact.matches("(target|Constraint) .*")))
                .isEmpty();
    }
}
