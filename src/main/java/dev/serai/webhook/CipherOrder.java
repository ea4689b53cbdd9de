package dev.serai.webhook;

import io.netty.handler.ssl.SslProvider;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.spi.tls.DefaultSslContextFactory;
import io.vertx.core.spi.tls.SslContextFactory;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Prefers ChaCha20. Only the JVM's second compiler uses the processor's AES, and the launcher leaves that one out to
 * save memory; AES then moves a sixth as many bytes. Vert.x's own setting for ciphers loses their order.
 */
final class CipherOrder extends JdkSSLEngineOptions {
    private static final List<String> CIPHERS = List.of(
            "TLS_CHACHA20_POLY1305_SHA256",
            "TLS_AES_128_GCM_SHA256",
            "TLS_AES_256_GCM_SHA384",
            "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
            "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256",
            "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
            "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256");

    @Override
    public SslContextFactory sslContextFactory() {
        return new DefaultSslContextFactory(SslProvider.JDK, false) {
            @Override
            public SslContextFactory enabledCipherSuites(Set<String> unordered) {
                return super.enabledCipherSuites(new LinkedHashSet<>(CIPHERS));
            }
        };
    }

    @Override
    public CipherOrder copy() {
        return new CipherOrder();
    }
}
