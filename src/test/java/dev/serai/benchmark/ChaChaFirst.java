package dev.serai.benchmark;

import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.IdentityCipherSuiteFilter;
import io.netty.handler.ssl.JdkSslContext;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.net.SSLEngineOptions;
import io.vertx.core.spi.tls.SslContextFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;

/**
 * Has fabric8's client offer ChaCha20 ahead of its usual ciphers. Only the JVM's second compiler uses the processor's
 * AES, and the launcher leaves that one out to save memory; AES then moves a sixth as many bytes.
 */
public final class ChaChaFirst extends JdkSSLEngineOptions {
    private final SSLEngineOptions usual;

    private ChaChaFirst(SSLEngineOptions usual) {
        this.usual = usual;
    }

    /** fabric8 has no setting for ciphers, and shows its options to nothing but the Vert.x that it is given. */
    public static Vertx on(Vertx vertx) {
        InvocationHandler reordering = (proxy, method, arguments) -> {
            if (arguments != null && arguments[0] instanceof HttpClientOptions options && options.isSsl()) {
                options.setSslEngineOptions(new ChaChaFirst(options.getSslEngineOptions()));
            }
            return method.invoke(vertx, arguments);
        };
        return (Vertx) Proxy.newProxyInstance(Vertx.class.getClassLoader(), new Class<?>[] {Vertx.class}, reordering);
    }

    @Override
    public SslContextFactory sslContextFactory() {
        return () -> {
            JdkSslContext made = (JdkSslContext) usual.sslContextFactory().create();
            List<String> ciphers = new ArrayList<>(List.of("TLS_CHACHA20_POLY1305_SHA256"));
            ciphers.addAll(made.cipherSuites());
            return new JdkSslContext(
                    made.context(),
                    true,
                    ciphers,
                    IdentityCipherSuiteFilter.INSTANCE,
                    ApplicationProtocolConfig.DISABLED,
                    ClientAuth.NONE,
                    null,
                    false);
        };
    }

    @Override
    public ChaChaFirst copy() {
        return this;
    }
}
