package dev.serai.constraint;

import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.Optional;
import java.util.regex.Pattern;

/** A Constraint in the home cluster. Fields are read on demand, so that a malformed spec cannot block its deletion. */
record Constraint(Json json) {
    private static final Pattern KIND = Pattern.compile("[A-Za-z][A-Za-z0-9-]{0,62}");

    static boolean isKind(String text) {
        return KIND.matcher(text).matches();
    }

    /**
     * @param cluster Kubermatic's Cluster; absent if there is none
     * @param held whether the route's finalizer is on the Constraint
     */
    boolean isDue(Json cluster, boolean held) {
        boolean paused = cluster.exists()
                && (cluster.get("spec", "pause").bool()
                        || cluster.get("status", "namespaceName").text().isEmpty());
        return !paused && (!isTerminating() || held || isDisabled());
    }

    /** Whether it should have a target. */
    boolean isActive() {
        return !isTerminating() && !isDisabled();
    }

    boolean isTerminating() {
        return metadata().terminating();
    }

    private boolean isDisabled() {
        return spec().get("disabled").bool();
    }

    /** The kind of its target; empty if {@code constraintType} could not be one. */
    Optional<String> namedKind() {
        return spec().isObject() && spec().get("constraintType").value() instanceof String type && isKind(type)
                ? Optional.of(type)
                : Optional.empty();
    }

    String kind() {
        return namedKind()
                .orElseThrow(() -> new CannotSyncException("spec.constraintType is "
                        + Text.quote(spec().get("constraintType").text())
                        + ", but must be the kind of a ConstraintTemplate, such as K8sRequiredLabels"));
    }

    Ref ref() {
        return Ref.of(json);
    }

    Metadata metadata() {
        return Metadata.of(json);
    }

    Json spec() {
        return json.get("spec");
    }
}
