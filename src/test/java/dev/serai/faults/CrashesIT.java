package dev.serai.faults;

import static dev.serai.faults.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Serai is killed after each single write of the flows that take several. */
class CrashesIT {
    private static final String NAME = "rule";
    private static final String WHOLE = "enforcementAction: deny";
    private static final int MOST_LIVES = 10;
    private static final Predicate<String> CONSTRAINTS = fact -> fact.matches("(target|Constraint) .*");

    private final Rig rig = new Rig();
    private final String first = rig.site.types.get(0);
    private final String second = rig.site.types.get(1);

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    @Execution(CONCURRENT)
    void aConstraintIsSyncedRetypedAndDeletedOneWriteALife() {
        // Nothing for the server to default: learning what it makes of a target takes two writes in one life.
        rig.constraints.constraint(NAME, first, WHOLE);
        int lives = 0;
        for (; lives < MOST_LIVES && liveFor(1); lives++) {
            assertThat(rig.site.targets(NAME).isEmpty() || !finalizers().isEmpty())
                    .as("no target without the finalizer")
                    .isTrue();
        }
        assertThat(lives).as("kills during claim, finalizer and target").isBetween(2, MOST_LIVES - 1);
        assertConverged();

        retype(WHOLE);
        for (lives = 0; lives < MOST_LIVES && liveFor(1); lives++) {
            assertThat(rig.site.targets(NAME)).as("some target is in force").isNotEmpty();
        }
        assertThat(lives).as("kills during a change of type").isBetween(3, MOST_LIVES - 1);
        assertConverged();

        delete();
        assertThat(liveFor(1)).isTrue();
        assertThat(finalizers()).hasSize(1);
        assertThat(liveFor(1)).isFalse();
        assertConverged();
    }

    @ParameterizedTest(name = "during a change of type: {0}")
    @ValueSource(booleans = {false, true})
    @Execution(CONCURRENT)
    void aConstraintDeletedWhileSeraiIsDownLeavesNoTargetWhereverTheKillFell(boolean retyped) {
        int writes = 0;
        boolean cutShort;
        do {
            rig.constraints.constraint(NAME, first, "");
            if (retyped) {
                liveFor(Integer.MAX_VALUE);
                retype("");
            }
            cutShort = liveFor(++writes);
            delete();
            liveFor(Integer.MAX_VALUE);
            assertThat(rig.site.targets(NAME)).as("after write %d", writes).isEmpty();
            assertThat(rig.site.home.list("Constraint", Site.NAMESPACE)).isEmpty();
        } while (cutShort);
        assertThat(writes).isGreaterThanOrEqualTo(3);
    }

    @Test
    @Execution(CONCURRENT)
    void certificatesAreMadeAndHandedOutOneWriteALife() {
        String kind = "MutatingWebhookConfiguration";
        rig.site.home.delete("Secret", Site.NAMESPACE, "serai-webhook");
        rig.site.home.apply("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: MutatingWebhookConfiguration
                metadata: {name: serai, labels: {serai.dev/inject-ca: serai-system}}
                webhooks:
                  - name: mesh.serai.dev
                    clientConfig: {service: {namespace: serai-system, name: serai}}
                    admissionReviewVersions: [v1]
                    sideEffects: None
                """);
        try {
            AtomicInteger left = rig.allowWrites(1, call -> true);
            rig.start("--jobs=mesh-webhook");
            eventually().until(() -> left.get() < 0);
            rig.kill();
            rig.heal();
            Json secret = rig.site.home.get("Secret", Site.NAMESPACE, "serai-webhook");

            rig.start("--jobs=mesh-webhook");
            eventually()
                    .untilAsserted(() -> assertThat(rig.site
                                    .home
                                    .get(kind, "", "serai")
                                    .get("webhooks")
                                    .items())
                            .extracting(webhook ->
                                    webhook.get("clientConfig", "caBundle").text())
                            .containsExactly(secret.get("data", "ca.crt").text()));
            assertThat(rig.site.home.get("Secret", Site.NAMESPACE, "serai-webhook"))
                    .isEqualTo(secret);
            assertThat(rig.admit().items()).isNotEmpty();
        } finally {
            rig.site.home.delete(kind, "", "serai");
        }
    }

    /** Runs Serai for at most so many writes to constraints and targets. True if it had more to write. */
    private boolean liveFor(int writes) {
        AtomicInteger left = rig.allowWrites(writes, call -> !call.isAbout("secrets"));
        rig.start("--jobs=constraint-sync");
        eventually().until(() -> {
            rig.serai().awaitRest();
            return left.get() < 0 || rig.serai().component().workloads().get(0).retrying() == 0;
        });
        rig.kill();
        rig.heal();
        return left.get() < 0;
    }

    private void assertConverged() {
        assertThat(rig.differences(Facts.expected(rig.site), CONSTRAINTS)).isEmpty();
    }

    private List<String> finalizers() {
        return Metadata.of(rig.site.home.get("Constraint", Site.NAMESPACE, NAME))
                .finalizers();
    }

    private void retype(String spec) {
        rig.guard.release(NAME, second);
        rig.constraints.constraint(NAME, second, spec);
    }

    private void delete() {
        rig.guard.release(NAME, "");
        rig.site.home.delete("Constraint", Site.NAMESPACE, NAME);
    }
}
