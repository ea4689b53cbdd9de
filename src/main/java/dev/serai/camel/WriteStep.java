package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.camel.pass.Place;
import org.apache.camel.Exchange;

/** A step that may write. It says in a header whether it did, and does nothing in a pass that has been superseded. */
abstract class WriteStep extends Step {
    WriteStep(ClusterEndpoint endpoint) {
        super(endpoint);
    }

    abstract void write(Exchange exchange, Pass pass, Writer writer) throws InterruptedException;

    @Override
    final void process(Exchange exchange, Pass pass) throws InterruptedException {
        exchange.getMessage().setHeader(Headers.WRITTEN, false);
        if (pass.superseded()) {
            pass.supersede(exchange);
            return;
        }
        String target =
                declaresNothing() ? pass.requireSubject(options.toString()).cluster() : cluster;
        write(exchange, pass, new Writer(component, pass, target));
    }

    final void requireAwaited(Exchange exchange) {
        Place place = Place.find(exchange);
        if (place != null) {
            place.requireAwaited(options.toString());
        }
    }
}
