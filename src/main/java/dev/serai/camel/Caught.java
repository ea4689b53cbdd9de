package dev.serai.camel;

import dev.serai.camel.pass.Backoff;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.UnknownFieldException;
import org.apache.camel.Exchange;

/**
 * The failure that a handler has caught, for a bean that knows nothing of clusters.
 *
 * @param code the HTTP status of a refusal, 0 if no answer came, and 500 for any other failure
 * @param unknownField whether it is a refusal of a field that the server would have dropped
 */
public record Caught(int code, String message, boolean unknownField) {
    public static Caught in(Exchange exchange) {
        Exception failure = exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class);
        return Backoff.among(failure, ClusterException.class)
                .map(refusal -> new Caught(
                        refusal.code(), String.valueOf(refusal.getMessage()), refusal instanceof UnknownFieldException))
                .orElseGet(() -> new Caught(500, failure == null ? "" : String.valueOf(failure.getMessage()), false));
    }
}
