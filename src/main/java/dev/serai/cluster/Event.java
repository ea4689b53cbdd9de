package dev.serai.cluster;

import dev.serai.resource.Redaction;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;

/** A Kubernetes Event about an object. */
public record Event(Resource about, Type type, String reason, String message) {
    private static final int REASON_LIMIT = 128;
    private static final int MESSAGE_LIMIT = 1024;

    public enum Type {
        Normal,
        Warning
    }

    public Event {
        reason = Text.cut(reason, REASON_LIMIT);
        message = Text.cut(Redaction.text(message), MESSAGE_LIMIT);
    }
}
