package dev.serai.camel;

import dev.serai.camel.pass.Backoff;
import dev.serai.cluster.ClusterException;
import org.apache.camel.Exchange;

/**
 * The failure that a handler has caught, for a bean that knows nothing of clusters.
 *
 * @param code the HTTP status of a refusal, 0 if no answer came, and 500 for any other failure
 */
public record Caught(int code, String message) {
    public static Caught in(Exchange exchange) {
        Exception failure = exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class);
        return Backoff.among(failure, ClusterException.class)
                .map(refusal -> new Caught(refusal.code(), String.valueOf(refusal.getMessage())))
                .orElseGet(() -> new Caught(500, failure == null ? "" : String.valueOf(failure.getMessage())));
    }
}
