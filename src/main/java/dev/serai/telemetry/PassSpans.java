package dev.serai.telemetry;

import static io.opentelemetry.api.common.AttributeKey.stringArrayKey;

import dev.serai.camel.trace.PassOutcome;
import dev.serai.camel.trace.PassRecord;
import dev.serai.camel.trace.PassRecord.StepRecord;
import dev.serai.camel.trace.PassRecord.Write;
import dev.serai.resource.Ref;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Tells a pass as one trace: a span for it, and one for each step. It has only the record, which is redacted already. */
record PassSpans(Tracer tracer) {
    void record(PassRecord pass) {
        Span span = tracer.spanBuilder(pass.route())
                .setNoParent()
                .setSpanKind(pass.admission() ? SpanKind.SERVER : SpanKind.INTERNAL)
                .setStartTimestamp(pass.began())
                .startSpan();
        Instant ended = pass.began().plusNanos(pass.nanos());
        if (span.isRecording()) {
            describe(pass, span);
            pass.writes().forEach(write -> span.addEvent("write", attributes(write), ended));
            steps(pass, span);
        }
        span.end(ended);
    }

    private static void describe(PassRecord pass, Span span) {
        span.setAttribute("serai.route", pass.route())
                .setAttribute("serai.pass", pass.id())
                .setAttribute("serai.cause", pass.cause())
                .setAttribute("serai.outcome", pass.outcome().toString())
                .setAttribute("serai.retry", pass.retry());
        Ref object = pass.object();
        if (object != null) {
            span.setAttribute("serai.object", object.locator());
        }
        list(span, "serai.changed", pass.changed().stream().map(Ref::locator).toList());
        list(span, "serai.reads", pass.reads());
        list(
                span,
                "serai.patched",
                pass.patches().stream()
                        .map(patch -> String.join(".", patch.path()))
                        .toList());
        if (pass.omitted().steps() > 0) {
            span.setAttribute("serai.omitted_steps", pass.omitted().steps());
        }
        if (pass.outcome() == PassOutcome.FAILED) {
            span.setStatus(StatusCode.ERROR, pass.error());
        } else if (pass.outcome() == PassOutcome.DENIED) {
            span.setAttribute("serai.denial", pass.error());
        }
    }

    private static void list(Span span, String key, List<String> values) {
        if (!values.isEmpty()) {
            span.setAttribute(stringArrayKey(key), values);
        }
    }

    private static Attributes attributes(Write write) {
        return Attributes.builder()
                .put("serai.verb", write.verb())
                .put("serai.cluster", write.cluster())
                .put("serai.object", write.object())
                .put(stringArrayKey("serai.diff"), write.diff())
                .build();
    }

    private void steps(PassRecord pass, Span root) {
        // The pass's span, and then the last step of each depth.
        List<Span> outer = new ArrayList<>(List.of(root));
        for (StepRecord step : pass.steps()) {
            outer.subList(Math.min(step.depth() + 1, outer.size()), outer.size())
                    .clear();
            Instant began = pass.began().plusNanos(step.startNanos());
            Span span = tracer.spanBuilder(step.id())
                    .setParent(Context.root().with(outer.get(outer.size() - 1)))
                    .setStartTimestamp(began)
                    .setAttribute("serai.route", step.route().isEmpty() ? pass.route() : step.route())
                    .startSpan();
            if (step.failed()) {
                span.setStatus(StatusCode.ERROR, step.error());
            }
            if (step.running()) {
                span.setAttribute("serai.unfinished", true);
            }
            span.end(began.plusNanos(step.nanos()));
            outer.add(span);
        }
    }
}
