package dev.serai.gatewayapi.matching;

import dev.serai.gatewayapi.OwnedListener;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One listener with its routes, by hostname. Safe to share between threads. */
public final class ListenerRouter {
    private final OwnedListener owned;
    private final GatewayPort port;
    private final List<AttachedRoute> routes;
    private final List<KindConflict> conflicts;
    private final Map<String, HostRoutes> byHostname = new LinkedHashMap<>();

    /**
     * The routes of one hostname. Their parsed rules take many times the heap of the packed objects, so the collector
     * may drop them: at once if they are quick to parse again, and otherwise when it is short of memory.
     */
    private static final class HostRoutes {
        private static final int QUICK_TO_PARSE = 32;

        private final List<AttachedRoute> routes = new ArrayList<>(1);
        private volatile @Nullable Reference<MatchIndex> parsed;

        MatchIndex index(String hostname) {
            Reference<MatchIndex> held = parsed;
            MatchIndex index = held == null ? null : held.get();
            if (index == null) {
                index = new MatchIndex(hostname, routes);
                parsed = routes.size() <= QUICK_TO_PARSE ? new WeakReference<>(index) : new SoftReference<>(index);
            }
            return index;
        }
    }

    /** @param attached in the order of their names */
    public ListenerRouter(OwnedListener owned, Scheme scheme, List<AttachedRoute> attached) {
        this.owned = owned;
        this.port = new GatewayPort(scheme, owned.listener().port());
        this.conflicts = KindConflict.among(attached, hostname());
        Set<AttachedRoute> rejected =
                conflicts.stream().map(KindConflict::loser).collect(Collectors.toSet());
        this.routes =
                attached.stream().filter(route -> !rejected.contains(route)).toList();
        for (AttachedRoute route : routes) {
            for (String hostname : route.hostnamesOn(hostname())) {
                byHostname
                        .computeIfAbsent(hostname, key -> new HostRoutes())
                        .routes
                        .add(route);
            }
        }
    }

    public OwnedListener owned() {
        return owned;
    }

    public GatewayPort port() {
        return port;
    }

    /** Empty for any. */
    public String hostname() {
        return port.scheme().hasHostnames() ? owned.listener().hostname() : "";
    }

    /** Whether it sees requests, rather than connections. */
    public boolean isHttp() {
        return owned.listener().protocol().startsWith("HTTP");
    }

    /** Without those that lost a {@link #conflicts conflict}. */
    public List<AttachedRoute> routes() {
        return routes;
    }

    public List<KindConflict> conflicts() {
        return conflicts;
    }

    /** As its routes write them. */
    public Set<String> routeHostnames() {
        return byHostname.keySet();
    }

    /** The routes that write exactly this hostname. */
    public List<AttachedRoute> routesOf(String hostname) {
        HostRoutes group = byHostname.get(hostname);
        return group == null ? List.of() : group.routes;
    }

    /** @param hostname one of {@link #routeHostnames} */
    MatchIndex index(String hostname) {
        return Objects.requireNonNull(byHostname.get(hostname)).index(hostname);
    }

    /** The rules that a request for this host is tried against. */
    public HostRules rulesFor(String host) {
        return new HostRules(HostPatterns.covering(host).stream()
                .filter(byHostname::containsKey)
                .map(this::index)
                .toList());
    }

    /** The name that it routes a request by: the Host header, or the SNI where it does not see headers. */
    public String hostOf(WebRequest request) {
        return isHttp() ? request.host() : request.server();
    }

    @Override
    public String toString() {
        return owned.toString();
    }
}
