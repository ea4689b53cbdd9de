package dev.serai.model;

import dev.serai.resource.FieldRef;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One listener of one model. It is equal only to itself. */
public final class Listener {
    private final Ref gateway;
    private final List<Node> nodes;
    private final String protocol;
    private final Port port;
    private final String hostname;
    private final FieldRef source;
    private final Supplier<Guards> guards;
    // Threads that race work out equal values.
    private volatile @Nullable Set<Profile.Normalising> normalises;

    /**
     * @param nodes from its class, or else its Gateway, down to itself
     * @param protocol HTTP, HTTPS, TLS, TCP or UDP
     * @param hostname empty for any
     * @param guards what a route without policies of its own gets here
     */
    public Listener(
            Ref gateway,
            List<Node> nodes,
            String protocol,
            Port port,
            String hostname,
            FieldRef source,
            Supplier<Guards> guards) {
        this.gateway = gateway;
        this.nodes = nodes;
        this.protocol = protocol;
        this.port = port;
        this.hostname = port.scheme().hasHostnames() ? hostname : "";
        this.source = source;
        this.guards = guards;
    }

    public Ref gateway() {
        return gateway;
    }

    public List<Node> nodes() {
        return nodes;
    }

    /** Its object is the Gateway, or the ListenerSet that adds it. */
    public Node node() {
        return nodes.get(nodes.size() - 1);
    }

    public String name() {
        return Objects.requireNonNull(node().section());
    }

    public String protocol() {
        return protocol;
    }

    public Port port() {
        return port;
    }

    public String hostname() {
        return hostname;
    }

    public FieldRef source() {
        return source;
    }

    /** Whether it sees requests, rather than connections. */
    public boolean isHttp() {
        return protocol.startsWith("HTTP");
    }

    /** Those of its gateway's steps that no policy switches off. */
    public Set<Profile.Normalising> normalises(Profile profile) {
        Set<Profile.Normalising> known = normalises;
        if (known == null) {
            Set<Profile.Normalising> kept = guards.get().keeps();
            known = profile.normalises().stream()
                    .filter(step -> !kept.contains(step))
                    .collect(Collectors.toSet());
            normalises = known;
        }
        return known;
    }

    /** The way of a request that no rule takes. */
    public Way way() {
        return new Way(this, null, List.of(new Way.Leg(null, "", false, guards.get())));
    }

    @Override
    public String toString() {
        return node().toString();
    }
}
