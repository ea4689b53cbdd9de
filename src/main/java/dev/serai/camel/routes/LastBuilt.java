package dev.serai.camel.routes;

import java.util.Objects;
import org.apache.camel.CamelContext;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.ProcessorFactory;
import org.apache.camel.support.PluginHelper;
import org.jspecify.annotations.Nullable;

/** Knows which step Camel last began to build, since its failure to build one names no line. */
final class LastBuilt implements ProcessorFactory {
    private final ProcessorFactory factory;
    private volatile @Nullable NamedNode step;

    private LastBuilt(ProcessorFactory factory) {
        this.factory = factory;
    }

    /** That of the context, with no step yet. */
    static LastBuilt in(CamelContext context) {
        ProcessorFactory factory = PluginHelper.getProcessorFactory(context);
        LastBuilt last = factory instanceof LastBuilt installed ? installed : new LastBuilt(factory);
        context.getCamelContextExtension().addContextPlugin(ProcessorFactory.class, last);
        last.step = null;
        return last;
    }

    @Nullable
    NamedNode step() {
        return step;
    }

    /** That step, or one round it that the failure names: Camel checks some only once it has built their insides. */
    static NamedNode blamed(NamedNode last, Throwable failure) {
        String cause = String.valueOf(
                Objects.requireNonNullElse(failure.getCause(), failure).getMessage());
        NamedNode blamed = last;
        for (NamedNode outer = last.getParent(); outer != null; outer = outer.getParent()) {
            if (!(outer instanceof RouteDefinition) && cause.contains(outer.toString())) {
                blamed = outer;
            }
        }
        return blamed;
    }

    @Override
    public Processor createProcessor(Route route, NamedNode definition) throws Exception {
        step = definition;
        return factory.createProcessor(route, definition);
    }

    @Override
    public Processor createChildProcessor(Route route, NamedNode definition, boolean mandatory) throws Exception {
        return factory.createChildProcessor(route, definition, mandatory);
    }

    @Override
    public Processor createProcessor(CamelContext context, String name, Object[] arguments) throws Exception {
        return factory.createProcessor(context, name, arguments);
    }
}
