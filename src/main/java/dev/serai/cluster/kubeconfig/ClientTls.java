package dev.serai.cluster.kubeconfig;

import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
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
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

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
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    certificate.stream().map(ClientKey::new).toArray(KeyManager[]::new),
                    unverified
                            ? SSLUtils.trustManagers(null, null, true, null, null)
                            : new TrustManager[] {authorities.trust()},
                    null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The JDK's would hold the certificate back from a server that lists other issuers, and go on as nobody. */
    private static final class ClientKey extends X509ExtendedKeyManager {
        private static final String ALIAS = "client";

        private final Credentials.Certificate certificate;

        ClientKey(Credentials.Certificate certificate) {
            this.certificate = certificate;
        }

        @Override
        public @Nullable String chooseEngineClientAlias(String[] keyTypes, Principal[] issuers, SSLEngine engine) {
            return List.of(keyTypes)
                            .contains(certificate.chain().get(0).getPublicKey().getAlgorithm())
                    ? ALIAS
                    : null;
        }

        @Override
        public X509Certificate[] getCertificateChain(String alias) {
            return certificate.chain().toArray(X509Certificate[]::new);
        }

        @Override
        public PrivateKey getPrivateKey(String alias) {
            return certificate.key();
        }

        @Override
        public String[] getClientAliases(String keyType, Principal[] issuers) {
            return new String[] {ALIAS};
        }

        @Override
        public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
            return null;
        }

        @Override
        public String @Nullable [] getServerAliases(String keyType, Principal[] issuers) {
            return null;
        }

        @Override
        public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
            return null;
        }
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
