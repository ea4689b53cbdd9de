package dev.serai.webhook;

import dev.serai.camel.Admissions;
import dev.serai.resource.CannotRunException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** The server's calls to itself before it reports ready: whole handshakes, then reviews as the API server sends. */
final class WarmUp {
    private static final int HANDSHAKES = 2;
    private static final int REVIEWS = 3;
    private static final int PATIENCE_MILLIS = 30_000;
    private static final String REVIEW = """
            {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {
              "uid": "warm-up", "operation": "CREATE", "dryRun": true, "namespace": "default", "name": "warm-up",
              "kind": {"group": "maistra.io", "version": "v2", "kind": "ServiceMeshControlPlane"},
              "object": {"apiVersion": "maistra.io/v2", "kind": "ServiceMeshControlPlane",
                "metadata": {"namespace": "default", "name": "warm-up", "generation": 1}, "spec": {}},
              "oldObject": null, "userInfo": {"username": "%s"}}}""".formatted(Admissions.WARM_UP_USER);

    private WarmUp() {}

    static void run(String bind, int port, Supplier<Identity> identity) {
        String requests = request("keep-alive").repeat(REVIEWS - 1) + request("close");
        try {
            InetAddress bound = InetAddress.getByName(bind);
            InetAddress address = bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
            for (int i = 0; i < HANDSHAKES; i++) {
                Identity expected = identity.get();
                try (Socket socket = trusting(expected).getSocketFactory().createSocket(address, port)) {
                    socket.setSoTimeout(PATIENCE_MILLIS);
                    socket.setTcpNoDelay(true);
                    socket.getOutputStream().write(requests.getBytes(StandardCharsets.US_ASCII));
                    socket.getInputStream().transferTo(OutputStream.nullOutputStream());
                } catch (IOException e) {
                    // The stored certificate may take the place of the provisional one during the handshake.
                    if (identity.get().certificate().equals(expected.certificate())) {
                        throw e;
                    }
                }
            }
        } catch (IOException | GeneralSecurityException e) {
            throw new CannotRunException(
                    "The webhook does not answer on " + bind + ":" + port + " (" + e.getMessage()
                            + "); check --bind and the certificate.",
                    e);
        }
    }

    private static String request(String connection) {
        return "POST /mutate-smcp?timeout=10s HTTP/1.1\r\nHost: localhost\r\nAccept: application/json, */*\r\n"
                + "Connection: " + connection + "\r\nContent-Length: " + REVIEW.length() + "\r\n\r\n" + REVIEW;
    }

    // A new context each time, or the second handshake would only resume the first.
    private static SSLContext trusting(Identity identity) throws GeneralSecurityException, IOException {
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null, null);
        trusted.setCertificateEntry("webhook", identity.certificate());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
