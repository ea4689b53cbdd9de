package dev.serai.camel;

import dev.serai.resource.Ref;
import org.apache.camel.Message;
import org.apache.camel.spi.Metadata;

/** The headers that {@code cluster:} endpoints set. They start with Camel, so that camel-http does not send them on. */
public final class Headers {
    @Metadata(label = "consumer", javaType = "String", description = "Kind.group of the object.")
    public static final String KIND = "CamelClusterKind";

    @Metadata(label = "consumer", javaType = "String", description = "Its namespace; empty if it has none.")
    public static final String NAMESPACE = "CamelClusterNamespace";

    @Metadata(label = "consumer", javaType = "String", description = "Its name.")
    public static final String NAME = "CamelClusterName";

    @Metadata(label = "consumer", javaType = "String", description = "Why the pass runs.")
    public static final String CAUSE = "CamelClusterCause";

    // camel-kubernetes's name for it.
    @Metadata(label = "consumer", javaType = "String", description = "ADDED, MODIFIED or DELETED.")
    public static final String ACTION = "CamelKubernetesEventAction";

    @Metadata(label = "producer", javaType = "Boolean", description = "Whether the last write step sent anything.")
    public static final String WRITTEN = "CamelClusterWritten";

    @Metadata(label = "consumer", javaType = "String", description = "admit: CREATE, UPDATE, DELETE or CONNECT.")
    public static final String OPERATION = "CamelClusterOperation";

    @Metadata(label = "consumer", javaType = "String", description = "admit: the API version that the client used.")
    public static final String VERSION = "CamelClusterVersion";

    @Metadata(
            label = "consumer",
            javaType = "Boolean",
            description = "watch: whether the object has a finalizer that the route adds or removes.")
    public static final String HELD = "CamelClusterHeld";

    @Metadata(label = "consumer", javaType = "String", description = "admit: the name of the user who asks.")
    public static final String USER = "CamelClusterUser";

    @Metadata(label = "consumer", javaType = "Boolean", description = "admit: whether the request will store nothing.")
    public static final String DRY_RUN = "CamelClusterDryRun";

    @Metadata(
            label = "consumer",
            javaType = "String",
            description = "admit: such as status; empty for the object itself.")
    public static final String SUBRESOURCE = "CamelClusterSubresource";

    @Metadata(label = "producer", javaType = "Boolean", description = "requeue: whether its time has come.")
    public static final String DUE = "CamelClusterDue";

    private Headers() {}

    static void name(Message message, Ref object) {
        message.setHeader(KIND, object.kind().toString());
        message.setHeader(NAMESPACE, object.namespace());
        message.setHeader(NAME, object.name());
    }
}
