package dev.serai.camel.beans;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.CamelContext;
import org.apache.camel.Expression;
import org.apache.camel.language.bean.BeanExpression;
import org.apache.camel.language.bean.BeanLanguage;
import org.apache.camel.spi.LanguageResolver;
import org.apache.camel.support.PluginHelper;

/**
 * The language behind {@code method:}, and behind Simple's {@code ${body[spec][name]}}. For each message Camel cuts such
 * a path up anew, introspects each map on it, and copies the exchange. The plain cases are spared that; all others, and
 * so every failure of a path, stay Camel's.
 */
public final class BoundBeanLanguage extends BeanLanguage {
    /** Paths stand in route files, but a route could make them of a message. */
    private static final int MOST_PATHS = 1000;

    private final Map<String, KeyPath> paths = new ConcurrentHashMap<>();

    public static void install(CamelContext context) {
        LanguageResolver usual = PluginHelper.getLanguageResolver(context);
        LanguageResolver own =
                (name, camel) -> name.equals(LANGUAGE) ? new BoundBeanLanguage() : usual.resolveLanguage(name, camel);
        context.getCamelContextExtension().addContextPlugin(LanguageResolver.class, own);
    }

    /** @param properties as Camel has them: a result type, a bean, its method or path, and for {@code method:} four more */
    @Override
    public Expression createExpression(String expression, Object[] properties) {
        if (properties != null
                && properties.length == 3
                && properties[1] instanceof Map<?, ?> root
                && properties[2] instanceof String path
                && paths.size() < MOST_PATHS) {
            return paths.computeIfAbsent(path, KeyPath::of)
                    .from(root)
                    .orElseGet(() -> super.createExpression(expression, properties));
        }
        Expression usual = super.createExpression(expression, properties);
        return usual instanceof BeanExpression call && getCamelContext() != null
                ? BoundMethod.of(call, getCamelContext()).orElse(usual)
                : usual;
    }
}
