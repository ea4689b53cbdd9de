package dev.serai.resource;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMException;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.util.io.pem.PemObject;

/** Keys and certificates as PEM text. What cannot be read is a {@link MalformedException} that names the file. */
public final class Pem {
    private Pem() {}

    public static List<X509Certificate> certificates(String file, String text) {
        List<X509Certificate> certificates = new ArrayList<>();
        try {
            for (Object block : blocks(file, text)) {
                if (block instanceof X509CertificateHolder certificate) {
                    certificates.add(new JcaX509CertificateConverter().getCertificate(certificate));
                }
            }
        } catch (CertificateException e) {
            throw new MalformedException(file, "holds a certificate that cannot be read");
        }
        if (certificates.isEmpty()) {
            throw new MalformedException(file, "holds no PEM certificate");
        }
        return List.copyOf(certificates);
    }

    public static PrivateKey key(String file, String text) {
        try {
            for (Object block : blocks(file, text)) {
                Object content = block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block;
                if (content instanceof PrivateKeyInfo key) {
                    return new JcaPEMKeyConverter().getPrivateKey(key);
                }
            }
        } catch (PEMException e) {
            throw new MalformedException(file, "holds a key of a type that Java cannot use");
        }
        throw new MalformedException(file, "holds no unencrypted PEM private key");
    }

    public static boolean belongTogether(PrivateKey key, X509Certificate certificate) {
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

    public static String of(List<X509Certificate> certificates) {
        return write(certificates);
    }

    public static String of(PrivateKey key) {
        return write(List.of(new PemObject("PRIVATE KEY", key.getEncoded())));
    }

    private static List<Object> blocks(String file, String text) {
        List<Object> blocks = new ArrayList<>();
        try (PEMParser parser = new PEMParser(new StringReader(text.replace("\uFEFF", "")))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                blocks.add(block);
            }
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            // The parser's own words may quote the key.
            throw new MalformedException(file, "is cut short or damaged");
        }
        return blocks;
    }

    private static String write(List<?> blocks) {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            for (Object block : blocks) {
                writer.writeObject(block);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
