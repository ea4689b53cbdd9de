package dev.serai.cluster.kubeconfig;

import dev.serai.cluster.tls.CurrentKey;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Pem;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What proves who asks. Those that stand in a kubeconfig, or in its files, are their own {@link Login}.
 *
 * @param authorization the header's value, or empty
 * @param expiry {@link Instant#MAX} if they hold until the server refuses them
 */
record Credentials(String authorization, Optional<Certificate> certificate, Instant expiry) implements Login {
    static final Credentials NONE = new Credentials("", Optional.empty(), Instant.MAX);
    static final String BEARER = "Bearer ";

    record Certificate(List<X509Certificate> chain, PrivateKey key) implements CurrentKey.Certified {
        static Certificate of(KubeconfigEntry.Content chain, KubeconfigEntry.Content key) {
            Certificate certificate =
                    new Certificate(Pem.certificates(chain.field(), chain.text()), Pem.key(key.field(), key.text()));
            if (!Pem.belongTogether(certificate.key, certificate.chain.get(0))) {
                throw new MalformedException(key.field(), "is not the key of the certificate in " + chain.field());
            }
            return certificate;
        }

        /** Leaves the key out. */
        @Override
        public String toString() {
            return chain.get(0).getSubjectX500Principal().toString();
        }
    }

    /** The header's value for a token, which may have white space round it. */
    static String bearer(String field, String text) {
        String token = text.replace("\uFEFF", "").strip();
        if (token.isEmpty() || !token.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            throw new MalformedException(field, token.isEmpty() ? "holds no token" : "must hold one line of ASCII");
        }
        return BEARER + token;
    }

    @Override
    public Credentials obtain() {
        return this;
    }

    /** Leaves the secrets out. */
    @Override
    public String toString() {
        return "credentials until " + expiry;
    }
}
