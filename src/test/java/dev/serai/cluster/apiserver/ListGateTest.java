package dev.serai.cluster.apiserver;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ListGateTest {
    @Test
    void onlySoManyRunAndRetriesWaitBehindFirstTries() {
        ListGate gate = new ListGate(1);
        ListGate.Turn running = gate.enter(false);
        ListGate.Turn retry = gate.enter(true);
        ListGate.Turn givenUp = gate.enter(false);
        ListGate.Turn first = gate.enter(false);
        assertThat(running.come()).isDone();
        givenUp.leave();
        assertThat(first.come()).isNotDone();

        running.leave();
        running.leave();
        assertThat(first.come()).isDone();
        assertThat(retry.come()).isNotDone();

        first.leave();
        assertThat(retry.come()).isDone();
        assertThat(givenUp.come()).isNotDone();
    }
}
