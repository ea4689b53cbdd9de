package dev.serai.cluster.tls;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/**
 * Shows each new connection the certificate of that moment. The JDK's own manager would hold a client's back from a
 * server that lists other issuers, and go on as nobody.
 */
public final class CurrentKey extends X509ExtendedKeyManager {
    private static final String ALIAS = "only";

    private final Supplier<? extends Certified> current;

    // The JDK asks for alias, key and chain in turn on one thread; a renewal in between must not mix two pairs.
    private final ThreadLocal<Certified> chosen = new ThreadLocal<>();

    /** A private key, and its certificate followed by any that vouch for it. */
    public interface Certified {
        PrivateKey key();

        List<X509Certificate> chain();
    }

    public CurrentKey(Supplier<? extends Certified> current) {
        this.current = current;
    }

    @Override
    public @Nullable String chooseEngineServerAlias(String keyType, Principal[] issuers, SSLEngine engine) {
        return chooseEngineClientAlias(new String[] {keyType}, issuers, engine);
    }

    @Override
    public @Nullable String chooseEngineClientAlias(String[] keyTypes, Principal[] issuers, SSLEngine engine) {
        chosen.set(current.get());
        return List.of(keyTypes)
                        .contains(chosen.get().chain().get(0).getPublicKey().getAlgorithm())
                ? ALIAS
                : null;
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
