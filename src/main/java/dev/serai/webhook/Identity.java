package dev.serai.webhook;

import dev.serai.resource.MalformedException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;

/** A private key, and its certificate followed by any that vouch for it. */
public record Identity(PrivateKey key, List<X509Certificate> chain) {
    static final String CERTIFICATE_FILE = "tls.crt";
    static final String KEY_FILE = "tls.key";

    /** Self-signed, for localhost, and kept nowhere. */
    public static Identity ephemeral() {
        return Mint.selfSigned(Instant.now());
    }

    /** @throws MalformedException unless the PEM texts are whole and belong together */
    static Identity read(String chain, String key) {
        Identity identity = new Identity(Pem.key(KEY_FILE, key), Pem.certificates(CERTIFICATE_FILE, chain));
        if (!belongTogether(identity.key, identity.certificate())) {
            throw new MalformedException(KEY_FILE, "is not the key of the first certificate in " + CERTIFICATE_FILE);
        }
        return identity;
    }

    static boolean belongTogether(PrivateKey key, X509Certificate certificate) {
        try {
            Signature signature = Signature.getInstance(
                    switch (key.getAlgorithm()) {
                        case "EC" -> "SHA256withECDSA";
                        case "RSA" -> "SHA256withRSA";
                        default -> key.getAlgorithm();
                    });
            signature.initSign(key);
            signature.update(certificate.getSignature());
            byte[] proof = signature.sign();
            signature.initVerify(certificate.getPublicKey());
            signature.update(certificate.getSignature());
            return signature.verify(proof);
        } catch (GeneralSecurityException e) {
            return false;
        }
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
