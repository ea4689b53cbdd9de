package dev.serai.camel.beans;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.apache.camel.BeanScope;
import org.apache.camel.Body;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Header;
import org.apache.camel.Variable;
import org.apache.camel.component.bean.BeanInfo;
import org.apache.camel.language.bean.BeanExpression;
import org.apache.camel.support.ExpressionAdapter;
import org.jspecify.annotations.Nullable;

/** A bean's method that is given only parts of the message. It cannot change the exchange, and so needs no copy of it. */
final class BoundMethod extends ExpressionAdapter {
    private static final Set<Class<?>> PARTS = Set.of(Body.class, Header.class, Variable.class);

    private final BeanExpression usual;
    private final BoundCall call;

    private BoundMethod(BeanExpression usual, BoundCall call) {
        this.usual = usual;
        this.call = call;
    }

    /** Empty for any other call, and where Camel does more with the result. */
    static Optional<Expression> of(BeanExpression usual, CamelContext context) {
        Object bean =
                usual.getBeanName() == null || usual.getScope() != BeanScope.Singleton || usual.getResultType() != null
                        ? null
                        : context.getRegistry().lookupByName(usual.getBeanName());
        if (bean == null) {
            return Optional.empty();
        }
        BeanInfo methods =
                new BeanInfo(context, bean.getClass(), usual.getParameterMappingStrategy(), usual.getBeanComponent());
        return BoundCall.of(bean, methods, usual.getMethod(), context)
                .filter(call -> onlyAnswers(call.method()))
                .map(call -> new BoundMethod(usual, call));
    }

    private static boolean onlyAnswers(Method method) {
        Class<?> result = method.getReturnType();
        return result != void.class
                && result != Object.class
                && !Callable.class.isAssignableFrom(result)
                && !CompletionStage.class.isAssignableFrom(result)
                && Stream.of(method.getParameters()).allMatch(BoundMethod::isPart);
    }

    private static boolean isPart(Parameter parameter) {
        return Stream.of(parameter.getAnnotations()).anyMatch(mark -> PARTS.contains(mark.annotationType()));
    }

    @Override
    public @Nullable Object evaluate(Exchange exchange) {
        return call.on(exchange);
    }

    @Override
    public String toString() {
        return usual.toString();
    }
}
