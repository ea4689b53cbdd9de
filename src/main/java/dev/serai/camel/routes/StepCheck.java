package dev.serai.camel.routes;

import dev.serai.camel.ClusterEndpoint;
import dev.serai.camel.RouteModel;
import dev.serai.resource.Text;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.component.bean.BeanEndpoint;
import org.apache.camel.model.BeanDefinition;
import org.apache.camel.model.ChoiceDefinition;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.ExpressionNode;
import org.apache.camel.model.FilterDefinition;
import org.apache.camel.model.LogDefinition;
import org.apache.camel.model.ProcessDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.ValidateDefinition;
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
        if (context.getEndpoint(uri) instanceof ClusterEndpoint endpoint
                && !endpoint.options().operation().consumes()) {
            throw new IllegalArgumentException(
                    endpoint.options() + " is a step; start a route from cluster:watch or cluster:admit");
        }
        if (RouteModel.target(uri, context).startsWith("platform-http:")) {
            throw new IllegalArgumentException("the HTTP port is the webhook's; answer requests with cluster:admit");
        }
    }

    void step(ProcessorDefinition<?> step) {
        if ("true".equals(step.getDisabled())) {
            return;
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
        } else if (step instanceof ChoiceDefinition choice) {
            choice.getWhenClauses().forEach(when -> expression(when.getExpression(), true));
        } else if (step instanceof ExpressionNode node && node.getExpression() != null) {
            if (step instanceof EnrichDefinition) {
                dynamic(String.valueOf(node.getExpression().getExpression()));
            }
            expression(node.getExpression(), step instanceof FilterDefinition || step instanceof ValidateDefinition);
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
