package dev.serai.testing;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.Collection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/**
 * Calls a webhook on loopback and checks its certificate as the API server does. Each call makes a whole handshake, and
 * writes HTTP by hand so that a test can be as slow or as wrong as it likes.
 */
public record WebhookClient(int port, Collection<? extends Certificate> trusted) {
    public record Answer(int status, String head, String body) {
        public Json json() {
            return JsonText.parse(body);
        }

        /** Of a refusal in HTTP. */
        public String message() {
            return json().get("message").text();
        }

        public Json patch() {
            return JsonText.parse(
                    Base64.getDecoder().decode(json().get("response", "patch").text()));
        }
    }

    /** @param caBundle base64 of PEM, as in a webhook configuration or a Secret */
    public static WebhookClient trusting(int port, String caBundle) {
        try {
            return new WebhookClient(
                    port,
                    CertificateFactory.getInstance("X.509")
                            .generateCertificates(
                                    new ByteArrayInputStream(Base64.getDecoder().decode(caBundle))));
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    /** The creation of a ServiceMeshControlPlane with that spec. */
    public static String review(String spec) {
        return """
                {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {
                  "uid": "705ab4f5", "operation": "CREATE", "namespace": "mesh", "name": "basic",
                  "kind": {"group": "maistra.io", "version": "v2", "kind": "ServiceMeshControlPlane"},
                  "object": {"apiVersion": "maistra.io/v2", "kind": "ServiceMeshControlPlane",
                    "metadata": {"namespace": "mesh", "name": "basic"}, "spec": %s}}}""".formatted(spec);
    }

    public static String head(String method, String path, String... headers) {
        return method + " " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                + String.join("\r\n", headers) + "\r\n\r\n";
    }

    public Answer post(String path, String body) {
        int length = body.getBytes(StandardCharsets.UTF_8).length;
        return call(head("POST", path, "Content-Type: application/json", "Content-Length: " + length), body);
    }

    public Answer call(String... parts) {
        try (Socket socket = open(parts)) {
            return answer(socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A connection on which these have been sent. */
    public SSLSocket open(String... parts) throws IOException {
        SSLSocket socket = (SSLSocket) tls().getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.setSoTimeout(60_000);
        socket.setTcpNoDelay(true);
        socket.startHandshake();
        for (String part : parts) {
            socket.getOutputStream().write(part.getBytes(StandardCharsets.UTF_8));
        }
        return socket;
    }

    /** The certificate that a new connection is shown. */
    public Certificate served() throws IOException {
        try (SSLSocket socket = open()) {
            return socket.getSession().getPeerCertificates()[0];
        }
    }

    public static Answer answer(Socket socket) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = socket.getInputStream().read();
            if (next < 0) {
                throw new IOException("The connection ended without an answer");
            }
            head.append((char) next);
        }
        int length = Integer.parseInt(head.toString().replaceFirst("(?is).*content-length: (\\d+).*", "$1"));
        return new Answer(
                Integer.parseInt(head.substring(9, 12)),
                head.toString(),
                new String(socket.getInputStream().readNBytes(length), StandardCharsets.UTF_8));
    }

    private SSLContext tls() throws IOException {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate : trusted) {
                store.setCertificateEntry("trusted-" + store.size(), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }
}
