package dev.serai.gatewayapi.matching;

import dev.serai.resource.Ref;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The listeners of one Gateway that serve, by port and hostname. Safe to share between threads. */
public final class GatewayRouter {
    private final Ref gateway;
    private final List<ListenerRouter> listeners;
    private final Map<GatewayPort, Map<String, ListenerRouter>> byPort = new TreeMap<>();

    /** @param listeners distinct ones */
    public GatewayRouter(Ref gateway, List<ListenerRouter> listeners) {
        this.gateway = gateway;
        this.listeners = listeners;
        listeners.forEach(listener -> byPort.computeIfAbsent(listener.port(), port -> new LinkedHashMap<>())
                .put(listener.hostname(), listener));
    }

    public Ref gateway() {
        return gateway;
    }

    public List<ListenerRouter> listeners() {
        return listeners;
    }

    public Set<GatewayPort> ports() {
        return byPort.keySet();
    }

    /** The one listener that owns a host. */
    public Optional<ListenerRouter> owner(GatewayPort port, String host) {
        return covering(port, host).stream().findFirst();
    }

    /** The listeners whose hostname covers a host, its owner first. */
    public List<ListenerRouter> covering(GatewayPort port, String host) {
        Map<String, ListenerRouter> onPort = byPort.getOrDefault(port, Map.of());
        return HostPatterns.covering(host).stream()
                .map(onPort::get)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The listener that a request arrives at: by SNI if it has one, or else by its Host header. */
    public Optional<ListenerRouter> entry(WebRequest request) {
        return owner(request.port(), request.port().scheme() == Scheme.HTTPS ? request.server() : request.host());
    }

    /** Every hostname that parts the requests on a port: its listeners', and what their routes' share with them. */
    public Set<String> hostnames(GatewayPort port) {
        Set<String> hostnames = new LinkedHashSet<>();
        for (ListenerRouter listener : byPort.getOrDefault(port, Map.of()).values()) {
            listener.routeHostnames()
                    .forEach(host ->
                            HostPatterns.shared(listener.hostname(), host).ifPresent(hostnames::add));
            hostnames.add(listener.hostname());
        }
        return hostnames;
    }
}
