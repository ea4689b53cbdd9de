package dev.serai.webhook;

import static dev.serai.testing.WebhookClient.review;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Pem;
import dev.serai.testing.WebhookClient;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CertificateFilesTest {
    private static final Identity AUTHORITY = Mint.authority(Instant.now());
    private static final Identity FIRST = issue();
    private static final String CHAIN = Pem.of(FIRST.chain());
    private static final String KEY = Pem.of(FIRST.key());

    @TempDir
    Path folder;

    @Test
    void servesEveryKeyFormatHoweverItWasSaved() throws Exception {
        Identity rsa = issue("RSA");
        Identity edwards = issue("Ed25519");
        byte[] pkcs1 = PrivateKeyInfo.getInstance(rsa.key().getEncoded())
                .parsePrivateKey()
                .toASN1Primitive()
                .getEncoded();
        BigInteger secret = ((java.security.interfaces.ECPrivateKey) FIRST.key()).getS();
        String sec1 = pem("EC PRIVATE KEY", new ECPrivateKey(256, secret, SECObjectIdentifiers.secp256r1).getEncoded());
        String parameters = pem("EC PARAMETERS", SECObjectIdentifiers.secp256r1.getEncoded());
        List<List<String>> pairs = List.of(
                List.of(Pem.of(rsa.chain()), pem("RSA PRIVATE KEY", pkcs1)),
                List.of(Pem.of(rsa.chain()), Pem.of(rsa.key())),
                List.of(Pem.of(edwards.chain()), Pem.of(edwards.key())),
                List.of(CHAIN, KEY),
                List.of(CHAIN, sec1),
                List.of(CHAIN, parameters + sec1),
                List.of(CHAIN + Pem.of(AUTHORITY.chain()), KEY),
                List.of(KEY + CHAIN, CHAIN + KEY),
                List.of("subject=CN = serai\n" + CHAIN.strip(), "Bag Attributes\n" + KEY + "\n\n"),
                List.of("\uFEFF" + CHAIN.replace("\n", "\r\n"), "\uFEFF" + KEY.replace("\n", "\r\n")));

        AtomicReference<Identity> read = new AtomicReference<>();
        try (RunningWebhook webhook = new RunningWebhook(RunningWebhook.ALLOW, read::get)) {
            WebhookClient client = new WebhookClient(webhook.server().port(), AUTHORITY.chain());
            for (List<String> pair : pairs) {
                write(folder, pair.get(0), pair.get(1));
                read.set(new CertificateFiles(folder).get());
                assertThat(client.post("/", review("{}")).status())
                        .as("pair %d", pairs.indexOf(pair))
                        .isEqualTo(200);
            }
        }
    }

    static Stream<Arguments> badPairs() {
        return Stream.of(
                arguments("", KEY, "tls.crt holds no PEM certificate"),
                arguments(CHAIN, "", "tls.key holds no unencrypted PEM private key"),
                arguments(KEY, CHAIN, "tls.key holds no unencrypted PEM private key"),
                arguments(CHAIN.substring(0, 200), KEY, "tls.crt is cut short or damaged"),
                arguments(CHAIN, KEY.substring(0, 60), "tls.key is cut short or damaged"),
                arguments(CHAIN, KEY.replaceFirst("\nM", "\n!"), "tls.key is cut short or damaged"),
                arguments(CHAIN, Pem.of(issue().key()), "tls.key is not the key of the first certificate"),
                arguments(CHAIN + " ".repeat(1 << 20), KEY, "tls.crt is larger than 1 MiB"));
    }

    @ParameterizedTest(name = "{index}: {2}")
    @MethodSource("badPairs")
    void aBadPairStopsTheStartButNotAServerThatRuns(String chain, String key, String cause) throws IOException {
        write(folder, CHAIN, KEY);
        CertificateFiles files = new CertificateFiles(folder);

        write(folder, chain, key);

        assertThat(files.get().chain()).isEqualTo(FIRST.chain());
        assertThatThrownBy(() -> new CertificateFiles(folder))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContainingAll(folder.toString(), cause)
                .hasMessageNotContaining("\n");
    }

    @Test
    void namesAMissingFile() {
        assertThatThrownBy(() -> new CertificateFiles(folder.resolve("nowhere")))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("tls.crt is missing");
    }

    @Test
    void rotatesUnderLoadWithNoFailedRequest() throws Exception {
        mount(FIRST, 0);
        Files.createSymbolicLink(folder.resolve("tls.crt"), Path.of("..data", "tls.crt"));
        Files.createSymbolicLink(folder.resolve("tls.key"), Path.of("..data", "tls.key"));
        AtomicBoolean rotating = new AtomicBoolean(true);

        try (RunningWebhook webhook = new RunningWebhook(RunningWebhook.ALLOW, new CertificateFiles(folder))) {
            WebhookClient client = new WebhookClient(webhook.server().port(), AUTHORITY.chain());
            CompletableFuture<List<Integer>> load = CompletableFuture.supplyAsync(() -> {
                List<Integer> statuses = new ArrayList<>();
                do {
                    statuses.add(client.post("/", review("{}")).status());
                } while (rotating.get());
                return statuses;
            });
            try {
                for (int turn = 1; turn <= 20; turn++) {
                    Identity next = issue();
                    if (turn % 2 == 0) {
                        mount(next, turn);
                    } else {
                        write(folder, Pem.of(next.chain()), Pem.of(next.key()));
                    }
                    assertThat(client.served()).isEqualTo(next.certificate());
                }
            } finally {
                rotating.set(false);
            }
            assertThat(load.join()).containsOnly(200);
        }
    }

    /** As the kubelet updates a Secret's volume. */
    private void mount(Identity identity, int turn) throws IOException {
        Path version = Files.createDirectory(folder.resolve("..version" + turn));
        write(version, Pem.of(identity.chain()), Pem.of(identity.key()));
        Path link = Files.createSymbolicLink(folder.resolve("..data_tmp"), version.getFileName());
        Files.move(link, folder.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);
    }

    private static void write(Path folder, String chain, String key) throws IOException {
        Files.writeString(folder.resolve("tls.crt"), chain);
        Files.writeString(folder.resolve("tls.key"), key);
    }

    private static Identity issue() {
        return Mint.serving(AUTHORITY, List.of(), Instant.now());
    }

    private static Identity issue(String algorithm) throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance(algorithm).generateKeyPair();
        var certificate = new JcaX509v3CertificateBuilder(
                        AUTHORITY.certificate(),
                        BigInteger.TEN,
                        FIRST.certificate().getNotBefore(),
                        FIRST.certificate().getNotAfter(),
                        FIRST.certificate().getSubjectX500Principal(),
                        keys.getPublic())
                .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(new GeneralName[] {
                    new GeneralName(GeneralName.dNSName, "localhost"),
                    new GeneralName(GeneralName.iPAddress, "127.0.0.1")
                }))
                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(AUTHORITY.key()));
        return new Identity(keys.getPrivate(), List.of(new JcaX509CertificateConverter().getCertificate(certificate)));
    }

    private static String pem(String type, byte[] content) throws IOException {
        StringWriter text = new StringWriter();
        try (PemWriter writer = new PemWriter(text)) {
            writer.writeObject(new PemObject(type, content));
        }
        return text.toString();
    }
}
