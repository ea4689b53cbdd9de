package dev.serai.sandbox;

import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Ref;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * Does to a control plane what a person would do with kubectl. It shares no code with the operator's client, so it can
 * be trusted to check on it. A refusal is a {@link ClusterException}.
 */
public final class AdminClient {
    private static final String JSON = "application/json";

    private final URI server;
    private final String token;
    private final HttpClient http;

    public AdminClient(URI server, Path certificate, String token) {
        this.server = server;
        this.token = token;
        this.http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .sslContext(trusting(certificate))
                .build();
    }

    /** A server-side apply: creates the object, or makes it so. Returns what was stored. */
    public Json apply(Json object) {
        return apply(object, "");
    }

    /** What {@link #apply} would store. */
    Json rehearse(Json object) {
        return apply(object, "&dryRun=All");
    }

    private Json apply(Json object, String query) {
        String path = path(Ref.of(object), object.get("apiVersion").text());
        return send("PATCH", path + "?fieldManager=admin&force=true" + query, "application/apply-patch+yaml", object);
    }

    /** @param query empty, or such as {@code ?dryRun=All} */
    public Json create(Json object, String query) {
        Ref ref = Ref.of(object);
        Ref all = new Ref(ref.kind(), ref.namespace(), "");
        return send("POST", path(all, object.get("apiVersion").text()) + query, object);
    }

    /** {@link Json#ABSENT} if there is none. An empty name gives the list. */
    public Json get(Ref ref) {
        return find("GET", path(ref));
    }

    /** @param subresource empty, or such as {@code /status} */
    public Json merge(Ref ref, String subresource, Json patch) {
        return send("PATCH", path(ref) + subresource, "application/merge-patch+json", patch);
    }

    /** Nothing happens if there is none. An empty name deletes all in the namespace. */
    public void delete(Ref ref) {
        find("DELETE", path(ref));
    }

    public Json send(String method, String path, Json body) {
        return send(method, path, JSON, body);
    }

    /** Whether discovery lists the kind at that version. */
    public boolean serves(Kind kind, String apiVersion) {
        return discover(kind, apiVersion).isPresent();
    }

    public boolean ready() {
        try {
            // The default namespace is made a moment after the server calls itself ready.
            return exchange("GET", "/readyz", JSON, Json.ABSENT).statusCode() == 200
                    && get(new Ref(Kind.NAMESPACE, "", "default")).exists();
        } catch (ClusterException e) {
            return false;
        }
    }

    public String path(Ref ref) {
        return path(ref, describe(ref.kind()).apiVersion());
    }

    private String path(Ref ref, String apiVersion) {
        KindInfo info = describe(ref.kind());
        String namespace = ref.namespace().isEmpty() && !ref.name().isEmpty() ? "default" : ref.namespace();
        return root(apiVersion)
                + (info.namespaced() && !namespace.isEmpty() ? "/namespaces/" + namespace : "")
                + "/" + info.plural()
                + (ref.name().isEmpty() ? "" : "/" + ref.name());
    }

    private static String root(String apiVersion) {
        return (apiVersion.contains("/") ? "/apis/" : "/api/") + apiVersion;
    }

    private KindInfo describe(Kind kind) {
        return KnownKinds.describe(kind)
                .or(() -> apiVersions(kind.group()).stream()
                        .flatMap(apiVersion -> discover(kind, apiVersion).stream())
                        .findFirst())
                .orElseThrow(() -> new ClusterException(ClusterException.NOT_FOUND, kind + " is not served"));
    }

    private List<String> apiVersions(String group) {
        return group.isEmpty()
                ? List.of("v1")
                : find("GET", "/apis/" + group).get("versions").items().stream()
                        .map(version -> version.get("groupVersion").text())
                        .toList();
    }

    private Optional<KindInfo> discover(Kind kind, String apiVersion) {
        String version = apiVersion.substring(apiVersion.indexOf('/') + 1);
        return find("GET", root(apiVersion)).get("resources").items().stream()
                .filter(served -> served.get("kind").text().equals(kind.name()))
                .filter(served -> !served.get("name").text().contains("/"))
                .map(served -> new KindInfo(
                        kind,
                        version,
                        served.get("name").text(),
                        served.get("namespaced").bool(),
                        false,
                        List.of(),
                        ""))
                .findFirst();
    }

    private Json find(String method, String path) {
        HttpResponse<byte[]> response = exchange(method, path, JSON, Json.ABSENT);
        return response.statusCode() == ClusterException.NOT_FOUND ? Json.ABSENT : body(response);
    }

    private Json send(String method, String path, String type, Json body) {
        return body(exchange(method, path, type, body));
    }

    private static Json body(HttpResponse<byte[]> response) {
        if (response.statusCode() < 300) {
            return JsonText.parse(response.body());
        }
        String text = new String(response.body(), StandardCharsets.UTF_8).strip();
        String message =
                text.startsWith("{") ? JsonText.parse(text).get("message").text() : text;
        throw new ClusterException(
                response.statusCode(),
                response.request().method() + " " + response.uri().getPath() + ": " + message);
    }

    // The server answers 429 while it fills its cache of a new kind.
    private HttpResponse<byte[]> exchange(String method, String path, String type, Json body) {
        HttpRequest request = HttpRequest.newBuilder(server.resolve(path))
                .timeout(Duration.ofMinutes(1))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", type)
                .method(method, body.exists() ? BodyPublishers.ofString(body.toString()) : BodyPublishers.noBody())
                .build();
        try {
            HttpResponse<byte[]> response = http.send(request, BodyHandlers.ofByteArray());
            for (int tries = 0; response.statusCode() == 429 && tries < 100; tries++) {
                Thread.sleep(100);
                response = http.send(request, BodyHandlers.ofByteArray());
            }
            return response;
        } catch (IOException e) {
            throw new ClusterException(ClusterException.NO_ANSWER, method + " " + path + ": " + e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClusterException(ClusterException.NO_ANSWER, method + " " + path + " was interrupted");
        }
    }

    private static SSLContext trusting(Path certificate) {
        try (InputStream pem = Files.newInputStream(certificate)) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            trusted.setCertificateEntry(
                    "server", CertificateFactory.getInstance("X.509").generateCertificate(pem));
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("Cannot read " + certificate, e);
        }
    }
}
