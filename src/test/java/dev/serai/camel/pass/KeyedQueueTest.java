package dev.serai.camel.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.camel.pass.KeyedQueue.Next;
import dev.serai.camel.pass.KeyedQueue.Work;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class KeyedQueueTest {
    private static final Ref A = new Ref(Kind.CONFIG_MAP, "n", "a");
    private static final Ref B = new Ref(Kind.CONFIG_MAP, "n", "b");
    private static final Duration NEVER = Duration.ofDays(1);
    private static final Next DONE = new Next(null, Duration.ZERO);

    private final KeyedQueue queue = new KeyedQueue();

    @BeforeEach
    void open() {
        queue.setOpen(true);
    }

    @Test
    void eventsCoalesceAndKeepTheirTurn() throws InterruptedException {
        queue.add(A, Cause.of("one"));
        queue.add(B, Cause.of("two"));
        queue.add(A, Cause.of("three"));

        assertThat(queue.take(Duration.ofMinutes(1)).causes())
                .extracting(Cause::text)
                .containsExactly("one", "three");
        assertThat(queue.take(Duration.ofMinutes(1)).key()).isEqualTo(B);
        assertThat(queue.load().queued()).isZero();
    }

    @Test
    void aDelayedKeyLetsOthersGoFirstAndStillCountsAsQueued() throws InterruptedException {
        queue.add(A, Cause.of("graph"), NEVER);
        queue.add(B, Cause.of("verdict"));

        assertThat(queue.take(Duration.ofMinutes(1)).key()).isEqualTo(B);
        assertThat(queue.take(Duration.ZERO)).isNull();
        assertThat(queue.load().queued()).isOne();
    }

    @Test
    void newsDuringAPassWaitsForThatPassAndIsNotLost() throws InterruptedException {
        queue.add(A, Cause.of("first"));
        queue.take(Duration.ofMinutes(1));
        queue.add(A, Cause.of("meanwhile"));
        queue.add(B, Cause.of("other"));
        assertThat(queue.take(Duration.ofMinutes(1)).key()).isEqualTo(B);

        queue.finish(A, cause -> false, DONE);

        assertThat(queue.take(Duration.ofMinutes(1)).causes())
                .extracting(Cause::text)
                .containsExactly("meanwhile");
    }

    @Test
    void anEchoQueuesNothingUnlessOtherNewsMayBeBehindIt() throws InterruptedException {
        queue.add(A, Cause.of("first"));
        queue.take(Duration.ofMinutes(1));
        queue.add(A, Cause.of("echo"));
        queue.finish(A, cause -> cause.text().equals("echo"), DONE);
        assertThat(queue.load().queued()).isZero();

        queue.add(A, Cause.of("first"));
        queue.take(Duration.ofMinutes(1));
        for (int i = 0; i < 100; i++) {
            queue.add(A, Cause.of("echo"));
        }
        queue.add(A, Cause.of("news"));
        queue.finish(A, cause -> cause.text().equals("echo"), DONE);
        assertThat(queue.load().queued()).isOne();
    }

    @Test
    void aFailureBacksOffForItsKeyAloneUntilThereIsNews() throws InterruptedException {
        queue.add(A, Cause.of("first"));
        queue.finish(queue.take(Duration.ofMinutes(1)).key(), cause -> false, new Next(NEVER, Duration.ZERO));
        queue.add(B, Cause.of("other"));
        assertThat(queue.take(Duration.ofMinutes(1)).key()).isEqualTo(B);
        assertThat(queue.load().retrying()).isOne();

        queue.add(A, Cause.of("mended"));

        assertThat(queue.take(Duration.ofMinutes(1)))
                .extracting(Work::key, Work::failures)
                .containsExactly(A, 1);
    }

    @Test
    void newsDoesNotCutAHoldShort() throws InterruptedException {
        queue.add(A, Cause.of("first"));
        queue.finish(queue.take(Duration.ofMinutes(1)).key(), cause -> false, new Next(null, NEVER));
        queue.add(A, Cause.of("news"));
        queue.add(B, Cause.of("other"));

        assertThat(queue.take(Duration.ofMinutes(1)).key()).isEqualTo(B);
        assertThat(queue.load().queued()).isOne();
    }

    @Test
    void aKeyThatIsStillWithAWorkerIsNotHandedOutWhenTheLeadComesBack() throws InterruptedException {
        queue.add(A, Cause.of("first"));
        queue.take(Duration.ofMinutes(1));
        queue.setOpen(false);
        queue.add(B, Cause.of("standby"));
        queue.setOpen(true);
        queue.add(A, Cause.of("start"));
        assertThat(queue.load().queued()).isZero();

        queue.finish(A, cause -> false, DONE);

        assertThat(queue.take(Duration.ofMinutes(1)).key()).isEqualTo(A);
    }
}
