package dev.serai.cluster.kubeconfig;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Proxy.Type;
import java.net.URL;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;

/** An OpenID Connect issuer, and the client that a kubeconfig is to it. */
record OidcIssuer(Url url, Optional<ProxyServer> proxy, Authorities authorities, String clientId, String clientSecret) {
    private static final int PATIENCE_MILLIS = 10_000;
    private static final int MAX_BYTES = 1 << 20;

    /** The token endpoint's answer. */
    Json exchange(String refreshToken) throws IOException {
        String endpoint = answer(open(url + "/.well-known/openid-configuration"))
                .get("token_endpoint")
                .text();
        if (!endpoint.startsWith("https://") && !endpoint.startsWith(url.scheme() + "://")) {
            throw new IOException("it names no token_endpoint as secure as itself");
        }
        HttpURLConnection request = open(endpoint);
        String form = "grant_type=refresh_token&refresh_token=" + encode(refreshToken);
        if (clientSecret.isEmpty()) {
            form += "&client_id=" + encode(clientId);
        } else {
            byte[] client = (encode(clientId) + ":" + encode(clientSecret)).getBytes(StandardCharsets.UTF_8);
            request.setRequestProperty(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString(client));
        }
        request.setRequestProperty("Content-Type", "application/x-www-form-urlencoded");
        request.setInstanceFollowRedirects(false);
        request.setDoOutput(true);
        try (OutputStream body = request.getOutputStream()) {
            body.write(form.getBytes(StandardCharsets.UTF_8));
        }
        return answer(request);
    }

    private HttpURLConnection open(String address) throws IOException {
        Proxy way = proxy.map(ProxyServer::url)
                .map(at -> new Proxy(
                        at.scheme().equals("http") ? Type.HTTP : Type.SOCKS,
                        new InetSocketAddress(at.host(), at.portOrUsual())))
                .orElse(Proxy.NO_PROXY);
        HttpURLConnection request = (HttpURLConnection) new URL(address).openConnection(way);
        if (request instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(ClientTls.trusting(authorities).getSocketFactory());
        }
        request.setConnectTimeout(PATIENCE_MILLIS);
        request.setReadTimeout(PATIENCE_MILLIS);
        request.setRequestProperty("Accept", "application/json");
        return request;
    }

    private static Json answer(HttpURLConnection request) throws IOException {
        if (request.getResponseCode() != HttpURLConnection.HTTP_OK) {
            throw new IOException("it answered " + request.getResponseCode());
        }
        try (InputStream body = request.getInputStream()) {
            return JsonText.parse(body.readNBytes(MAX_BYTES));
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
