package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.resource.Condition;
import org.apache.camel.Exchange;

/** {@code cluster:condition}, {@code cluster:warn} and {@code cluster:deny}: decisions, which are {@link Staged}. */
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
            case WARN -> options.require(Option.MESSAGE);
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
        } else if (options.operation() == Operation.WARN) {
            requireAdmission(pass);
            Staged.warning(exchange, options.text(Option.MESSAGE, exchange));
        } else {
            requireAdmission(pass);
            Staged.denial(exchange, code(), options.text(Option.MESSAGE, exchange));
        }
    }

    private int code() {
        return options.number(Option.CODE, 400, 599);
    }
}
