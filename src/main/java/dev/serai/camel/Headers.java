package dev.serai.camel;

import dev.serai.resource.Ref;
import org.apache.camel.Message;

/** The headers that {@code cluster:} endpoints set. They start with Camel, so that camel-http does not send them on. */
public final class Headers {
    /** {@code Kind.group} of the object. */
    public static final String KIND = "CamelClusterKind";

    public static final String NAMESPACE = "CamelClusterNamespace";
    public static final String NAME = "CamelClusterName";

    /** Why the pass runs, as a trace tells it. */
    public static final String CAUSE = "CamelClusterCause";

    /** {@code ADDED}, {@code MODIFIED} or {@code DELETED}, under camel-kubernetes's name. */
    public static final String ACTION = "CamelKubernetesEventAction";

    /** After a write endpoint: whether it sent anything. */
    public static final String WRITTEN = "CamelClusterWritten";

    /** In an admission route: {@code CREATE}, {@code UPDATE}, {@code DELETE} or {@code CONNECT}. */
    public static final String OPERATION = "CamelClusterOperation";

    /** In an admission route: the API version that the client used, such as {@code v2}. */
    public static final String VERSION = "CamelClusterVersion";

    private Headers() {}

    static void name(Message message, Ref object) {
        message.setHeader(KIND, object.kind().toString());
        message.setHeader(NAMESPACE, object.namespace());
        message.setHeader(NAME, object.name());
    }
}
