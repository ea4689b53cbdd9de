package dev.serai.cluster.kubeconfig;

import dev.serai.cluster.tls.CurrentKey;
import dev.serai.cluster.tls.FixedTls;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLContextSpi;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLServerSocketFactory;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;

/** TLS as a kubeconfig asks for it. fabric8's would trust the JVM's authorities as well, and has no server name. */
final class ClientTls {
    private ClientTls() {}

    static SSLContext context(Destination destination, Optional<Credentials.Certificate> certificate) {
        SSLContext plain = context(destination.authorities(), destination.unverified(), certificate);
        return new SSLContext(new Named(plain, destination.serverName()), plain.getProvider(), plain.getProtocol()) {};
    }

    static SSLContext trusting(Authorities authorities) {
        return context(authorities, false, Optional.empty());
    }

    private static SSLContext context(
            Authorities authorities, boolean unverified, Optional<Credentials.Certificate> certificate) {
        return FixedTls.context(
                certificate.stream().map(one -> new CurrentKey(() -> one)).toArray(KeyManager[]::new),
                unverified ? InsecureTrustManagerFactory.INSTANCE.getTrustManagers()[0] : authorities.trust());
    }

    /** Announces and verifies one server name, whichever host is connected to. */
    private static final class Named extends SSLContextSpi {
        private final SSLContext plain;
        private final String serverName;

        Named(SSLContext plain, String serverName) {
            this.plain = plain;
            this.serverName = serverName;
        }

        @Override
        protected SSLEngine engineCreateSSLEngine(String host, int port) {
            SSLEngine engine = plain.createSSLEngine(serverName, port);
            SSLParameters parameters = engine.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            // The JDK would announce only a name with a dot.
            Destination.hostName(serverName).ifPresent(name -> parameters.setServerNames(List.of(name)));
            engine.setSSLParameters(parameters);
            return engine;
        }

        @Override
        protected SSLEngine engineCreateSSLEngine() {
            return engineCreateSSLEngine(serverName, -1);
        }

        @Override
        protected SSLSessionContext engineGetClientSessionContext() {
            return plain.getClientSessionContext();
        }

        @Override
        protected SSLSessionContext engineGetServerSessionContext() {
            return plain.getServerSessionContext();
        }

        @Override
        protected SSLParameters engineGetDefaultSSLParameters() {
            return plain.getDefaultSSLParameters();
        }

        @Override
        protected SSLParameters engineGetSupportedSSLParameters() {
            return plain.getSupportedSSLParameters();
        }

        @Override
        protected void engineInit(KeyManager[] keys, TrustManager[] trust, SecureRandom random) {
            throw new UnsupportedOperationException("It is initialised already");
        }

        @Override
        protected SSLSocketFactory engineGetSocketFactory() {
            throw new UnsupportedOperationException("A socket would not have the server name");
        }

        @Override
        protected SSLServerSocketFactory engineGetServerSocketFactory() {
            throw new UnsupportedOperationException("It is for clients");
        }
    }
}
