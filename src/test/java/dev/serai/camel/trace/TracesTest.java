package dev.serai.camel.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.camel.trace.PassRecord.StepRecord;
import dev.serai.cluster.Query;
import dev.serai.resource.Change;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What stays on record, of a route's passes and within one. */
class TracesTest {
    private static final String HEAVY = "x".repeat(100_000);

    private final Traces traces = new Traces();

    @Test
    void aPassGivesWayOnlyToItsLike() {
        begin("unlucky", "failed once").end(PassOutcome.FAILED, new IllegalStateException("no"));
        Trace writer = begin("writer", "wrote");
        writer.event("home", ref("writer"), "Hello");
        writer.end(PassOutcome.DONE, null);
        Trace careful = begin("careful", "caught");
        careful.steps().ended(careful.steps().began("stumble", "work", null, 0), new IllegalStateException("no"));
        careful.end(PassOutcome.DONE, null);

        for (int i = 0; i < 30; i++) {
            begin("busy", HEAVY).end(PassOutcome.DONE, null);
            begin("hopeless", HEAVY).end(PassOutcome.FAILED, new IllegalStateException("never"));
        }

        assertThat(traces.recent()).extracting(PassRecord::cause).startsWith("failed once", "wrote", "caught");
        assertThat(traces.recent().stream().mapToInt(PassRecord::weight).sum()).isLessThan(3 << 20);
        assertThat(traces.tallies().get("work").dropped())
                .isEqualTo(63 - traces.recent().size());
    }

    @Test
    void aWritesDiffIsTheSameWhenItIsReadLateAndHoldsNoSecret() {
        Change change = new Change(version("ConfigMap", "one"), version("ConfigMap", "https://bob:hunter2@vault"));
        Trace trace = begin("ada", "");
        trace.wrote("home", "update", change);
        trace.guard(version("Secret", "b25lIG1vcmU="));
        trace.wrote("home", "update", new Change(version("ConfigMap", "one"), version("ConfigMap", "one more")));

        assertThat(trace.end(PassOutcome.DONE, null).writes())
                .extracting(write -> String.join("", write.diff()))
                .containsExactly(
                        "~ data.a: \"one\" -> \"https://(hidden)@vault\"", "~ data.a: \"(hidden)\" -> \"(hidden)\"");
    }

    private static Resource version(String kind, String value) {
        return Resource.of(Json.of(Map.of("kind", kind, "metadata", Map.of("name", "a"), "data", Map.of("a", value))));
    }

    @Test
    void anObjectIsFailingUntilAPassOverItSettles() {
        begin("ada", "").end(PassOutcome.FAILED, new IllegalStateException("no"));
        begin("ada", "").end(PassOutcome.FAILED, new IllegalStateException("no"));
        begin("bob", "").end(PassOutcome.DONE, null);
        begin("ada", "").end(PassOutcome.SUPERSEDED, null);
        assertThat(traces.tallies().get("work")).isEqualTo(new Traces.Tally(2, 1, 0));

        begin("ada", "").end(PassOutcome.DONE, null);
        assertThat(traces.tallies().get("work")).isEqualTo(new Traces.Tally(2, 0, 0));
    }

    @Test
    void branchesThatTakeTurnsAreToldOneAfterTheOther() {
        Trace trace = begin("ada", "");
        StepLog log = trace.steps();
        StepLog.Entry fork = log.began("fork", "work", null, 0);
        StepLog.Entry left = log.began("left", "work", fork, 0);
        StepLog.Entry right = log.began("right", "work", fork, 1);
        log.ended(log.began("in-right", "other", right, 1), null);
        log.ended(log.began("in-left", "work", left, 0), null);
        log.ended(log.began("after-left", "work", fork, 0), null);
        List.of(left, right, fork).forEach(entry -> log.ended(entry, null));

        PassRecord pass = trace.end(PassOutcome.DONE, null);

        assertThat(pass.steps())
                .extracting(step -> step.depth() + step.id())
                .containsExactly("0fork", "1left", "2in-left", "1after-left", "1right", "2in-right");
        assertThat(pass.through()).containsExactly("other");
    }

    @Test
    void theLastFailureIsKeptHoweverManyWereCaughtAndAllElseIsCounted() {
        Trace trace = begin("ada", "");
        StepLog log = trace.steps();
        for (int i = 0; i < 1000; i++) {
            log.ended(log.began("try", "work", null, 0), new IllegalStateException("caught " + i));
        }
        IntStream.range(0, 130).forEach(i -> trace.read("home", Kind.SECRET, Query.ALL, "0 found"));
        Exception fatal = new IllegalStateException("fatal");
        StepLog.Entry call = log.began("call", "work", null, 0);
        log.ended(log.began("last", "late", call, 0), fatal);
        log.ended(call, fatal);

        PassRecord pass = trace.end(PassOutcome.FAILED, fatal);

        assertThat(pass.steps()).extracting(StepRecord::error).endsWith("caught 999", "", "fatal");
        assertThat(pass.steps().size() + pass.omitted().steps()).isEqualTo(1002);
        assertThat(pass.steps()).hasSize(111);
        assertThat(pass.omitted().reads()).isEqualTo(30);
        assertThat(pass.through()).containsExactly("late");
    }

    private Trace begin(String name, String cause) {
        return traces.begin("work", ref(name), cause, 0);
    }

    private static Ref ref(String name) {
        return new Ref(Kind.NAMESPACE, "", name);
    }
}
