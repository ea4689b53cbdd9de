package dev.serai.cluster.kubeconfig;

import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.IdentityCipherSuiteFilter;
import io.netty.handler.ssl.JdkSslContext;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.spi.tls.SslContextFactory;
import java.util.List;
import javax.net.ssl.SSLContext;

/**
 * Has Vert.x use a context of Serai's. Its own setting for ciphers loses their order, and Netty's builder of contexts
 * loads all of Bouncy Castle to test itself.
 */
public final class FixedTls extends JdkSSLEngineOptions {
    private final SSLContext context;
    private final boolean client;
    private final List<String> ciphers;
    private final ApplicationProtocolConfig protocols;

    public FixedTls(SSLContext context, boolean client, List<String> ciphers, ApplicationProtocolConfig protocols) {
        this.context = context;
        this.client = client;
        this.ciphers = ciphers;
        this.protocols = protocols;
    }

    @Override
    public SslContextFactory sslContextFactory() {
        return () -> new JdkSslContext(
                context, client, ciphers, IdentityCipherSuiteFilter.INSTANCE, protocols, ClientAuth.NONE, null, false);
    }

    @Override
    public FixedTls copy() {
        return this;
    }
}
