package dev.serai.console;

import dev.serai.resource.Text;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerRequest;
import java.util.Objects;

/** The query of a request. */
record Parameters(MultiMap values) {
    static Parameters of(HttpServerRequest request) {
        try {
            return new Parameters(request.params());
        } catch (IllegalArgumentException e) {
            throw new Refusal(400, "The query cannot be decoded; write % as %25.");
        }
    }

    /** Empty if absent. */
    String text(String name) {
        return Objects.requireNonNullElse(values.get(name), "");
    }

    int count(String name, int whenAbsent) {
        String text = text(name);
        if (!text.matches("\\d{0,9}")) {
            throw new Refusal(400, name + " is " + Text.quote(text) + "; give a number from 0 to 999999999.");
        }
        return text.isEmpty() ? whenAbsent : Integer.parseInt(text);
    }
}
