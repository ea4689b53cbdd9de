package dev.serai.webhook;

import dev.serai.cluster.tls.CurrentKey;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Pem;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;

/** A private key, and its certificate followed by any that vouch for it. */
public record Identity(PrivateKey key, List<X509Certificate> chain) implements CurrentKey.Certified {
    static final String CERTIFICATE_FILE = "tls.crt";
    static final String KEY_FILE = "tls.key";

    /** Self-signed, for localhost, and kept nowhere. */
    public static Identity ephemeral() {
        return Mint.selfSigned(Instant.now());
    }

    /** @throws MalformedException unless the PEM texts are whole and belong together */
    static Identity read(String chain, String key) {
        Identity identity = new Identity(Pem.key(KEY_FILE, key), Pem.certificates(CERTIFICATE_FILE, chain));
        if (!Pem.belongTogether(identity.key, identity.certificate())) {
            throw new MalformedException(KEY_FILE, "is not the key of the first certificate in " + CERTIFICATE_FILE);
        }
        return identity;
    }

    public X509Certificate certificate() {
        return chain.get(0);
    }

    /** Leaves the key out. */
    @Override
    public String toString() {
        return certificate().getSubjectX500Principal() + ", valid until "
                + certificate().getNotAfter().toInstant();
    }
}
