package dev.serai.camel.beans;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.component.bean.BeanInfo;
import org.apache.camel.component.bean.MethodInfo;
import org.jspecify.annotations.Nullable;

/** One method of one bean, and Camel's own way to its arguments. */
record BoundCall(Object bean, Method method, Expression arguments) {
    /** Empty where Camel has a choice of methods, or an annotation may have it do more than call. */
    static Optional<BoundCall> of(Object bean, BeanInfo methods, @Nullable String name, CamelContext context) {
        List<MethodInfo> named = methods.getMethods().stream()
                .filter(each -> each.getMethod().getName().equals(name))
                .toList();
        if (named.size() != 1
                || !named.get(0).hasParameters()
                || !isPlain(named.get(0).getMethod())) {
            return Optional.empty();
        }
        Expression arguments = named.get(0).getParametersExpression();
        arguments.init(context);
        return Optional.of(new BoundCall(bean, named.get(0).getMethod(), arguments));
    }

    private static boolean isPlain(Method method) {
        return method.getAnnotations().length == 0
                && Modifier.isPublic(
                        method.getModifiers() & method.getDeclaringClass().getModifiers());
    }

    /** As Camel does, it leaves a failure on the exchange. */
    @Nullable
    Object on(Exchange exchange) {
        try {
            return method.invoke(bean, arguments.evaluate(exchange, Object[].class));
        } catch (InvocationTargetException e) {
            exchange.setException(e.getTargetException());
        } catch (IllegalAccessException | RuntimeException e) {
            exchange.setException(e);
        }
        return null;
    }
}
