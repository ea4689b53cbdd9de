package dev.serai.camel;

import dev.serai.camel.pass.Backoff;
import dev.serai.camel.pass.Pass;
import dev.serai.camel.pass.WriteContests;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Event;
import dev.serai.resource.Finding;
import dev.serai.resource.Text;
import org.apache.camel.Exchange;
import org.slf4j.LoggerFactory;

/** {@code cluster:event}: a Kubernetes Event about the watched object. A Warning is also a finding. */
final class EventStep extends Step {
    EventStep(ClusterEndpoint endpoint) {
        super(endpoint);
        options.require(Option.REASON, Option.MESSAGE);
        type(options.ifConstant(Option.TYPE));
    }

    @Override
    void process(Exchange exchange, Pass pass) {
        Pass.Subject subject = pass.requireSubject(options.toString());
        Event event = new Event(
                subject.object(),
                type(options.text(Option.TYPE, exchange)),
                pass.trace().safe(options.text(Option.REASON, exchange)),
                pass.trace().safe(options.text(Option.MESSAGE, exchange)));
        if (event.type() == Event.Type.Warning) {
            pass.found(Finding.of(subject.object().ref(), Finding.Severity.WARNING, event.reason(), event.message()));
        }
        Exception caught = exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class);
        // Writer has recorded WriteContested for a contested write, so a handler's Event would say it twice.
        if (Backoff.among(caught, WriteContests.Contested.class).isPresent()) {
            return;
        }
        try {
            new Writer(component, pass, subject.cluster()).event(event);
        } catch (ClusterException e) {
            if (caught == null) {
                throw e;
            }
            // The failure that is being reported matters more, and brings a retry.
            LoggerFactory.getLogger(pass.trace().route())
                    .debug("No Event on {}: {}", subject.object(), Text.line(String.valueOf(e.getMessage())));
        }
    }

    private Event.Type type(String text) {
        return switch (text) {
            case "", "Normal" -> Event.Type.Normal;
            case "Warning" -> Event.Type.Warning;
            default -> throw options.bad(Option.TYPE, "must be Normal or Warning, not " + Text.quote(text));
        };
    }
}
