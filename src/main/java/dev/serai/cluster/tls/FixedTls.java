package dev.serai.cluster.tls;

import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ApplicationProtocolConfig.Protocol;
import io.netty.handler.ssl.ApplicationProtocolConfig.SelectedListenerFailureBehavior;
import io.netty.handler.ssl.ApplicationProtocolConfig.SelectorFailureBehavior;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.IdentityCipherSuiteFilter;
import io.netty.handler.ssl.JdkSslContext;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.spi.tls.SslContextFactory;
import java.security.GeneralSecurityException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/**
 * Has Vert.x use a context of Serai's. Its own setting for ciphers loses their order, and Netty's builder of contexts
 * loads all of Bouncy Castle to test itself.
 */
public final class FixedTls extends JdkSSLEngineOptions {
    /** Only the JVM's second compiler uses the processor's AES. Without it, ChaCha20 takes a quarter of the time. */
    private static final List<String> PREFERRED = List.of(
            "TLS_CHACHA20_POLY1305_SHA256",
            "TLS_AES_128_GCM_SHA256",
            "TLS_AES_256_GCM_SHA384",
            "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
            "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256",
            "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
            "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256");

    private static final ApplicationProtocolConfig HTTP2 = new ApplicationProtocolConfig(
            Protocol.ALPN,
            SelectorFailureBehavior.NO_ADVERTISE,
            SelectedListenerFailureBehavior.ACCEPT,
            "h2",
            "http/1.1");

    private final SslContextFactory factory;

    private FixedTls(SSLContext context, boolean client, List<String> ciphers, boolean http2) {
        ApplicationProtocolConfig protocols = http2 ? HTTP2 : ApplicationProtocolConfig.DISABLED;
        // Or each record that is read or written would take a new array of 16 KiB.
        setPooledHeapBuffers(true);
        this.factory = () -> new JdkSslContext(
                context, client, ciphers, IdentityCipherSuiteFilter.INSTANCE, protocols, ClientAuth.NONE, null, false);
    }

    /** It offers the JVM's other ciphers too, after the preferred ones. */
    public static FixedTls client(SSLContext context, boolean http2) {
        Set<String> ciphers = new LinkedHashSet<>(PREFERRED);
        ciphers.addAll(List.of(context.getDefaultSSLParameters().getCipherSuites()));
        return new FixedTls(context, true, List.copyOf(ciphers), http2);
    }

    public static FixedTls server(CurrentKey key) {
        return new FixedTls(context(new KeyManager[] {key}), false, PREFERRED, false);
    }

    public static SSLContext context(KeyManager[] keys, TrustManager... trust) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys, trust, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public SslContextFactory sslContextFactory() {
        return factory;
    }

    @Override
    public FixedTls copy() {
        return this;
    }
}
