package dev.serai.camel.beans;

import java.lang.reflect.Method;
import org.apache.camel.AsyncCallback;
import org.apache.camel.BeanScope;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.component.bean.BeanProcessor;
import org.apache.camel.spi.BeanProcessorFactory;
import org.apache.camel.support.PluginHelper;
import org.jspecify.annotations.Nullable;

/** Makes the {@code bean:} steps. One whose method returns nothing just calls it; all others stay Camel's. */
public final class BoundBeanSteps implements BeanProcessorFactory {
    private final BeanProcessorFactory camels;

    private static final class BoundStep extends BeanProcessor {
        private final BoundCall call;

        BoundStep(BeanProcessor usual, BoundCall call) {
            super(usual.getBeanHolder());
            this.call = call;
            setMethod(usual.getMethod());
        }

        @Override
        public void process(Exchange exchange) {
            call.on(exchange);
        }

        @Override
        public boolean process(Exchange exchange, AsyncCallback callback) {
            process(exchange);
            callback.done(true);
            return true;
        }
    }

    private BoundBeanSteps(BeanProcessorFactory camels) {
        this.camels = camels;
    }

    public static void install(CamelContext context) {
        BeanProcessorFactory own = new BoundBeanSteps(PluginHelper.getBeanProcessorFactory(context));
        context.getCamelContextExtension().addContextPlugin(BeanProcessorFactory.class, own);
    }

    @Override
    public Processor createBeanProcessor(CamelContext context, Object bean, Method method) throws Exception {
        return camels.createBeanProcessor(context, bean, method);
    }

    @Override
    public Processor createBeanProcessor(
            CamelContext context,
            @Nullable Object bean,
            @Nullable String type,
            @Nullable Class<?> beanClass,
            @Nullable String ref,
            @Nullable String method,
            BeanScope scope)
            throws Exception {
        Processor made = camels.createBeanProcessor(context, bean, type, beanClass, ref, method, scope);
        if (ref == null || scope != BeanScope.Singleton || !(made instanceof BeanProcessor usual)) {
            return made;
        }
        return BoundCall.of(usual.getBean(), usual.getBeanHolder().getBeanInfo(), method, context)
                .filter(call -> call.method().getReturnType() == void.class)
                .<Processor>map(call -> new BoundStep(usual, call))
                .orElse(made);
    }
}
