package dev.serai.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Pem;
import dev.serai.testing.RouteDir;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.interfaces.ECPrivateKey;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.util.io.pem.PemObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The release's files, unpacked under a path with a space and used with neither Maven nor Java on the PATH. */
@EnabledOnOs(OS.LINUX)
class ReleaseIT {
    private static final Path RELEASE = Path.of("target", "release").toAbsolutePath();
    private static final List<String> UTILITIES =
            List.of("cksum", "cut", "dirname", "find", "ls", "mkdir", "mv", "readlink", "rm", "touch");

    /** Each scheme of camel-kubernetes that can list without being told a kind, with the word that its operation has. */
    private static final Map<String, String> PRODUCERS = Map.ofEntries(
            Map.entry("config-maps", "ConfigMaps"),
            Map.entry("cronjob", "CronJob"),
            Map.entry("deployments", "Deployments"),
            Map.entry("events", "Events"),
            Map.entry("hpa", "HPA"),
            Map.entry("job", "Job"),
            Map.entry("namespaces", "Namespaces"),
            Map.entry("nodes", "Nodes"),
            Map.entry("persistent-volumes", "PersistentVolumes"),
            Map.entry("persistent-volumes-claims", "PersistentVolumesClaims"),
            Map.entry("pods", "Pods"),
            Map.entry("replication-controllers", "ReplicationControllers"),
            Map.entry("resources-quota", "ResourcesQuota"),
            Map.entry("secrets", "Secrets"),
            Map.entry("service-accounts", "ServiceAccounts"),
            Map.entry("services", "Services"));

    @TempDir
    static Path folder;

    private static Path plain;
    private static Path withJava;

    @BeforeAll
    static void packAndUnpack() throws IOException {
        Helm.require();
        assumeTrue(
                Files.exists(Path.of("target", "bom.json")) || "true".equals(System.getenv("CI")),
                "Maven makes no SBOM while it is offline");
        Shell.run(Path.of("."), "release/pack");
        plain = unpack("serai-[0-9.]+\\.tar\\.gz", "my tools");
        withJava = unpack("serai-.*-linux-.*", "no java here");
        Path bin = Files.createDirectory(folder.resolve("utilities"));
        for (String utility : UTILITIES) {
            String path = Shell.run(folder, "sh", "-c", "command -v " + utility).strip();
            Files.createSymbolicLink(bin.resolve(utility), Path.of(path));
        }
    }

    @Test
    void theChecksumsCoverEveryFile() throws IOException {
        String checked = Shell.run(RELEASE, "sha256sum", "--check", "SHA256SUMS");

        assertThat(checked.lines()).hasSize(list(RELEASE).size() - 1);
        assertThat(checked).contains("-image.tar: OK", "-chart.tgz: OK", ".cdx.json: OK");
    }

    @Test
    void startsFromClassDataOfItsOwnAndWritesNothing() throws IOException {
        String before = inventory(withJava);

        String answer = run(
                withJava,
                "JAVA_OPTS=-Xshare:on",
                "JAVA_TOOL_OPTIONS=-XX:+UseParallelGC",
                withJava.resolve("bin/serai"),
                "request",
                "https://pay.shop.example.com/orders",
                "-f",
                "examples/shop");

        assertThat(answer).contains("shop/checkout");
        assertThat(folder.resolve("my home")).doesNotExist();
        assertThat(inventory(withJava)).isEqualTo(before);
    }

    @Test
    void isAKubectlPluginOnTheUsersJavaEvenWithNowhereToWrite() throws IOException {
        Path bin = Files.createDirectory(folder.resolve("plugins"));
        Files.createSymbolicLink(bin.resolve("kubectl-serai"), plain.resolve("bin/kubectl-serai"));

        String graph = run(
                plain,
                "HOME=/dev/null",
                "KUBECONFIG=/dev/null",
                "JAVA_HOME=" + System.getProperty("java.home"),
                "PATH=" + bin + ":" + folder.resolve("utilities"),
                TestCluster.programs().kubectl(),
                "serai",
                "topology",
                "-f",
                "examples/shop");

        assertThat(graph).contains("digraph", "shop/checkout");
    }

    @Test
    void completesCommandsAndFlags() throws IOException {
        String complete = """
                source completions/serai.bash
                COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
                _complete_serai
                echo "${COMPREPLY[*]}"
                """;

        assertThat(Shell.run(plain, "bash", "-c", complete, "-", "serai", "exp").split("\\s+"))
                .containsExactlyInAnyOrder("explain", "exposure");
        assertThat(Shell.run(plain, "bash", "-c", complete, "-", "serai", "check", "--base-"))
                .isEqualToIgnoringWhitespace("--base-ref");
    }

    @Test
    void theNoticesNameEveryComponentOfTheSbom() throws IOException {
        List<Json> components = JsonText.parse(Files.readString(released(".*\\.cdx\\.json")))
                .get("components")
                .items();

        assertThat(components)
                .extracting(each -> each.get("name").text())
                .contains("camel-main", "cytoscape")
                .doesNotContain("junit-jupiter");
        assertThat(plain.resolve("notices/THIRD-PARTY.txt"))
                .content()
                .contains(components.stream()
                        .map(each -> each.get("name").text() + ":"
                                + each.get("version").text())
                        .toList());
        assertThat(list(plain.resolve("notices"))).anyMatch(each -> Files.exists(each.resolve("META-INF/NOTICE.txt")));
    }

