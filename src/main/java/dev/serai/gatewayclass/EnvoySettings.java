package dev.serai.gatewayclass;

import dev.serai.resource.Json;
import dev.serai.resource.Text;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks {@code spec.envoy} of a ContourDeployment, whose schema lets any text through. */
final class EnvoySettings {
    private EnvoySettings() {}

    /** Every fault, once, in a fixed order. */
    static List<String> faults(Json envoy) {
        Json publishing = envoy.get("networkPublishing");
        return Stream.of(
                        oneOf(envoy.get("workloadType"), "DaemonSet", "Deployment"),
                        oneOf(publishing.get("type"), "LoadBalancerService", "NodePortService", "ClusterIPService"),
                        oneOf(publishing.get("ipFamilyPolicy"), "SingleStack", "PreferDualStack", "RequireDualStack"),
                        oneOf(publishing.get("externalTrafficPolicy"), "Local", "Cluster"),
                        mountsWithoutVolume(envoy.get("extraVolumeMounts"), envoy.get("extraVolumes")),
                        oneOf(envoy.get("logLevel"), "trace", "debug", "info", "warn", "error", "critical", "off"))
                .flatMap(Function.identity())
                .toList();
    }

    private static Stream<String> oneOf(Json field, String... permitted) {
        String value = field.text();
        if (value.isEmpty() || List.of(permitted).contains(value)) {
            return Stream.empty();
        }
        return Stream.of(
                field.path() + " is " + Text.quote(value) + ", but must be one of " + String.join(", ", permitted));
    }

    private static Stream<String> mountsWithoutVolume(Json mounts, Json volumes) {
        Set<String> declared = names(volumes).collect(Collectors.toSet());
        return names(mounts)
                .filter(name -> !declared.contains(name))
                .distinct()
                .map(name -> mounts.path() + " names " + Text.quote(name) + ", which is not in " + volumes.path());
    }

    private static Stream<String> names(Json list) {
        return list.items().stream().map(item -> item.get("name").text());
    }
}
