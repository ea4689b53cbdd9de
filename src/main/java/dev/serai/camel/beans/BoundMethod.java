package dev.serai.camel.beans;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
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
import org.apache.camel.component.bean.MethodInfo;
import org.apache.camel.language.bean.BeanExpression;
import org.apache.camel.support.ExpressionAdapter;
import org.apache.camel.support.ObjectHelper;
import org.jspecify.annotations.Nullable;

/** A bean's method that is given only parts of the message. It cannot change the exchange, and so needs no copy of it. */
final class BoundMethod extends ExpressionAdapter {
    private static final Set<Class<?>> PARTS = Set.of(Body.class, Header.class, Variable.class);

    private final BeanExpression call;
    private final Object bean;
    private final MethodInfo method;

    private BoundMethod(BeanExpression call, Object bean, MethodInfo method) {
        this.call = call;
        this.bean = bean;
        this.method = method;
    }

    /** Empty for any other call, and where Camel has a choice of methods or does more with the result. */
    static Optional<Expression> of(BeanExpression call, CamelContext context) {
        Object bean =
                call.getBeanName() == null || call.getScope() != BeanScope.Singleton || call.getResultType() != null
                        ? null
                        : context.getRegistry().lookupByName(call.getBeanName());
        if (bean == null) {
            return Optional.empty();
        }
        List<MethodInfo> named = new BeanInfo(
                        context, bean.getClass(), call.getParameterMappingStrategy(), call.getBeanComponent())
                .getMethods().stream()
                        .filter(each -> each.getMethod().getName().equals(call.getMethod()))
                        .toList();
        return named.size() == 1 && isPlain(named.get(0))
                ? Optional.of(new BoundMethod(call, bean, named.get(0)))
                : Optional.empty();
    }

    private static boolean isPlain(MethodInfo info) {
        Method method = info.getMethod();
        Class<?> result = method.getReturnType();
        return method.getAnnotations().length == 0
                && result != void.class
                && result != Object.class
                && !Callable.class.isAssignableFrom(result)
                && !CompletionStage.class.isAssignableFrom(result)
                && info.hasParameters()
                && Stream.of(method.getParameters()).allMatch(BoundMethod::isPart);
    }

    private static boolean isPart(Parameter parameter) {
        return Stream.of(parameter.getAnnotations()).anyMatch(mark -> PARTS.contains(mark.annotationType()));
    }

    // As Camel's does, it leaves a failure on the exchange.
    @Override
    public @Nullable Object evaluate(Exchange exchange) {
        try {
            return ObjectHelper.invokeMethodSafe(
                    method.getMethod(), bean, method.getParametersExpression().evaluate(exchange, Object[].class));
        } catch (InvocationTargetException e) {
            exchange.setException(e.getTargetException());
        } catch (IllegalAccessException | RuntimeException e) {
            exchange.setException(e);
        }
        return null;
    }

    @Override
    public String toString() {
        return call.toString();
    }
}