    @Test
    void theJarBearsNoTimeOfItsBuild() throws IOException {
        try (ZipFile jar = new ZipFile(plain.resolve("lib/serai.jar").toFile())) {
            assertThat(jar.stream()
                            .filter(entry -> entry.getName().startsWith("dev/serai/"))
                            .map(ZipEntry::getTimeLocal)
                            .distinct())
                    .hasToString("[2026-01-01T00:00]");
        }
    }

    @Test
    void everyKubernetesProducerWorksWithWhatTheJarAndTheRuntimeLeaveOut() throws IOException {
        TestCluster cluster = TestCluster.shared();
        String namespace = cluster.newNamespace();
        Path routes = RouteDir.write(Files.createDirectory(folder.resolve("routes")), "lists", """
                - from:
                    uri: cluster:watch
                    parameters: {kind: Namespace, name: %s}
                    steps:
                      - to: cluster:event?reason=Seen&message=Seen
                %s
                      - log: All are listed
                """.formatted(
                        namespace,
                        PRODUCERS.entrySet().stream()
                                .map(each -> "      - to: kubernetes-%s:///?operation=list%s"
                                        .formatted(each.getKey(), each.getValue()))
                                .collect(Collectors.joining("\n"))));
        Path log = folder.resolve("lists.log");
        Process serai = new ProcessBuilder(command(
                        "HOME=/dev/null",
                        withJava.resolve("bin/serai"),
                        "run",
                        "--kubeconfig=" + cluster.kubeconfig(),
                        "--operator-namespace=" + namespace,
                        "--routes=" + routes,
                        "--jobs=lists",
                        "--webhook-port=0",
                        "--admin-port=0",
                        "--console-port=0"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            await().atMost(Pod.PATIENCE)
                    .failFast(() -> assertThat(log).content().doesNotContain("WARN", "ERROR", "serai: "))
                    .untilAsserted(() -> assertThat(log).content().contains("All are listed"));
        } finally {
            serai.destroyForcibly().onExit().join();
        }
    }

    @Test
    void everyFormOfKeyIsReadWithWhatTheJarKeepsOfBouncyCastle() throws Exception {
        Path keys = Files.createDirectory(folder.resolve("keys"));
        for (String algorithm : List.of("EC", "Ed25519", "RSA")) {
            PrivateKey key =
                    KeyPairGenerator.getInstance(algorithm).generateKeyPair().getPrivate();
            Files.writeString(keys.resolve(algorithm + "-pkcs8"), Pem.of(key));
            try (JcaPEMWriter own = new JcaPEMWriter(Files.newBufferedWriter(keys.resolve(algorithm + "-own")))) {
                own.writeObject(key instanceof ECPrivateKey elliptic ? withItsCurve(elliptic) : key);
            }
        }
        Path program = Files.writeString(folder.resolve("Keys.java"), """
                import dev.serai.resource.Pem;
                import dev.serai.webhook.Identity;
                import io.fabric8.kubernetes.client.internal.CertUtils;
                import java.nio.file.*;
                import java.util.List;

                class Keys {
                    public static void main(String[] none) throws Exception {
                        for (Path file : Files.list(Path.of("keys")).sorted().toList()) {
                            System.out.println(Pem.key("", Files.readString(file)).getAlgorithm());
                        }
                        Identity me = Identity.ephemeral();
                        var store = CertUtils.createKeyStore(
                                Pem.of(List.of(me.certificate())), null, Pem.of(me.key()), null, "EC", "", null, "");
                        System.out.println("fabric8 " + store.isKeyEntry(store.aliases().nextElement()));
                    }
                }
                """);

        assertThat(Shell.run(folder, Shell.JAVA, "-cp", plain.resolve("lib/serai.jar"), program)
                        .lines())
                .containsExactly("EC", "EC", "EdDSA", "EdDSA", "RSA", "RSA", "fabric8 true");
    }

    private static String inventory(Path directory) throws IOException {
        return Shell.run(directory, "find", ".", "-printf", "%p %M %s %T@\n");
    }

    // As OpenSSL writes it. BouncyCastle would leave out the curve of a key that the JDK made.
    private static PemObject withItsCurve(ECPrivateKey key) throws IOException {
        return new PemObject(
                "EC PRIVATE KEY",
                new org.bouncycastle.asn1.sec.ECPrivateKey(256, key.getS(), X9ObjectIdentifiers.prime256v1)
                        .getEncoded());
    }

    private static Path unpack(String pattern, String place) throws IOException {
        Path parent = Files.createDirectory(folder.resolve(place));
        Shell.run(parent, "tar", "xzf", released(pattern));
        assertThat(list(parent)).hasSize(1);
        return list(parent).get(0);
    }

    private static Path released(String pattern) throws IOException {
        return list(RELEASE).stream()
                .filter(file -> file.getFileName().toString().matches(pattern))
                .findFirst()
                .orElseThrow();
    }

    private static String run(Path directory, Object... variablesAndCommand) throws IOException {
        return Shell.run(directory, command(variablesAndCommand).toArray());
    }

    private static List<String> command(Object... variablesAndCommand) {
        return Stream.concat(
                        Stream.of(
                                "env",
                                "-i",
                                "HOME=" + folder.resolve("my home"),
                                "PATH=" + folder.resolve("utilities")),
                        Stream.of(variablesAndCommand).map(String::valueOf))
                .toList();
    }

    private static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.toList();
        }
    }
}
