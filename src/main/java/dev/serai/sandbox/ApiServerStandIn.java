package dev.serai.sandbox;

import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Scope;
import dev.serai.cluster.kubeconfig.KubeconfigFile;
import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.cluster.tls.CurrentKey;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Pem;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import dev.serai.webhook.Identity;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.KeyCertOptions;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Just enough of an API server, over a cluster in memory, for the operator to start on it once. It is what the class
 * data is trained on, where no real one is to be had. It listens on loopback, and only to its own token.
 */
public final class ApiServerStandIn implements AutoCloseable {
    private static final Pattern PATH = Pattern.compile(
            "/(?:api|apis/(?<group>[^/]+))/(?<version>[^/]+)(?:/namespaces/(?<namespace>[^/]+)(?=/))?(?:/(?<plural>[^/]+))?(?:/(?<name>[^/]+))?(?<status>/status)?");
    private static final Json ESTABLISHED =
            JsonText.parse("{\"status\": {\"conditions\": [{\"type\": \"Established\", \"status\": \"True\"}]}}");

    private final Vertx vertx;
    private final ManifestCluster cluster;
    private final Identity identity = Identity.ephemeral();
    private final String token = UUID.randomUUID().toString();
    private final HttpServer server;

    public ApiServerStandIn(Vertx vertx, ManifestCluster cluster) {
        this.vertx = vertx;
        this.cluster = cluster;
        HttpServerOptions options = new HttpServerOptions()
                .setSsl(true)
                .setUseAlpn(true)
                .setCompressionSupported(true)
                .setKeyCertOptions(KeyCertOptions.wrap(new CurrentKey(() -> identity)));
        this.server = vertx.createHttpServer(options)
                .requestHandler(request -> request.body().onSuccess(body -> serve(request, body.getBytes())))
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    public String kubeconfig() {
        String authority =
                Base64.getEncoder().encodeToString(Pem.of(identity.chain()).getBytes(StandardCharsets.UTF_8));
        return KubeconfigFile.text(
                "stand-in",
                Map.of("server", "https://127.0.0.1:" + server.actualPort(), "certificate-authority-data", authority),
                Map.of("token", token),
                "");
    }

    private void serve(HttpServerRequest request, byte[] body) {
        Matcher path = PATH.matcher(request.path());
        try {
            if (!("Bearer " + token).equals(request.getHeader("Authorization"))) {
                throw new ClusterException(401, "Unauthorized");
            } else if (!path.matches()) {
                answer(request, Map.of("versions", List.of(Map.of("version", "v1"))));
            } else if (path.group("plural") == null) {
                answer(
                        request,
                        Map.of(
                                "resources",
                                kinds(path).map(ApiServerStandIn::discovered).toList()));
            } else {
                KindInfo info = kinds(path)
                        .filter(each -> each.plural().equals(path.group("plural")))
                        .findFirst()
                        .orElseThrow();
                serve(
                        request,
                        new Ref(info.kind(), part(path, "namespace"), part(path, "name")),
                        path.group("status") != null,
                        body);
            }
        } catch (ClusterException e) {
            request.response().setStatusCode(e.code());
            answer(request, Map.of("message", String.valueOf(e.getMessage()), "details", Map.of("name", "any")));
        }
    }

    private void serve(HttpServerRequest request, Ref ref, boolean status, byte[] body) {
        if (request.method().equals(HttpMethod.POST)) {
            answer(request, cluster.create(JsonText.parse(body)).toMap());
        } else if (ref.name().isEmpty()) {
            String name = request.getParam("fieldSelector", "").replace("metadata.name=", "");
            listOrWatch(
                    request,
                    cluster.follow(new Scope(
                            ref.kind(), ref.namespace(), name, Selector.parse(request.getParam("labelSelector", "")))));
        } else {
            Resource held =
                    cluster.fetch(ref).orElseThrow(() -> new ClusterException(ClusterException.NOT_FOUND, "not found"));
            if (request.method().equals(HttpMethod.PATCH)) {
                Json desired = Json.of(MergePatch.apply(held.json(), JsonText.parse(body)));
                held = status ? cluster.updateStatus(held, desired) : cluster.update(held, desired);
            }
            answer(request, held.toMap());
        }
    }

    private void listOrWatch(HttpServerRequest request, Cache cache) {
        if (request.getParam("watch") != null) {
            HttpServerResponse events = request.response().setChunked(true);
            events.write("\n");
            cache.addListener((same, change) -> vertx.runOnContext(later -> events.write(JsonText.write(
                    Map.of("type", "MODIFIED", "object", change.latest().toMap())))));
            return;
        }
        long version =
                cluster.objects().stream().mapToLong(Resource::version).max().orElse(1);
        Stream<Map<String, Object>> items = cache.scope().equals(Scope.all(Kind.CRD))
                ? KnownKinds.all().stream()
                        .flatMap(info -> KnownKinds.standIn(info.kind()).stream())
                        .map(crd -> MergePatch.apply(crd, ESTABLISHED))
                : cache.lastSeen().stream().map(Resource::toMap);
        answer(request, Map.of("metadata", Map.of("resourceVersion", Long.toString(version)), "items", items.toList()));
    }

    private static Stream<KindInfo> kinds(Matcher path) {
        return KnownKinds.all().stream().filter(info -> info.kind().group().equals(part(path, "group")));
    }

    private static Map<String, Object> discovered(KindInfo info) {
        return Map.of("kind", info.kind().name(), "name", info.plural(), "namespaced", info.namespaced());
    }

    private static String part(Matcher path, String name) {
        return Objects.requireNonNullElse(path.group(name), "");
    }

    private static void answer(HttpServerRequest request, Map<String, Object> body) {
        request.response().end(Buffer.buffer(JsonText.bytes(body)));
    }

    @Override
    public void close() {
        server.close();
    }
}
