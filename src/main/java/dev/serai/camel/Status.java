package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Condition;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.KindInfo;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Metadata;
import dev.serai.resource.Redaction;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;

/** {@code cluster:status}: merges the staged conditions into the watched object's, for the generation that was judged. */
final class Status extends WriteStep {

    Status(ClusterEndpoint endpoint) {
        super(endpoint);
    }

    @Override
    void write(Exchange exchange, Pass pass, Writer writer) {
        Pass.Subject subject = pass.requireSubject(options.toString());
        requireAwaited(exchange);
        Map<String, Object> fields = fields(exchange);
        if (pass.isOverMember()) {
            report(pass, fields);
            return;
        }
        synchronized (pass.subjectLock()) {
            write(exchange, pass, writer, subject, fields);
        }
    }

    private Map<String, Object> fields(Exchange exchange) {
        Object value = options.has(Option.VALUE) ? options.value(Option.VALUE, exchange) : null;
        if (value != null && !(value instanceof Map)) {
            throw options.bad(Option.VALUE, "must be an expression that gives a map of fields");
        }
        return value == null ? Map.of() : JsonText.reparsed(value).toMap();
    }

    // A report is stored nowhere and replaces the last, so its conditions have no time or generation.
    private static void report(Pass pass, Map<String, Object> fields) {
        Map<String, Object> report = new LinkedHashMap<>(fields);
        List<Condition> conditions = pass.decisions().conditions();
        if (!conditions.isEmpty()) {
            report.put("conditions", conditions.stream().map(Condition::toJson).toList());
        }
        pass.member().report(Json.of(Redaction.of(report, pass.trace()::safe)).toMap());
    }

    private static void write(
            Exchange exchange, Pass pass, Writer writer, Pass.Subject subject, Map<String, Object> fields) {
        Ref ref = subject.object().ref();
        Resource judged =
                Objects.requireNonNull(pass.seen(subject.cluster(), ref)).orElse(null);
        List<Condition> conditions = pass.decisions().conditions();
        if (judged == null || conditions.isEmpty() && fields.isEmpty()) {
            return;
        }
        for (Condition condition : conditions) {
            if (condition.status() == Condition.Status.FALSE) {
                Finding.Severity severity = condition.dangling() ? Finding.Severity.WARNING : Finding.Severity.ERROR;
                pass.found(Finding.of(
                        ref, severity, condition.reason(), pass.trace().safe(condition.message())));
            }
        }
        if (judged.whileParsed(() -> merge(exchange, writer, judged, conditions, fields))) {
            return;
        }
        // Another status writer must not be able to starve us, so a version with the same spec will do.
        Optional<Resource> latest = writer.port()
                .fetch(ref)
                .filter(object -> object.uid().equals(judged.uid()) && generation(object) == generation(judged));
        if (latest.isEmpty() || !merge(exchange, writer, latest.get(), conditions, fields)) {
            pass.supersede(exchange);
        }
    }

    /** False if that version of the object is no longer the latest. */
    private static boolean merge(
            Exchange exchange,
            Writer writer,
            Resource current,
            List<Condition> conditions,
            Map<String, Object> fields) {
        Json object = current.json();
        // Without the subresource, writing status would itself move the generation.
        boolean counted = writer.port()
                .describe(current.ref().kind())
                .map(KindInfo::hasStatus)
                .orElse(true);
        long generation = counted ? Metadata.of(object).generation() : 0;
        Json stored = object.get("status", "conditions");
        List<Object> merged = Condition.merge(stored, conditions, generation, Instant.now());
        Map<String, Object> status = MergePatch.apply(object.get("status"), Json.of(fields));
        if (!conditions.isEmpty()) {
            status.put("conditions", merged);
        }
        if (status.equals(object.get("status").value())) {
            return true;
        }
        Map<String, Object> desired = object.toMap();
        desired.put("status", status);
        try {
            writer.status(current, Json.of(desired), List.of(current.uid(), generation, conditions, fields));
        } catch (ClusterException e) {
            if (Writer.isStale(e)) {
                return false;
            }
            throw e;
        }
        exchange.getMessage().setHeader(Headers.WRITTEN, true);
        return true;
    }

    private static long generation(Resource object) {
        return Metadata.of(object.json()).generation();
    }
}
