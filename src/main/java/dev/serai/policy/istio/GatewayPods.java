package dev.serai.policy.istio;

import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The pods of a Gateway, as Istio would deploy them.
 *
 * @param labels null if the pods are deployed by hand, so that their labels are not known
 */
public record GatewayPods(String namespace, @Nullable Map<String, String> labels) {
    private static final String GATEWAY_NAME = "gateway.networking.k8s.io/gateway-name";
    private static final String WAYPOINTS = "istio.io/mesh-controller";

    public static GatewayPods of(Json gateway) {
        Ref ref = Ref.of(gateway);
        Json spec = gateway.get("spec");
        List<Json> addresses = spec.get("addresses").items();
        if (addresses.size() == 1 && addresses.get(0).get("type").text().equals("Hostname")) {
            return new GatewayPods(ref.namespace(), null);
        }
        Json given = spec.get("infrastructure", "labels");
        Map<String, String> labels = new HashMap<>(
                given.exists() ? given.textFields() : Metadata.of(gateway).labels());
        String gatewayClass = spec.get("gatewayClassName").text();
        labels.put(GATEWAY_NAME, ref.name());
        labels.put("gateway.networking.k8s.io/gateway-class-name", gatewayClass);
        labels.put("gateway.istio.io/managed", "istio.io-gateway-controller");
        labels.putIfAbsent("service.istio.io/canonical-name", ref.name() + "-" + gatewayClass);
        return new GatewayPods(ref.namespace(), Map.copyOf(labels));
    }

    /** Whether a policy of a namespace chooses them, if their labels are known, or might, if they are not. */
    public boolean mayBeChosen(String home, Map<String, String> wanted, String controller, String rootNamespace) {
        return (home.equals(namespace) || home.equals(rootNamespace))
                && !controller.equals(WAYPOINTS)
                && (labels == null || labels.entrySet().containsAll(wanted.entrySet()));
    }
}
