package dev.serai.constraint;

import dev.serai.camel.Headers;
import dev.serai.resource.Json;
import java.util.List;
import java.util.Map;
import org.apache.camel.Body;
import org.apache.camel.Exchange;
import org.apache.camel.Header;
import org.apache.camel.Variable;
import org.jspecify.annotations.Nullable;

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

    /** @param cluster Kubermatic's Cluster, if there is one */
    public boolean needsWork(
            @Variable("constraint") Map<String, Object> constraint,
            @Variable("cluster") @Nullable Map<String, Object> cluster,
            @Header(Headers.HELD) boolean held) {
        return read(constraint).isDue(Json.of(cluster), held);
    }

    public boolean wantsTarget(@Variable("constraint") Map<String, Object> constraint) {
        return read(constraint).isActive();
    }

    public boolean isBeingDeleted(@Variable("constraint") Map<String, Object> constraint) {
        return read(constraint).isTerminating();
    }

    public String targetKind(@Variable("constraint") Map<String, Object> constraint) {
        return read(constraint).kind();
    }

    /**
     * The annotations to store before the target is written.
     *
     * @param found what stands in the target's place, if anything
     */
    public Map<String, Object> claimKind(
            @Variable("constraint") Map<String, Object> constraint,
            @Variable("found") @Nullable Map<String, Object> found) {
        return new Claims(read(constraint)).claim(Json.of(found), adopt);
    }

    public Map<String, Object> buildTarget(@Variable("constraint") Map<String, Object> constraint) {
        return Target.of(read(constraint));
    }

    /** Whether the server has just dropped parameters of the target. */
    public boolean lostParameters(
            @Variable("target") Map<String, Object> target,
            @Body @Nullable Map<String, Object> stored,
            @Header(Headers.WRITTEN) boolean written) {
        return written && !nameLostParameters(target, stored).isEmpty();
    }

    public String nameLostParameters(
            @Variable("target") Map<String, Object> target, @Body @Nullable Map<String, Object> stored) {
        return String.join(", ", Target.pruned(Json.of(target), Json.of(stored)));
    }

    /** The kinds that may hold a target, and should not. */
    public List<String> staleKinds(@Variable("constraint") Map<String, Object> constraint) {
        return new Claims(read(constraint)).unwanted();
    }

    public boolean ownsTarget(
            @Variable("constraint") Map<String, Object> constraint, @Body @Nullable Map<String, Object> target) {
        return new Claims(read(constraint)).owns(Json.of(target));
    }

    /** The annotations to store once the stale kinds' targets are gone. */
    public Map<String, Object> settleClaims(@Variable("constraint") Map<String, Object> constraint) {
        return new Claims(read(constraint)).settle();
    }

    private static Constraint read(Map<String, Object> constraint) {
        return new Constraint(Json.of(constraint));
    }

    // The names under which earlier route files call the steps above.

    /** @deprecated use {@link #needsWork} */
    @Deprecated
    public boolean isDue(Exchange exchange) {
        return !Headers.isDeletion(exchange)
                && needsWork(
                        constraint(exchange),
                        variable(exchange, "cluster"),
                        isSet(exchange, Headers.HELD)
                                || new Claims(read(constraint(exchange))).hasKubermaticFinalizer());
    }

    /** @deprecated use {@link #wantsTarget} */
    @Deprecated
    public boolean isActive(Exchange exchange) {
        return wantsTarget(constraint(exchange));
    }

    /** @deprecated use {@link #isBeingDeleted} */
    @Deprecated
    public boolean isTerminating(Exchange exchange) {
        return isBeingDeleted(constraint(exchange));
    }

    /** @deprecated use {@link #targetKind} */
    @Deprecated
    public String kind(Exchange exchange) {
        return targetKind(constraint(exchange));
    }

    /** @deprecated use {@link #claimKind} */
    @Deprecated
    public Map<String, Object> claim(Exchange exchange) {
        return claimKind(constraint(exchange), variable(exchange, "found"));
    }

    /** @deprecated use {@link #buildTarget} */
    @Deprecated
    public Map<String, Object> target(Exchange exchange) {
        return buildTarget(constraint(exchange));
    }

    /** @deprecated use {@link #lostParameters} */
    @Deprecated
    public boolean wasPruned(Exchange exchange) {
        return isSet(exchange, Headers.WRITTEN) && !pruned(exchange).isEmpty();
    }

    /** @deprecated use {@link #nameLostParameters} */
    @Deprecated
    public String pruned(Exchange exchange) {
        return nameLostParameters(Json.of(exchange.getVariable("target")).toMap(), body(exchange));
    }

    /** @deprecated use {@link #staleKinds} */
    @Deprecated
    public List<String> unwantedKinds(Exchange exchange) {
        return staleKinds(constraint(exchange));
    }

    /** @deprecated use {@link #ownsTarget} */
    @Deprecated
    public boolean isOurs(Exchange exchange) {
        return ownsTarget(constraint(exchange), body(exchange));
    }

    /** @deprecated use {@link #settleClaims} */
    @Deprecated
    public Map<String, Object> settle(Exchange exchange) {
        return settleClaims(constraint(exchange));
    }

    private static Map<String, Object> constraint(Exchange exchange) {
        return Json.of(exchange.getVariable("constraint")).toMap();
    }

    private static @Nullable Map<String, Object> variable(Exchange exchange, String name) {
        return exchange.getVariable(name) == null
                ? null
                : Json.of(exchange.getVariable(name)).toMap();
    }

    private static @Nullable Map<String, Object> body(Exchange exchange) {
        Json body = Json.of(exchange.getMessage().getBody());
        return body.exists() ? body.toMap() : null;
    }

    private static boolean isSet(Exchange exchange, String header) {
        return exchange.getMessage().getHeader(header, false, Boolean.class);
    }
}
