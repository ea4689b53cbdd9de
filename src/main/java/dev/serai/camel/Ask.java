package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.resource.Json;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** {@code cluster:request}, {@code exposure}, {@code impact} and {@code proof}: one of the {@link Questions}. */
final class Ask extends Step {
    private final ClusterEndpoint endpoint;
    private final AtomicBoolean open = new AtomicBoolean();

    Ask(ClusterEndpoint endpoint) {
        super(endpoint);
        this.endpoint = endpoint;
    }

    @Override
    void openCaches() {
        if (!open.getAndSet(true)) {
            component.questions().view().open(endpoint);
        }
    }

    @Override
    void closeCaches() {
        // Camel also stops a step that it never started.
        if (open.getAndSet(false)) {
            component.questions().view().close();
        }
    }

    @Override
    void process(Exchange exchange, Pass pass) throws InterruptedException {
        Questions questions = component.questions();
        Message message = exchange.getMessage();
        message.setBody(
                switch (options.operation()) {
                    case REQUEST ->
                        questions.request(
                                pass,
                                Json.of(
                                        options.has(Option.VALUE)
                                                ? options.value(Option.VALUE, exchange)
                                                : message.getBody()));
                    case EXPOSURE -> questions.exposure(pass, options.text(Option.NAMESPACE, exchange));
                    case IMPACT -> {
                        requireAdmission(pass);
                        yield questions.impact(pass, Objects.requireNonNull(pass.request()));
                    }
                    default ->
                        questions.proof(
                                pass,
                                options.has(Option.NAME)
                                        ? options.text(Option.NAME, exchange)
                                        : pass.requireSubject(options + " without a name")
                                                .object()
                                                .ref()
                                                .name());
                });
    }
}
