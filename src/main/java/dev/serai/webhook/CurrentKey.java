package dev.serai.webhook;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/** Shows each new connection the identity of that moment. Open connections are left alone. */
final class CurrentKey extends X509ExtendedKeyManager {
    private static final String ALIAS = "webhook";

    private final Supplier<Identity> current;

    // The JDK asks for alias, key and chain in turn on one thread; a renewal in between must not mix two pairs.
    private final ThreadLocal<Identity> chosen = new ThreadLocal<>();

    CurrentKey(Supplier<Identity> current) {
        this.current = current;
    }

    @Override
    public @Nullable String chooseEngineServerAlias(String keyType, Principal[] issuers, SSLEngine engine) {
        chosen.set(current.get());
        return chosen.get().key().getAlgorithm().equals(keyType) ? ALIAS : null;
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
        return chosen.get().key();
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
        return chosen.get().chain().toArray(X509Certificate[]::new);
    }

    @Override
    public String[] getServerAliases(String keyType, Principal[] issuers) {
        return new String[] {ALIAS};
    }

    @Override
    public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
        return null;
    }

    @Override
    public String @Nullable [] getClientAliases(String keyType, Principal[] issuers) {
        return null;
    }

    @Override
    public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
        return null;
    }
}
