package dev.serai.constraint;

import dev.serai.camel.Headers;
import dev.serai.resource.Json;
import java.util.List;
import java.util.Map;
import org.apache.camel.Body;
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

    public boolean lacksClaims(@Variable("constraint") Map<String, Object> constraint) {
        return new Claims(read(constraint)).areLost();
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
            @Variable("found") @Nullable Map<String, Object> found,
            @Variable("namesakes") @Nullable List<Object> namesakes) {
        return new Claims(read(constraint), Json.of(namesakes).items()).claim(Json.of(found), adopt);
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
    public List<String> staleKinds(
            @Variable("constraint") Map<String, Object> constraint,
            @Variable("namesakes") @Nullable List<Object> namesakes) {
        return new Claims(read(constraint), Json.of(namesakes).items()).unwanted();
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
}
