package dev.serai.webhook;

import dev.serai.resource.Text;
import org.slf4j.Logger;

/** Logs a lasting trouble once, however often it is met. Not thread-safe. */
final class Complaint {
    private final Logger log;
    private String last = "";

    Complaint(Logger log) {
        this.log = log;
    }

    void raise(String sentence) {
        if (!sentence.equals(last)) {
            last = sentence;
            log.warn("{}", Text.line(sentence));
        }
    }

    void clear() {
        last = "";
    }
}
