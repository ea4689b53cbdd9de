package dev.serai.cluster.kubeconfig;

import dev.serai.resource.Json;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SNIHostName;

/**
 * What a kubeconfig's cluster means: where the server is, the way there, and how it is recognised.
 *
 * @param serverName what its certificate must name
 */
record Destination(
        Url server,
        Optional<ProxyServer> proxy,
        String serverName,
        Authorities authorities,
        boolean unverified,
        boolean compressed) {
    private static final Set<String> FIELDS = Set.of(
            "server",
            "proxy-url",
            "tls-server-name",
            "certificate-authority",
            "certificate-authority-data",
            "insecure-skip-tls-verify",
            "disable-compression",
            "extensions",
            // Old tools still write it, and it has never had an effect on requests like Serai's.
            "api-version");

    static Destination of(KubeconfigEntry cluster, Permissions permissions) {
        KubeconfigEntry.requireKnown(cluster.body(), FIELDS);
        Url server = server(cluster.get("server"), permissions);
        Authorities authorities =
                Authorities.of(cluster.content(cluster.body(), "certificate-authority", permissions), permissions);
        Json unverified = cluster.get("insecure-skip-tls-verify");
        if (unverified.bool() && !permissions.unverified()) {
            throw unverified.malformed("is not allowed here; give certificate-authority-data");
        }
        if (unverified.bool() && !authorities.named().isEmpty()) {
            throw unverified.malformed("is given as well as a certificate-authority; remove one");
        }
        return new Destination(
                server,
                ProxyServer.choose(server, cluster.get("proxy-url"), permissions.environment()),
                serverName(cluster.get("tls-server-name"), server),
                authorities,
                unverified.bool(),
                !cluster.get("disable-compression").bool());
    }

    private static Url server(Json field, Permissions permissions) {
        if (field.text().isEmpty()) {
            throw field.malformed("is missing; give the API server's URL");
        }
        Url server = Url.parse(field.text())
                .filter(url -> url.secure() || url.scheme().equals("http"))
                .orElseThrow(() -> field.malformed("is not a URL; write it as https://HOST:PORT"));
        if (!server.user().isEmpty()) {
            throw field.malformed("holds a user name; move it to the user's username and password");
        }
        if (!server.secure() && !permissions.unverified()) {
            throw field.malformed("is plain HTTP, which is not allowed here; use https://");
        }
        return server;
    }

    private static String serverName(Json field, Url server) {
        String name = (field.text().isEmpty() ? server.host() : field.text()).replaceFirst("\\.$", "");
        if (!field.text().isEmpty()
                && IpRange.parse(name).isEmpty()
                && hostName(name).isEmpty()) {
            throw field.malformed("is not a host name; give one that the server's certificate has");
        }
        return name;
    }

    /** As TLS announces it, which it does not do for an address. */
    static Optional<SNIHostName> hostName(String name) {
        try {
            return IpRange.parse(name).isPresent() ? Optional.empty() : Optional.of(new SNIHostName(name));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Whether nobody on the way can read a request. */
    boolean confidential() {
        return server.secure() || server.loopback() && proxy.isEmpty();
    }

    /** Whether the two differ in nothing but their authorities, which are rotated like credentials. */
    boolean sameServer(Destination other) {
        return equals(new Destination(
                other.server, other.proxy, other.serverName, authorities, other.unverified, other.compressed));
    }
}
