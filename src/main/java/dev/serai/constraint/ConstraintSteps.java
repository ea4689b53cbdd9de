package dev.serai.constraint;

import dev.serai.camel.Headers;
import dev.serai.resource.Json;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;

/**
 * The steps of {@code constraint-sync.camel.yaml}. The Constraint stays in variable {@code constraint} as the pass
 * found it, while the body is whatever is written or deleted next.
 */
public final class ConstraintSteps {
    private final boolean adopt;

    /** @param adopt whether a target that someone else made is taken over */
    public ConstraintSteps(boolean adopt) {
        this.adopt = adopt;
    }

    /** Whether there is anything to do, given Kubermatic's Cluster in variable {@code cluster}. */
    public boolean isDue(Exchange exchange) {
        return !"DELETED".equals(exchange.getMessage().getHeader(Headers.ACTION, String.class))
                && constraint(exchange).isDue(variable(exchange, "cluster"));
    }

    public boolean isActive(Exchange exchange) {
        return constraint(exchange).isActive();
    }

    public boolean isTerminating(Exchange exchange) {
        return constraint(exchange).isTerminating();
    }

    public String kind(Exchange exchange) {
        return constraint(exchange).kind();
    }

    /** The annotations to store first, given what stands in the target's place in variable {@code found}. */
    public Map<String, Object> claim(Exchange exchange) {
        return claims(exchange).claim(variable(exchange, "found"), adopt);
    }

    public Map<String, Object> target(Exchange exchange) {
        return Target.of(constraint(exchange));
    }

    /** Whether the server has just dropped parameters of variable {@code target}. The body is what it stored. */
    public boolean wasPruned(Exchange exchange) {
        return exchange.getMessage().getHeader(Headers.WRITTEN, false, Boolean.class)
                && !pruned(exchange).isEmpty();
    }

    public String pruned(Exchange exchange) {
        return String.join(", ", Target.pruned(variable(exchange, "target"), body(exchange)));
    }

    public List<String> unwantedKinds(Exchange exchange) {
        return claims(exchange).unwanted();
    }

    /** Whether the body is a target of this Constraint. */
    public boolean isOurs(Exchange exchange) {
        return claims(exchange).owns(body(exchange));
    }

    public Map<String, Object> settle(Exchange exchange) {
        return claims(exchange).settle();
    }

    private static Claims claims(Exchange exchange) {
        return new Claims(constraint(exchange));
    }

    private static Constraint constraint(Exchange exchange) {
        return new Constraint(variable(exchange, "constraint"));
    }

    private static Json variable(Exchange exchange, String name) {
        return Json.of(exchange.getVariable(name));
    }

    private static Json body(Exchange exchange) {
        return Json.of(exchange.getMessage().getBody());
    }
}
