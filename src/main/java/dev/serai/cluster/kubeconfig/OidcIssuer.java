package dev.serai.cluster.kubeconfig;

import dev.serai.cluster.tls.FixedTls;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** An OpenID Connect issuer, and the client that a kubeconfig is to it. */
record OidcIssuer(Url url, Optional<ProxyServer> proxy, Authorities authorities, String clientId, String clientSecret) {
    private static final int PATIENCE_SECONDS = 20;
    private static final int MAX_BYTES = 1 << 20;

    /** The token endpoint's answer. */
    Json exchange(String refreshToken) throws IOException {
        // That is seldom, and the JDK's own client will not give a proxy its password.
        Vertx vertx = Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(1)
                .setUseDaemonThread(true)
                .setFileSystemOptions(
                        new FileSystemOptions().setFileCachingEnabled(false).setClassPathResolvingEnabled(false)));
        try {
            HttpClientOptions options = new HttpClientOptions()
                    .setSsl(true)
                    .setSslEngineOptions(FixedTls.client(ClientTls.trusting(authorities), false));
            proxy.ifPresent(way -> options.setProxyOptions(way.options()));
            return exchange(vertx.createHttpClient(options), refreshToken);
        } finally {
            vertx.close();
        }
    }

    private Json exchange(HttpClient client, String refreshToken) throws IOException {
        RequestOptions discovery = new RequestOptions()
                .setAbsoluteURI(url + "/.well-known/openid-configuration")
                .setFollowRedirects(true);
        String endpoint = answer(client, discovery, "").get("token_endpoint").text();
        if (Url.parse(endpoint)
                .filter(at -> at.secure() || at.scheme().equals(url.scheme()))
                .isEmpty()) {
            throw new IOException("it names no token_endpoint as secure as itself");
        }
        RequestOptions request = new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setAbsoluteURI(endpoint)
                .putHeader("Content-Type", "application/x-www-form-urlencoded");
        String form = "grant_type=refresh_token&refresh_token=" + encode(refreshToken);
        if (clientSecret.isEmpty()) {
            form += "&client_id=" + encode(clientId);
        } else {
            byte[] login = (encode(clientId) + ":" + encode(clientSecret)).getBytes(StandardCharsets.UTF_8);
            request.putHeader("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
        }
        return answer(client, request, form);
    }

    private static Json answer(HttpClient client, RequestOptions request, String form) throws IOException {
        Buffer body = Buffer.buffer();
        Future<Integer> status = client.request(request.putHeader("Accept", "application/json"))
                .compose(call -> (form.isEmpty() ? call.send() : call.send(form))
                        .compose(reply -> reply.handler(chunk -> {
                                    if (body.appendBuffer(chunk).length() > MAX_BYTES) {
                                        call.reset();
                                    }
                                })
                                .end()
                                .map(reply.statusCode())));
        try {
            int code = status.toCompletionStage()
                    .toCompletableFuture()
                    .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
            if (code != 200) {
                throw new IOException("it answered " + code);
            }
            return JsonText.parse(body.getBytes());
        } catch (CompletionException e) {
            throw new IOException(
                    e.getCause() instanceof TimeoutException ? "it did not answer in time" : Text.rootCause(e), e);
        }
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }

    /** Leaves the secret out. */
    @Override
    public String toString() {
        return url.toString();
    }
}
