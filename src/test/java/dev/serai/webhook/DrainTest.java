package dev.serai.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DrainTest {
    private static final Duration FOR_EVER = Duration.ofHours(1);

    private final Drain drain = new Drain(true);

    @Test
    void aPodThatNobodyHasCalledStillWaitsForTheServiceToDropIt() {
        long start = System.nanoTime();
        drain.await(FOR_EVER);

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Drain.QUIET);
    }

    @Test
    void theQuietSecondCountsFromTheLastAnswer() {
        drain.requestBegan();
        CompletableFuture<Long> ended = CompletableFuture.supplyAsync(() -> {
            drain.await(FOR_EVER);
            return System.nanoTime();
        });
        await().until(drain::begun);
        long answered = System.nanoTime();
        drain.requestEnded();

        assertThat(Duration.ofNanos(ended.join() - answered)).isGreaterThanOrEqualTo(Drain.QUIET);
    }

    @Test
    void aRequestThatNeverEndsHoldsItOnlyForItsPatience() {
        Duration patience = Duration.ofMillis(50);
        drain.requestBegan();
        long start = System.nanoTime();
        drain.await(patience);

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(patience);
    }
}
