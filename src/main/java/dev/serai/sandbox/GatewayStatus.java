package dev.serai.sandbox;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.gatewayapi.Namespaces;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.gatewayapi.References;
import dev.serai.readers.gatewayapi.Attachment;
import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The status that a gateway implementation would give one Gateway or ListenerSet if all went well. */
final class GatewayStatus {
    private static final List<Condition> FINE = Stream.of("Accepted", "Programmed")
            .map(type -> Condition.met(type, type, "The sandbox stands in for a gateway; no proxy runs"))
            .toList();

    private static final List<Condition> NOT_ALLOWED = Stream.of("Accepted", "Programmed")
            .map(type -> Condition.unmet(type, "NotAllowed", "No Gateway admits this ListenerSet"))
            .toList();

    private final Json gateway;
    private final List<ListenerSpec> listeners;
    private final Map<String, Set<Ref>> attached = new HashMap<>();
    private boolean refused;

    /** @throws MalformedException if its listeners cannot be read */
    GatewayStatus(Json gateway) {
        this.gateway = gateway;
        this.listeners = ListenerSpec.allOf(gateway);
    }

    /** For a ListenerSet: it is accepted only if its Gateway admits it. */
    void join(Function<Ref, @Nullable GatewayStatus> gateways, @Nullable Map<String, String> namespaceLabels) {
        String home = Ref.of(gateway).namespace();
        GatewayStatus parent =
                gateways.apply(References.ref(gateway.get("spec", "parentRef"), GatewayApi.GATEWAY, home));
        refused = parent == null || !Namespaces.ofListenerSets(parent.gateway).admits(home, namespaceLabels);
    }

    /** Counts the route on each listener that admits it. */
    void offer(Ref route, List<String> hostnames, @Nullable Map<String, String> namespaceLabels, ParentRef parent) {
        if (!refused
                && Attachment.of(route, hostnames, namespaceLabels, parent, listeners)
                        instanceof Attachment.Admitted by) {
            by.listeners()
                    .forEach(listener -> attached.computeIfAbsent(listener.name(), name -> new HashSet<>())
                            .add(route));
        }
    }

    /** The whole Gateway, equal to the one given if its status is right already, or is the user's. */
    Json written(Instant now) {
        if (isSetByUser()) {
            return gateway;
        }
        Map<String, Object> status = gateway.get("status").toMap();
        status.put("conditions", conditions(gateway.get("status"), now));
        status.put(
                "listeners",
                listeners.stream().map(listener -> entry(listener.name(), now)).toList());
        Map<String, Object> object = gateway.toMap();
        object.put("status", status);
        return Json.of(object);
    }

    /** Whether any condition is neither the sandbox's own nor the CRD's default. */
    private boolean isSetByUser() {
        return Stream.concat(Stream.of(gateway.get("status")), gateway.get("status", "listeners").items().stream())
                .flatMap(holder -> holder.get("conditions").items().stream())
                .filter(stored -> !stored.get("lastTransitionTime").text().equals(Instant.EPOCH.toString()))
                .anyMatch(stored -> Stream.concat(FINE.stream(), NOT_ALLOWED.stream())
                        .noneMatch(own -> own.status()
                                        .toString()
                                        .equals(stored.get("status").text())
                                && own.reason().equals(stored.get("reason").text())
                                && own.message().equals(stored.get("message").text())));
    }

    private Map<String, Object> entry(String name, Instant now) {
        Json stored = gateway.get("status", "listeners").items().stream()
                .filter(entry -> entry.get("name").text().equals(name))
                .findFirst()
                .orElse(Json.ABSENT);
        return Map.of(
                "name", name,
                "attachedRoutes", attached.getOrDefault(name, Set.of()).size(),
                "conditions", conditions(stored, now));
    }

    private List<Object> conditions(Json stored, Instant now) {
        return Condition.merge(
                stored.get("conditions"),
                refused ? NOT_ALLOWED : FINE,
                gateway.get("metadata", "generation").integer(0),
                now);
    }
}
