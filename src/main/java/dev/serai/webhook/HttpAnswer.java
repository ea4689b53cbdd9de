package dev.serai.webhook;

import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** An HTTP answer with a JSON body. */
record HttpAnswer(int status, Map<String, Object> body) {
    static final String JSON = "application/json";

    private static final int MAX_SENTENCE = 1024;

    /** A Kubernetes Status, whose message the API server passes on to its user. */
    static HttpAnswer refusal(int status, String sentence) {
        String message = Text.cut(sentence, MAX_SENTENCE);
        return new HttpAnswer(
                status,
                Map.of("apiVersion", "v1", "kind", "Status", "status", "Failure", "code", status, "message", message));
    }

    void send(HttpServerResponse response) {
        if (!response.ended() && !response.closed()) {
            response.setStatusCode(status)
                    .putHeader(HttpHeaders.CONTENT_TYPE, JSON)
                    .end(Buffer.buffer(JsonText.bytes(body)));
        }
    }

    void send(Exchange exchange) {
        Message message = exchange.getMessage();
        message.setHeader(Exchange.HTTP_RESPONSE_CODE, status);
        message.setHeader(Exchange.CONTENT_TYPE, JSON);
        // Camel writes a ByteBuffer at once and with its length, but pumps a byte[] through a stream.
        message.setBody(ByteBuffer.wrap(JsonText.bytes(body)));
    }
}
