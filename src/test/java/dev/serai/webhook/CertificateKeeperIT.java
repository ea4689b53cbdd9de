package dev.serai.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.cluster.Cluster;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.apiserver.Kubeconfig;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Patch;
import dev.serai.resource.Pem;
import dev.serai.testing.Audit;
import dev.serai.testing.Request;
import dev.serai.testing.TestCluster;
import io.vertx.core.Vertx;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CertificateKeeperIT {
    private static final String SECRET = "serai-webhook";

    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();
    private final Registration ours = new Registration(cluster, namespace);
    private final Registration others = new Registration(cluster, namespace + "-other");
    private final Vertx vertx = Vertx.vertx();
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private volatile Duration shift = Duration.ZERO;
    private final InstantSource clock = () -> Instant.now().plus(shift);

    @AfterEach
    void stop() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
        ours.remove();
        others.remove();
        vertx.close();
    }

    @Test
    void replicasThatStartTogetherAgreeAndARestartWritesNothing() throws Exception {
        ours.apply(namespace, 1);
        others.apply("elsewhere", 1);
        List<CertificateKeeper> replicas =
                Stream.generate(() -> keeper(() -> true)).limit(3).toList();

        replicas.forEach(CertificateKeeper::start);

        soon().until(() -> secret().exists());
        soon().untilAsserted(
                        () -> assertThat(replicas).map(CertificateKeeper::get).containsOnly(stored().serving()));
        soon().until(this::filled);
        assertThat(stored().serving().certificate().getSubjectAlternativeNames())
                .map(name -> String.valueOf(name.get(1)))
                .contains("serai." + namespace + ".svc", "localhost", "127.0.0.1");
        assertThat(others.caBundles()).containsOnly("");

        replicas.forEach(CertificateKeeper::close);
        Audit audit = cluster.audit();
        CertificateKeeper restarted = started(keeper(() -> true));
        assertThat(restarted.get()).isEqualTo(stored().serving());
        soon().during(Duration.ofMillis(1200)).until(() -> audit.writes().isEmpty());
        assertThat(audit.requests())
                .filteredOn(request -> request.resource().equals("secrets"))
                .isNotEmpty()
                .allMatch(request -> request.name().equals(SECRET));
    }

    @Test
    void theApiServerCallsAFollowerWithoutFailThroughAWholeRotation() {
        CertificateKeeper follower = keeper(() -> false);
        Patch mark = new Patch(List.of("data"), Map.of("admitted", "yes"));
        RunningWebhook webhook = new RunningWebhook(
                (path, request, abandoned) -> Optional.of(
                        path.startsWith("/Mut")
                                ? new AdmissionAnswer.Allowed(List.of(mark))
                                : AdmissionAnswer.UNCHANGED),
                follower);
        opened.push(webhook);
        ours.apply(namespace, webhook.server().port());
        // Certificates are dated by this clock and judged by the API server's, so the rotation ends in the present.
        shift = Duration.ofHours(-3);
        started(keeper(() -> true));
        started(follower);
        soon().ignoreExceptions().until(this::admitted);
        Keyring old = stored();

        cluster.delete("Secret", namespace, SECRET);
        soon().until(() -> admitted() && secret().exists() && filled());
        assertThat(stored().bundle()).hasSize(2);
        assertThat(follower.get()).isEqualTo(old.serving());

        soon().until(() -> {
            shift = shift.plusSeconds(20);
            return admitted() && !follower.get().equals(old.serving());
        });
        shift = Duration.ZERO;
        soon().until(() -> admitted() && stored().bundle().size() == 1 && filled());
        soon().during(Duration.ofMillis(500)).until(this::admitted);
        assertThat(stored().bundle()).doesNotContainAnyElementsOf(old.bundle());
    }

    @Test
    void convergesWhenKilledAfterEverySingleWrite() {
        ours.apply(namespace, 1);
        Audit audit = cluster.audit();
        for (int write = 0; write < 3; write++) {
            liveForOneWrite(Duration.ZERO);
        }
        assertThat(filled()).isTrue();

        // A renewal of the serving certificate, and just after it the authority's turn.
        shift = Duration.ofDays(2919);
        liveForOneWrite(Duration.ZERO);
        Keyring old = stored();
        shift = Duration.ofDays(2921);
        for (int write = 0; write < 7; write++) {
            Identity before = stored().serving();
            liveForOneWrite(Duration.ofHours(2));
            for (String caBundle : ours.caBundles()) {
                assertThat(List.of(before, stored().serving()))
                        .as("after write %d", write)
                        .allMatch(serving -> KeyringTest.accepts(certificates(caBundle), serving, clock.instant()));
            }
        }

        assertThat(filled()).isTrue();
        assertThat(stored().bundle()).hasSize(1).doesNotContainAnyElementsOf(old.bundle());
        assertThat(audit.writes()).hasSize(11);
    }

    @Test
    void repairsAWipedBundleAndADamagedSecretWithoutChangingWhatItServes() {
        ours.apply(namespace, 1);
        CertificateKeeper keeper = started(keeper(() -> true));
        soon().until(() -> secret().exists() && filled());
        Identity serving = keeper.get();

        ours.wipeBundle();
        soon().until(this::filled);
        cluster.patch("Secret", namespace, SECRET, "data: {ca.key: bm9uc2Vuc2U=, note: a2VwdA==}");

        soon().ignoreExceptions().until(() -> stored().bundle().size() == 2 && filled());
        assertThat(stored().serving()).isEqualTo(serving);
        assertThat(secret().get("data", "note").text()).isEqualTo("a2VwdA==");
    }

    @Test
    void doesNotRaceAToolThatKeepsWipingTheBundle() {
        ours.apply(namespace, 1);
        started(keeper(() -> true));

        for (int fill = 0; fill < Renewal.FILLS_A_MINUTE; fill++) {
            soon().until(() -> secret().exists() && filled());
            ours.wipeBundle();
        }

        soon().during(Duration.ofMillis(500)).until(() -> !filled());
        shift = Duration.ofMinutes(1);
        cluster.patch(Registration.MUTATING, "", namespace, "metadata: {labels: {wakes: the-keeper}}");
        soon().until(this::filled);
    }

    @Test
    void leavesSomeoneElsesCertificateAlone() {
        Map<String, String> theirs = Keyring.first(List.of(), Instant.now()).data();
        cluster.apply("{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: %s}, data: %s}"
                .formatted(
                        namespace,
                        SECRET,
                        JsonText.write(Map.of("tls.crt", theirs.get("tls.crt"), "tls.key", theirs.get("tls.key")))));
        Audit audit = cluster.audit();

        started(keeper(() -> true)).close();

        assertThat(audit.requests()).isNotEmpty().noneMatch(Request::isWrite);
    }

    @Test
    void startsWithWhatItIsAllowed() {
        ours.apply(namespace, 1);
        Path account = cluster.kubeconfig(cluster.serviceAccountToken(namespace, "serai"));

        CertificateKeeper forbidden = started(keeper(connect(account), () -> true));
        assertThat(forbidden.get().certificate().getIssuerX500Principal()).hasToString("CN=serai");
        forbidden.close();

        cluster.apply("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: Role
                metadata: {namespace: %1$s, name: serai}
                rules:
                  - {apiGroups: [""], resources: [secrets], verbs: [create]}
                  - {apiGroups: [""], resources: [secrets], resourceNames: [serai-webhook], verbs: [get, list, watch, patch]}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {namespace: %1$s, name: serai}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: serai}
                subjects: [{kind: ServiceAccount, namespace: %1$s, name: serai}]
                """.formatted(namespace));
        CertificateKeeper secretOnly = started(keeper(connect(account), () -> true));

        soon().until(() -> secret().exists() && secretOnly.get().equals(stored().serving()));
        assertThat(ours.caBundles()).containsOnly("");
    }

    /** A new process that may write until anything has changed. Its clock moves on while it waits. */
    private void liveForOneWrite(Duration pace) {
        List<Json> before = state();
        try (Cluster connection = new ApiServer(Kubeconfig.load(cluster.kubeconfig(), null), vertx);
                CertificateKeeper keeper =
                        new CertificateKeeper(connection, namespace, () -> state().equals(before), clock)) {
            keeper.start();
            soon().until(() -> {
                shift = shift.plus(pace);
                return !state().equals(before);
            });
        }
    }

    private List<Json> state() {
        return Stream.concat(Stream.of(secret()), ours.stored()).toList();
    }

    private boolean admitted() {
        Json probe = TestCluster.yaml(
                "{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: probe}}".formatted(namespace));
        return cluster.admin()
                .create(probe, "?dryRun=All")
                .get("data", "admitted")
                .exists();
    }

    private Cluster connect(Path kubeconfig) {
        Cluster connection = new ApiServer(Kubeconfig.load(kubeconfig, null), vertx);
        opened.push(connection);
        return connection;
    }

    private CertificateKeeper keeper(BooleanSupplier leading) {
        return keeper(connect(cluster.kubeconfig()), leading);
    }

    private CertificateKeeper keeper(Cluster connection, BooleanSupplier leading) {
        CertificateKeeper keeper = new CertificateKeeper(connection, namespace, leading, clock);
        opened.push(keeper);
        return keeper;
    }

    private static CertificateKeeper started(CertificateKeeper keeper) {
        keeper.start();
        keeper.awaitCertificate();
        return keeper;
    }

    private Json secret() {
        return cluster.get("Secret", namespace, SECRET);
    }

    private Keyring stored() {
        return Keyring.read(secret().get("data"));
    }

    private boolean filled() {
        return ours.caBundles().stream().allMatch(stored().caBundle()::equals);
    }

    private static List<X509Certificate> certificates(String caBundle) {
        return Pem.certificates("caBundle", new String(Base64.getDecoder().decode(caBundle), StandardCharsets.UTF_8));
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(60));
    }
}
