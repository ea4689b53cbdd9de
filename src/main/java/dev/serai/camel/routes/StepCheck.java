package dev.serai.camel.routes;

import dev.serai.camel.ClusterEndpoint;
import dev.serai.camel.RouteModel;
import dev.serai.resource.Text;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.component.bean.BeanEndpoint;
import org.apache.camel.model.BeanDefinition;
import org.apache.camel.model.CatchDefinition;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.ExpressionNode;
import org.apache.camel.model.FilterDefinition;
import org.apache.camel.model.LogDefinition;
import org.apache.camel.model.LoopDefinition;
import org.apache.camel.model.OnExceptionDefinition;
import org.apache.camel.model.ProcessDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.SplitDefinition;
import org.apache.camel.model.ThrowExceptionDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.TryDefinition;
import org.apache.camel.model.ValidateDefinition;
import org.apache.camel.model.WhenDefinition;
import org.apache.camel.model.language.ExpressionDefinition;
import org.apache.camel.model.language.MethodCallExpression;
import org.apache.camel.reifier.language.ExpressionReifier;
import org.jspecify.annotations.Nullable;

/**
 * Resolves what one step names: its endpoint, bean or expression. Camel would find these faults too, but without the
 * line, and some only when the first message comes.
 */
record StepCheck(CamelContext context) {
    void from(String uri) {
        if (RouteModel.target(uri, context).startsWith("platform-http:")) {
            throw new IllegalArgumentException("the HTTP port is the webhook's; answer requests with cluster:admit");
        }
        if (context.getEndpoint(uri) instanceof ClusterEndpoint endpoint
                && !endpoint.options().operation().consumes()) {
            throw new IllegalArgumentException(
                    endpoint.options() + " is a step; start a route from cluster:watch or cluster:admit");
        }
    }

    void step(ProcessorDefinition<?> step) {
        if ("true".equals(step.getDisabled())) {
            return;
        }
        if (needsSteps(step) && step.getOutputs().isEmpty()) {
            throw new IllegalArgumentException(
                    "this " + step.getShortName() + " has no steps; indent them under its key steps");
        }
        if (step instanceof ExpressionNode node
                && node.getExpression() == null
                && (needsSteps(step) || step.getShortName().startsWith("set"))) {
            throw new IllegalArgumentException(
                    "this " + step.getShortName() + " has no expression; give it one, such as simple");
        }
        if (step instanceof SendDefinition<?> send) {
            to(send.getEndpointUri());
        } else if (step instanceof ToDynamicDefinition dynamic) {
            dynamic(dynamic.getUri());
        } else if (step instanceof BeanDefinition call && call.getRef() != null) {
            bean(call.getRef(), call.getMethod());
        } else if (step instanceof ProcessDefinition call && call.getRef() != null) {
            bean(call.getRef(), null);
        } else if (step instanceof LogDefinition log) {
            context.resolveLanguage("simple")
                    .createExpression(context.resolvePropertyPlaceholders(log.getMessage()))
                    .init(context);
        } else if (step instanceof ThrowExceptionDefinition thrown && thrown.getExceptionType() != null) {
            exception(thrown.getExceptionType());
        } else if (step instanceof CatchDefinition handler) {
            handler.getExceptions().forEach(this::exception);
        } else if (step instanceof OnExceptionDefinition handler) {
            handler.getExceptions().forEach(this::exception);
            Stream.of(handler.getHandled(), handler.getContinued(), handler.getRetryWhile())
                    .filter(Objects::nonNull)
                    .forEach(test -> expression(test.getExpressionType(), true));
        } else if (step instanceof TryDefinition attempt
                && attempt.getCatchClauses().isEmpty()
                && attempt.getFinallyClause() == null) {
            throw new IllegalArgumentException("this doTry has neither a doCatch nor a doFinally; add one");
        } else if (step instanceof ExpressionNode node && node.getExpression() != null) {
            if (step instanceof EnrichDefinition) {
                dynamic(String.valueOf(node.getExpression().getExpression()));
            }
            expression(node.getExpression(), step instanceof FilterDefinition || step instanceof ValidateDefinition);
        }
    }

    void when(WhenDefinition when) {
        if ("true".equals(when.getDisabled())) {
            return;
        }
        if (when.getExpression() == null) {
            throw new IllegalArgumentException("this when has no condition; give it one, such as simple");
        }
        expression(when.getExpression(), true);
    }

    private static boolean needsSteps(ProcessorDefinition<?> step) {
        return step instanceof FilterDefinition || step instanceof SplitDefinition || step instanceof LoopDefinition;
    }

    private void exception(String name) {
        Class<?> type = context.getClassResolver().resolveClass(context.resolvePropertyPlaceholders(name));
        if (type == null || !Throwable.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException("there is no exception class " + Text.quote(name)
                    + "; write its full name, such as java.lang.IllegalStateException");
        }
    }

    private void to(String uri) {
        var endpoint = context.getEndpoint(uri);
        if (endpoint instanceof ClusterEndpoint cluster) {
            cluster.createProducer();
        } else if (endpoint instanceof BeanEndpoint call) {
            bean(call.getBeanName(), call.getMethod());
        }
    }

    private static void dynamic(String uri) {
        if (uri.startsWith("cluster:")) {
            throw new IllegalArgumentException(
                    "a computed cluster: URI declares nothing; use a plain to step, and put expressions in its options");
        }
    }

    private void expression(ExpressionDefinition expression, boolean test) {
        if (expression instanceof MethodCallExpression call && call.getRef() != null) {
            bean(call.getRef(), call.getMethod());
        } else if (test) {
            ExpressionReifier.reifier(context, expression).createPredicate();
        } else {
            ExpressionReifier.reifier(context, expression).createExpression();
        }
    }

    private void bean(String ref, @Nullable String method) {
        if (ref.contains(":")) {
            return;
        }
        Object bean =
                context.getRegistry().lookupByName(context.resolvePropertyPlaceholders(ref.replaceFirst("^#", "")));
        if (bean == null) {
            throw new IllegalArgumentException("there is no bean " + Text.quote(ref));
        }
        List<String> methods = Arrays.stream(bean.getClass().getMethods())
                .filter(each -> each.getDeclaringClass() != Object.class)
                .map(Method::getName)
                .distinct()
                .sorted()
                .toList();
        if (method != null && method.matches("\\w+") && !methods.contains(method)) {
            throw new IllegalArgumentException(
                    "bean " + ref + " has no method " + Text.quote(method) + "; choose among " + methods);
        }
    }
}
