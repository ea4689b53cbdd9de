package dev.serai.cluster.kubeconfig;

import dev.serai.resource.Pem;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;

/** Issues client certificates. */
final class TestAuthority {
    private final KeyPair keys = keys("EC");
    private final String name;

    /** As PEM. An RSA or EC key is in the older form that Go's tools write, and any other in PKCS #8. */
    record Client(String certificate, String key) {
        String inline() {
            return "client-certificate-data: %s, client-key-data: %s".formatted(base64(certificate), base64(key));
        }
    }

    TestAuthority(String name) {
        this.name = name;
    }

    String certificate() {
        return sign(name, keys.getPublic(), true);
    }

    Client issue(String user, String algorithm) {
        KeyPair pair = keys(algorithm);
        StringWriter key = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(key)) {
            PrivateKeyInfo info = PrivateKeyInfo.getInstance(pair.getPrivate().getEncoded());
            writer.writeObject(algorithm.equals("EC") ? withCurve(info) : algorithm.equals("RSA") ? info : pkcs8(pair));
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
        return new Client(sign(user, pair.getPublic(), false), key.toString());
    }

    private static PemObject pkcs8(KeyPair pair) {
        return new PemObject("PRIVATE KEY", pair.getPrivate().getEncoded());
    }

    private static PemObject withCurve(PrivateKeyInfo info) throws IOException {
        BigInteger secret = ECPrivateKey.getInstance(info.parsePrivateKey()).getKey();
        return new PemObject(
                "EC PRIVATE KEY",
                new ECPrivateKey(256, secret, info.getPrivateKeyAlgorithm().getParameters()).getEncoded());
    }

    private String sign(String subject, PublicKey key, boolean authority) {
        try {
            return Pem.of(List.of(new JcaX509CertificateConverter()
                    .getCertificate(new JcaX509v3CertificateBuilder(
                                    new X500Principal("CN=" + name),
                                    BigInteger.valueOf(System.nanoTime()).abs(),
                                    Date.from(Instant.now().minusSeconds(3600)),
                                    Date.from(Instant.now().plusSeconds(3600)),
                                    new X500Principal("CN=" + subject),
                                    key)
                            .addExtension(Extension.basicConstraints, true, new BasicConstraints(authority))
                            .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate())))));
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyPair keys(String algorithm) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(algorithm.equals("RSA") ? 2048 : algorithm.equals("EC") ? 256 : 255);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }
}
