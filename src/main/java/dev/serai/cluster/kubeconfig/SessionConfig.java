package dev.serai.cluster.kubeconfig;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Pem;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.RequestConfig;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.vertx.core.Vertx;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Session} in the form that fabric8 takes. Serai's clients use the session itself. The fields say as much of
 * the same as they can, for a program that builds a client of its own from them; no variable or file is consulted.
 */
public final class SessionConfig extends Config {
    private final Session session;
    private final List<@Nullable Object> asResolved;

    public SessionConfig(Session session) {
        super(false);
        this.session = session;
        ResolvedContext resolved = session.resolved();
        describe(resolved.destination());
        describe(resolved.login());
        describe(resolved.impersonation());
        if (!resolved.namespace().isEmpty()) {
            setNamespace(resolved.namespace());
        }
        this.asResolved = decisive();
    }

    private void describe(Destination destination) {
        setMasterUrl(destination.server() + "/");
        setTrustCerts(destination.unverified());
        setDisableHostnameVerification(destination.unverified());
        if (!destination.authorities().isEmpty()) {
            setCaCertData(base64(Pem.of(destination.authorities())));
        }
        destination.proxy().map(ProxyServer::options).ifPresent(proxy -> {
            String url = destination.proxy().orElseThrow().url().scheme().replace("5h", "5") + "://" + proxy.getHost()
                    + ":" + proxy.getPort();
            setHttpProxy(url);
            setHttpsProxy(url);
            setProxyUsername(proxy.getUsername());
            setProxyPassword(proxy.getPassword());
        });
    }

    private void describe(Login login) {
        setOauthTokenProvider(() -> {
            if (getOauthToken() != null) {
                return getOauthToken();
            }
            String authorization = session.signIn().credentials().authorization();
            return authorization.startsWith(Credentials.BEARER)
                    ? authorization.substring(Credentials.BEARER.length())
                    : "";
        });
        if (login instanceof Credentials credentials) {
            credentials.certificate().ifPresent(certificate -> {
                setClientCertData(base64(Pem.of(certificate.chain())));
                setClientKeyData(base64(Pem.of(certificate.key())));
                setClientKeyAlgo(certificate.key().getAlgorithm());
            });
        }
    }

    private void describe(Impersonation as) {
        if (!as.user().isEmpty()) {
            setImpersonateUsername(as.user());
            setImpersonateGroups(as.groups().toArray(String[]::new));
            setImpersonateExtras(as.extra());
            setCustomHeaders(as.uid().isEmpty() ? Map.of() : Map.of(Impersonation.UID_HEADER, as.uid()));
        }
    }

    private static String base64(String pem) {
        return Base64.getEncoder().encodeToString(pem.getBytes(StandardCharsets.UTF_8));
    }

    private List<@Nullable Object> decisive() {
        return Arrays.asList(
                getMasterUrl(),
                isTrustCerts(),
                getCaCertData(),
                getCaCertFile(),
                getHttpsProxy(),
                getOauthToken(),
                getOauthTokenProvider(),
                getUsername(),
                getClientCertData(),
                getClientCertFile());
    }

    /** Whether a program has since set another server or other credentials, which the session knows nothing of. */
    public boolean edited() {
        return !decisive().equals(asResolved);
    }

    /**
     * Waits for the first credentials, which a plugin may take long to give.
     *
     * @throws CannotRunException if there are none to be had
     */
    public void signIn() {
        session.signIn();
    }

    /** Its clients all share the session. Their connections are made by this Vert.x, on first use. */
    public HttpClient.Factory clients(Vertx vertx) {
        return new HttpClient.Factory() {
            @Override
            public HttpClient.Builder newBuilder(Config ignored) {
                return newBuilder();
            }

            @Override
            public HttpClient.Builder newBuilder() {
                return new SessionClient.Builder(this, SessionConfig.this, vertx);
            }
        };
    }

    Session session() {
        return session;
    }

    /** The kubeconfig's, unless a program names another user for some requests, as with kubectl's {@code --as}. */
    Impersonation impersonation(RequestConfig requests) {
        Impersonation resolved = session.resolved().impersonation();
        String user = Objects.requireNonNullElse(requests.getImpersonateUsername(), "");
        if (user.isEmpty() || user.equals(resolved.user())) {
            return resolved;
        }
        return new Impersonation(
                user,
                "",
                List.of(Objects.requireNonNullElse(requests.getImpersonateGroups(), new String[0])),
                Objects.requireNonNullElse(requests.getImpersonateExtras(), Map.of()));
    }
}
