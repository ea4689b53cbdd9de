package dev.serai.console;

import dev.serai.camel.RouteModel;
import dev.serai.camel.routes.RunningFile;
import dev.serai.resource.Redaction;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.NamedNode;
import org.apache.camel.model.CatchDefinition;
import org.apache.camel.model.ChoiceDefinition;
import org.apache.camel.model.DisabledAwareDefinition;
import org.apache.camel.model.ExpressionNode;
import org.apache.camel.model.FinallyDefinition;
import org.apache.camel.model.OnExceptionDefinition;
import org.apache.camel.model.OnWhenDefinition;
import org.apache.camel.model.OptionalIdentifiedDefinition;
import org.apache.camel.model.OtherwiseDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.TryDefinition;
import org.apache.camel.model.WhenDefinition;
import org.apache.camel.model.language.ExpressionDefinition;
import org.apache.camel.model.language.MethodCallExpression;
import org.jspecify.annotations.Nullable;

/** The steps of a running file as rows, each followed by those inside it. */
record StepRows(RunningFile running) {
    private static final int LONGEST_CONDITION = 200;

    /**
     * @param count how often it has been reached in this version of the file; null for a branch without steps, which
     *     nothing counts
     * @param branch whether it is one way through the row above it, or an error handler, rather than a step
     * @param named whether the file gives the id
     * @param condition what lets a message in; empty if nothing has to
     */
    record Step(
            String id,
            String description,
            String does,
            int depth,
            @Nullable Long count,
            boolean branch,
            boolean named,
            boolean disabled,
            String condition,
            int line) {}

    List<Step> of(List<? extends NamedNode> nodes) {
        List<Step> rows = new ArrayList<>();
        nodes.forEach(node -> add(node, 0, rows));
        return rows;
    }

    private void add(NamedNode node, int depth, List<Step> rows) {
        rows.add(new Step(
                Objects.requireNonNullElse(node.getId(), node.getShortName()),
                Objects.toString(node.getDescriptionText(), ""),
                node instanceof SendDefinition<?> send ? endpoint(send.getEndpointUri()) : node.getShortName(),
                depth,
                count(node),
                isBranch(node),
                node instanceof OptionalIdentifiedDefinition<?> identified && identified.hasCustomIdAssigned(),
                isDisabled(node),
                Text.cut(Text.line(Redaction.text(condition(node).strip())), LONGEST_CONDITION),
                running.file().lineOf(node)));
        inside(node).forEach(inner -> add(inner, depth + 1, rows));
    }

    // Camel shows an interceptor no branch, doTry or pipeline of one step, but whatever enters one reaches its first
    // step.
    private @Nullable Long count(NamedNode node) {
        long own = isBranch(node) ? 0 : running.count((ProcessorDefinition<?>) node);
        if (own > 0 || isDisabled(node)) {
            return own;
        }
        // A precondition is decided when the route is built, and only its chosen branch is left.
        if (node instanceof ChoiceDefinition) {
            return inside(node).stream()
                    .mapToLong(branch -> Objects.requireNonNullElse(count(branch), 0L))
                    .sum();
        }
        return inside(node).stream()
                .filter(step -> !isDisabled(step))
                .findFirst()
                .map(this::count)
                .or(() -> isBranch(node) ? Optional.empty() : Optional.of(own))
                .orElse(null);
    }

    private static boolean isBranch(NamedNode node) {
        return !(node instanceof ProcessorDefinition<?> step)
                || step.isAbstract()
                || step instanceof CatchDefinition
                || step instanceof FinallyDefinition;
    }

    private static boolean isDisabled(NamedNode node) {
        return node instanceof DisabledAwareDefinition step && "true".equals(step.getDisabled());
    }

    private static List<? extends NamedNode> inside(NamedNode node) {
        if (node instanceof ChoiceDefinition choice) {
            return Stream.<NamedNode>concat(choice.getWhenClauses().stream(), Stream.ofNullable(choice.getOtherwise()))
                    .toList();
        } else if (node instanceof TryDefinition attempt) {
            return RouteModel.parts(attempt);
        } else if (node instanceof WhenDefinition when) {
            return when.getOutputs();
        } else if (node instanceof OtherwiseDefinition otherwise) {
            return otherwise.getOutputs();
        }
        return ((ProcessorDefinition<?>) node).getOutputs();
    }

    private static String condition(NamedNode node) {
        if (node instanceof WhenDefinition when) {
            return text(when.getExpression());
        } else if (node instanceof CatchDefinition handler) {
            return caught(handler.getExceptions(), handler.getOnWhen());
        } else if (node instanceof OnExceptionDefinition handler) {
            return caught(handler.getExceptions(), handler.getOnWhen());
        }
        return node instanceof ExpressionNode step && node.getShortName().equals("filter")
                ? text(step.getExpression())
                : "";
    }

    private static String caught(List<String> exceptions, @Nullable OnWhenDefinition onWhen) {
        return exceptions.stream().map(name -> name.replaceFirst(".*\\.", "")).collect(Collectors.joining(", "))
                + (onWhen == null ? "" : " if " + text(onWhen.getExpression()));
    }

    private static String text(@Nullable ExpressionDefinition expression) {
        if (expression instanceof MethodCallExpression call) {
            return Objects.toString(call.getRef(), call.getBeanTypeName()) + "."
                    + Objects.toString(call.getMethod(), "");
        }
        return expression == null ? "" : Objects.toString(expression.getExpression(), "");
    }

    /** Without its options, which may hold credentials. */
    static String endpoint(String uri) {
        return Redaction.text(uri.replaceFirst("(?s)(?<!\\{\\{)\\?.*", ""));
    }
}
