package dev.serai.resource;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What gives a kind away as one of Gateway API's policies, where no catalogue has it. */
public final class PolicyMarks {
    /** On a CRD. A batch watch with this {@code crdLabel} reads every kind of policy, labelled or not. */
    public static final String LABEL = "gateway.networking.k8s.io/policy";

    private static final String GATEWAY_API = "gateway.networking.k8s.io";
    private static final String HAS_TARGET = "hasTargetRef";

    private PolicyMarks() {}

    /** Keeps, in a CRD's version at that index, the one fact from its schema that {@link #hasTarget} needs. */
    public static void noteTarget(Map<String, Object> crd, int version, JsonSpan schema) {
        JsonSpan spec = schema.get("openAPIV3Schema", "properties", "spec", "properties");
        // An autoscaler's targetRef has an apiVersion, and a policy's has a group.
        if (Stream.of(spec.get("targetRef"), spec.get("targetRefs", "items"))
                .anyMatch(target -> target.get("properties", "group").exists()
                        || target.exists() && !target.get("properties").exists())) {
            new Patch(List.of("spec", "versions", Integer.toString(version), HAS_TARGET), true).applyTo(crd);
        }
    }

    /** Whether a CRD from an API server's cache had a policy's {@code targetRef} or {@code targetRefs}. */
    public static boolean hasTarget(Json crd) {
        return crd.get("spec", "versions").items().stream()
                .anyMatch(version -> version.get(HAS_TARGET).exists());
    }

    public static boolean isLabelled(Json crd, String label) {
        return !Metadata.of(crd).labels().getOrDefault(label, "false").equalsIgnoreCase("false");
    }

    /** Whether an object, of any shape, names something that a path may pass. */
    public static boolean aimsAtPath(Json object) {
        return Stream.of("targetRef", "targetRefs", "targetSelectors")
                .map(field -> member(object, "spec", field))
                .flatMap(value -> value.isList() ? value.items().stream() : Stream.of(value))
                .anyMatch(target -> GATEWAY_API.equals(member(target, "group").value())
                        || member(target, "kind").value() instanceof String kind
                                && (kind.endsWith("Route")
                                        || List.of("Gateway", "GatewayClass", "ListenerSet", "Service", "Namespace")
                                                .contains(kind)));
    }

    private static Json member(Json holder, String... steps) {
        Json found = holder;
        for (String step : steps) {
            found = found.isObject() ? found.get(step) : Json.ABSENT;
        }
        return found;
    }
}
