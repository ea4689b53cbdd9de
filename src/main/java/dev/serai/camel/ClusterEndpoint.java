package dev.serai.camel;

import java.util.List;
import org.apache.camel.Consumer;
import org.apache.camel.MultipleConsumersSupport;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultEndpoint;

/** One {@code cluster:} URI. It holds no state, and making it checks every option. */
public final class ClusterEndpoint extends DefaultEndpoint implements MultipleConsumersSupport {
    private final ClusterComponent component;
    private final Options options;
    private final List<Access> access;

    ClusterEndpoint(String uri, ClusterComponent component) {
        super(uri, component);
        this.component = component;
        this.options = new Options(uri, component.getCamelContext());
        this.access = Access.declaredBy(options);
        if (options.operation().consumes()) {
            consumer(exchange -> {});
        } else {
            createProducer();
        }
    }

    public Options options() {
        return options;
    }

    /** Empty for an endpoint that acts on the watched object, or on none. */
    public List<Access> access() {
        return access;
    }

    ClusterComponent component() {
        return component;
    }

    @Override
    public Producer createProducer() {
        return switch (options.operation()) {
            case GET -> new Get(this);
            case LIST -> new ListStep(this);
            case STATUS -> new Status(this);
            case FINALIZER -> new Finalizer(this);
            case EVENT -> new EventStep(this);
            case APPLY -> new Apply(this);
            case DELETE -> new Delete(this);
            case CONDITION, PATCH, DENY -> new Stage(this);
            case WATCH, ADMIT -> throw new IllegalArgumentException(options + " starts a route; use it under from");
        };
    }

    @Override
    public Consumer createConsumer(Processor processor) {
        return consumer(processor);
    }

    private Consumer consumer(Processor processor) {
        if (options.operation() == Operation.ADMIT) {
            return new Admit(this, processor);
        }
        if (options.operation() != Operation.WATCH) {
            throw new IllegalArgumentException(
                    options + " is a step; start a route from cluster:watch or cluster:admit");
        }
        if (options.flag(Option.BATCH)) {
            options.refuse("does not go with batch, which has one worker", Option.WORKERS);
            return new BatchWatch(this, processor);
        }
        options.refuse("needs batch: true", Option.KINDS, Option.CRD_LABEL, Option.INTERVAL, Option.WRITE_RATE);
        return new ObjectWatch(this, processor);
    }

    @Override
    public boolean isMultipleConsumersSupported() {
        return true;
    }
}
