package dev.serai.cluster.kubeconfig;

import dev.serai.resource.Pem;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Whom a server's certificate may come from: those that the kubeconfig names, or else the system's. */
record Authorities(List<X509Certificate> named, SystemRoots system) {
    /** Read once, however many members need them. */
    private static final Map<SystemRoots, TrustManager> SYSTEM = new ConcurrentHashMap<>();

    static Authorities of(Optional<KubeconfigEntry.Content> pem, Permissions permissions) {
        return new Authorities(
                pem.map(given -> Pem.certificates(given.field(), given.text())).orElse(List.of()),
                SystemRoots.of(permissions.environment()));
    }

    TrustManager trust() {
        return named.isEmpty() ? SYSTEM.computeIfAbsent(system, Authorities::trustSystem) : trusting(named);
    }

    // The JVM's stand in for a store that is no file, as on macOS, and for an image that has none.
    private static TrustManager trustSystem(SystemRoots system) {
        Set<X509Certificate> roots = system.read();
        if (system.isUsual()) {
            roots.addAll(List.of(trusting(null).getAcceptedIssuers()));
        }
        return trusting(roots);
    }

    /** @param roots null for the JVM's */
    private static X509TrustManager trusting(@Nullable Collection<X509Certificate> roots) {
        try {
            KeyStore store = null;
            if (roots != null) {
                store = KeyStore.getInstance("PKCS12");
                store.load(null, null);
                for (X509Certificate root : roots) {
                    store.setCertificateEntry(String.valueOf(store.size()), root);
                }
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            return (X509TrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
