package dev.serai.webhook;

import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Pem;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Serai's own certificates, as its Secret holds them, and the decision when to renew which.
 *
 * <p>Each step is one write of the Secret, and every state is fit to serve from, so a rotation may stop anywhere: the
 * new authority joins the bundle, then signs the serving certificate, and last the old one leaves.
 *
 * @param bundle every authority that the API server should trust; the last one signs
 */
record Keyring(List<X509Certificate> bundle, Identity authority, Identity serving) {
    /** More than a serving certificate's life, so that none outlives its authority. */
    static final Duration AUTHORITY_MARGIN = Duration.ofDays(730);

    static final Duration SERVING_MARGIN = Duration.ofDays(120);

    /** How near its end a certificate is replaced even though the bundles are not known to be ready. */
    static final Duration LAST_CALL = Duration.ofDays(1);

    /** How long other replicas get to take up a certificate before the authority of the old one goes. */
    static final Duration OVERLAP = Duration.ofHours(1);

    private static final String BUNDLE_FILE = "ca.crt";
    private static final String AUTHORITY_KEY_FILE = "ca.key";

    static Keyring first(List<String> names, Instant now) {
        Identity authority = Mint.authority(now);
        return new Keyring(authority.chain(), authority, Mint.serving(authority, names, now));
    }

    /** @throws MalformedException unless a Secret's {@code data} is a whole keyring */
    static Keyring read(Json data) {
        List<X509Certificate> bundle = Pem.certificates(BUNDLE_FILE, text(data.get(BUNDLE_FILE)));
        Identity authority = new Identity(
                Pem.key(AUTHORITY_KEY_FILE, text(data.get(AUTHORITY_KEY_FILE))),
                List.of(bundle.get(bundle.size() - 1)));
        if (!Pem.belongTogether(authority.key(), authority.certificate())) {
            throw new MalformedException(AUTHORITY_KEY_FILE, "is not the key of the last certificate in ca.crt");
        }
        Identity serving = servingIn(data);
        if (bundle.stream().noneMatch(issuer -> signs(issuer, serving))) {
            throw new MalformedException(Identity.CERTIFICATE_FILE, "is signed by no certificate in ca.crt");
        }
        return new Keyring(bundle, authority, serving);
    }

    static Identity servingIn(Json data) {
        return Identity.read(text(data.get(Identity.CERTIFICATE_FILE)), text(data.get(Identity.KEY_FILE)));
    }

    /**
     * The next state, or this very one if nothing is due.
     *
     * @param trusted whether every API server is known to have this bundle
     */
    Keyring next(List<String> names, Instant now, boolean trusted) {
        if (!lasts(authority, now, AUTHORITY_MARGIN)) {
            return withNewAuthority(now);
        }
        boolean named = covers(names);
        boolean due = signs(authority.certificate(), serving) ? !lasts(serving, now, SERVING_MARGIN) : trusted;
        if (due || !named || !lasts(serving, now, LAST_CALL)) {
            return new Keyring(bundle, authority, Mint.serving(authority, names, now));
        }
        Instant issued = serving.certificate().getNotBefore().toInstant().plus(Mint.BACKDATED);
        if (bundle.size() > 1 && signs(authority.certificate(), serving) && now.isAfter(issued.plus(OVERLAP))) {
            return new Keyring(authority.chain(), authority, serving);
        }
        return this;
    }

    Keyring withNewAuthority(Instant now) {
        Identity successor = Mint.authority(now);
        List<X509Certificate> wider = new ArrayList<>(bundle);
        wider.add(successor.certificate());
        return new Keyring(List.copyOf(wider), successor, serving);
    }

    /** As a webhook's {@code caBundle}. */
    String caBundle() {
        return base64(Pem.of(bundle));
    }

    Map<String, String> data() {
        return Map.of(
                BUNDLE_FILE,
                caBundle(),
                AUTHORITY_KEY_FILE,
                base64(Pem.of(authority.key())),
                Identity.CERTIFICATE_FILE,
                base64(Pem.of(serving.chain())),
                Identity.KEY_FILE,
                base64(Pem.of(serving.key())));
    }

    private boolean covers(List<String> names) {
        try {
            Collection<List<?>> hosts = serving.certificate().getSubjectAlternativeNames();
            return hosts != null
                    && hosts.stream()
                            .map(host -> String.valueOf(host.get(1)))
                            .toList()
                            .containsAll(names);
        } catch (CertificateParsingException e) {
            return false;
        }
    }

    private static boolean signs(X509Certificate issuer, Identity identity) {
        return issuer.getSubjectX500Principal().equals(identity.certificate().getIssuerX500Principal());
    }

    private static boolean lasts(Identity identity, Instant now, Duration margin) {
        X509Certificate certificate = identity.certificate();
        return !now.isBefore(certificate.getNotBefore().toInstant())
                && now.plus(margin).isBefore(certificate.getNotAfter().toInstant());
    }

    private static String text(Json base64) {
        return new String(Base64.getDecoder().decode(base64.text()), StandardCharsets.UTF_8);
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }
}
