package dev.serai.webhook;

import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.util.Map;

/** An HTTP answer with a JSON body. */
record HttpAnswer(int status, byte[] body) {
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");
    private static final int MAX_SENTENCE = 1024;

    static HttpAnswer of(int status, Map<String, Object> body) {
        return new HttpAnswer(status, JsonText.bytes(body));
    }

    /** A Kubernetes Status, whose message the API server passes on to its user. */
    static HttpAnswer refusal(int status, String sentence) {
        String message = Text.cut(sentence, MAX_SENTENCE);
        return of(
                status,
                Map.of("apiVersion", "v1", "kind", "Status", "status", "Failure", "code", status, "message", message));
    }

    void send(HttpServerResponse response) {
        if (!response.ended() && !response.closed()) {
            response.setStatusCode(status)
                    .putHeader(HttpHeaders.CONTENT_TYPE, JSON)
                    .end(Buffer.buffer(body));
        }
    }
}
