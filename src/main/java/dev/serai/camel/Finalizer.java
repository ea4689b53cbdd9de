package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Patch;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.Exchange;

/**
 * {@code cluster:finalizer}: adds or removes one on the watched object, and only on the version that the pass saw. The
 * steps after an {@code add} may count on it: the route ends here if the object is going without it.
 */
final class Finalizer extends WriteStep {
    private final boolean adding;
    private final String finalizer;

    Finalizer(ClusterEndpoint endpoint) {
        super(endpoint);
        this.adding = options.has(Option.ADD);
        if (adding == options.has(Option.REMOVE)) {
            throw new IllegalArgumentException(options + " needs either the option add or the option remove");
        }
        options.require(adding ? Option.ADD : Option.REMOVE);
        this.finalizer = options.constant(adding ? Option.ADD : Option.REMOVE);
    }

    @Override
    void write(Exchange exchange, Pass pass, Writer writer) {
        Pass.Subject subject = pass.requireSubject(options.toString());
        requireAwaited(exchange);
        synchronized (pass.subjectLock()) {
            write(exchange, pass, writer, subject);
        }
    }

    private void write(Exchange exchange, Pass pass, Writer writer, Pass.Subject subject) {
        Resource current = Objects.requireNonNull(
                        pass.seen(subject.cluster(), subject.object().ref()))
                .orElse(null);
        Json object = current == null ? Json.ABSENT : current.json();
        List<String> finalizers = new ArrayList<>(Metadata.of(object).finalizers());
        if (finalizers.contains(finalizer) == adding) {
            return;
        }
        if (current == null || adding && Metadata.of(object).terminating()) {
            pass.halt(exchange);
            return;
        }
        if (adding) {
            finalizers.add(finalizer);
        } else {
            finalizers.removeIf(finalizer::equals);
        }
        Map<String, Object> desired = object.toMap();
        new Patch(List.of("metadata", "finalizers"), finalizers).applyTo(desired);
        try {
            writer.finalizers(current, Json.of(desired), List.of(current.uid(), finalizer, adding));
            exchange.getMessage().setHeader(Headers.WRITTEN, true);
        } catch (ClusterException e) {
            if (!Writer.isStale(e)) {
                throw e;
            }
            pass.supersede(exchange);
        }
    }
}
