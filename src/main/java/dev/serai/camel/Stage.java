package dev.serai.camel;

import dev.serai.camel.pass.Decision;
import dev.serai.camel.pass.Decisions;
import dev.serai.camel.pass.Pass;
import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Patch;
import java.util.List;
import java.util.Objects;
import org.apache.camel.Exchange;

/** {@code cluster:condition}, {@code cluster:patch} and {@code cluster:deny}: decisions, which are {@link Staged}. */
final class Stage extends Step {
    Stage(ClusterEndpoint endpoint) {
        super(endpoint);
        switch (options.operation()) {
            case CONDITION -> {
                options.require(Option.TYPE, Option.STATUS, Option.REASON);
                if (!options.varies(Option.STATUS)) {
                    Condition.Status.parse(options.constant(Option.STATUS));
                }
            }
            case PATCH -> {
                options.require(Option.PATH, Option.VALUE);
                Patch.keys(options.constant(Option.PATH));
            }
            default -> {
                options.require(Option.MESSAGE);
                code();
            }
        }
    }

    @Override
    void process(Exchange exchange, Pass pass) {
        if (options.operation() == Operation.CONDITION) {
            Staged.condition(
                    exchange,
                    new Condition(
                            options.text(Option.TYPE, exchange),
                            Condition.Status.parse(options.text(Option.STATUS, exchange)),
                            options.text(Option.REASON, exchange),
                            options.text(Option.MESSAGE, exchange),
                            false));
        } else if (!pass.trace().isAdmission()) {
            throw new IllegalStateException(options + " answers a webhook, so its route must start from cluster:admit");
        } else if (options.operation() == Operation.PATCH) {
            patch(exchange);
        } else {
            Staged.denial(exchange, code(), options.text(Option.MESSAGE, exchange));
        }
    }

    private void patch(Exchange exchange) {
        List<String> path = Patch.keys(options.constant(Option.PATH));
        Object value = options.varies(Option.VALUE)
                ? options.value(Option.VALUE, exchange)
                : literal(options.constant(Option.VALUE), path);
        if (value == null) {
            throw options.bad(Option.VALUE, "came to nothing");
        }
        Decisions.stage(
                exchange,
                new Decision.Edit(path, Objects.requireNonNull(Json.of(value).copy()), false),
                "a patch");
    }

    // A URI has only text, so a constant that reads as JSON is taken as that; labels and annotations are always text.
    private static Object literal(String text, List<String> path) {
        if (path.size() > 1 && List.of("labels", "annotations").contains(path.get(path.size() - 2))) {
            return text;
        }
        try {
            Object value = JsonText.parse(text).value();
            return value == null ? text : value;
        } catch (MalformedException e) {
            return text;
        }
    }

    private int code() {
        return options.number(Option.CODE, 400, 599);
    }
}
