package dev.serai.testing;

import static org.awaitility.Awaitility.await;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Ref;
import dev.serai.sandbox.AdminClient;
import dev.serai.sandbox.ControlPlane;
import dev.serai.sandbox.ControlPlane.User;
import dev.serai.sandbox.Crds;
import dev.serai.sandbox.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Assumptions;

/**
 * A real API server for tests. Ask for one in an instance field or a {@code @BeforeAll}, not in a static field: without
 * the programs, asking skips the test.
 *
 * <p>A kind is {@code Kind.group}, or just {@code Kind} if Serai knows it. The namespace of a cluster-scoped object is
 * {@code ""}. A refused request throws a {@code ClusterException}.
 */
public final class TestCluster implements AutoCloseable {
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static TestCluster shared;
    private static TestCluster user;
    private static Map<Kind, Json> crds;

    private final ControlPlane plane = started();
    private final AdminClient admin = plane.admin();
    private final Path kubeconfig = plane.kubeconfig(User.SERAI);
    private final Path adminKubeconfig = plane.kubeconfig(User.ADMIN);

    private TestCluster() {}

    /** One for the whole JVM, with all CRDs and {@code serai-system}. Clean up your cluster-scoped objects. */
    public static synchronized TestCluster shared() {
        if (shared == null) {
            shared = fresh().installCrds();
        }
        return shared;
    }

    /** A second one for the whole JVM, to be the user cluster. Its only CRD is K8sRequiredLabels. */
    public static synchronized TestCluster sharedUser() {
        if (user == null) {
            user = fresh().installCrds("K8sRequiredLabels");
        }
        return user;
    }

    /** Your own, to be closed. It has no CRDs, and the namespace {@code serai-system}. */
    public static TestCluster fresh() {
        TestCluster cluster = new TestCluster();
        cluster.namespace("serai-system");
        return cluster;
    }

    /** Skips the test if they cannot be had; in CI, fails it. */
    public static Programs programs() {
        try {
            return Programs.find(System.getenv());
        } catch (CannotRunException e) {
            if ("true".equals(System.getenv("CI"))) {
                throw e;
            }
            System.err.println("!!! SKIPPING AN END-TO-END TEST !!! " + e.getMessage());
            return Assumptions.abort(e.getMessage());
        }
    }

    /** For Serai: the user {@code serai}, who may do anything and whose requests {@link #audit} shows. */
    public Path kubeconfig() {
        return kubeconfig;
    }

    public Path kubeconfig(String token) {
        return kubeconfig(plane.server(), token);
    }

    /** Such as for a proxy in front of the server. */
    public Path kubeconfig(URI server, String token) {
        return plane.kubeconfig("user-" + NAMES.incrementAndGet(), server, token);
    }

    /** Creates the ServiceAccount, which may do only what RBAC then grants it, and returns its token. */
    public String serviceAccountToken(String namespace, String name) {
        apply("{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %s, name: %s}}".formatted(namespace, name));
        String path = admin.path(ref("ServiceAccount", namespace, name)) + "/token";
        return admin.send("POST", path, yaml("spec: {}")).get("status", "token").text();
    }

    /** For its address, tokens and certificate, and to stop and start the API server. */
    public ControlPlane plane() {
        return plane;
    }

    /** For whatever the methods here do not cover. */
    public AdminClient admin() {
        return admin;
    }

    /** Starts counting now. */
    public Audit audit() {
        return new Audit(plane.auditLog());
    }

    /** Kills the API server and brings it back on the same data and port. */
    public void restart() {
        plane.stopApiServer();
        plane.startApiServer();
    }

    /** Creates a namespace that no other test uses. */
    public String newNamespace() {
        return namespace("test-" + NAMES.incrementAndGet());
    }

    public String namespace(String name) {
        apply("{apiVersion: v1, kind: Namespace, metadata: {name: %s}}".formatted(name));
        return name;
    }

    /** Applies each document server-side, and returns the last as stored. Fields that the schema lacks are refused. */
    public Json apply(String yaml) {
        Json stored = Json.ABSENT;
        for (Json object : Documents.parse(yaml)) {
            stored = apply(object);
        }
        return stored;
    }

    public Json apply(Json object) {
        if (Kind.of(object).equals(Kind.CRD)) {
            Crds.install(admin, List.of(object));
            return admin.get(Ref.of(object));
        }
        return admin.apply(object);
    }

    /** A plain create. The server delays it by two seconds if the kind's CRD is less than five seconds old. */
    public Json create(String yaml) {
        return admin.create(yaml(yaml), "");
    }

    /** {@link Json#ABSENT} if there is none. */
    public Json get(String kind, String namespace, String name) {
        return admin.get(ref(kind, namespace, name));
    }

    /** In all namespaces if that is {@code ""}. */
    public List<Json> list(String kind, String namespace) {
        return get(kind, namespace, "").get("items").items();
    }

    /** The entry of {@code status.conditions}, or {@link Json#ABSENT}. */
    public Json condition(String kind, String namespace, String name, String type) {
        return get(kind, namespace, name).get("status", "conditions").items().stream()
                .filter(condition -> condition.get("type").text().equals(type))
                .findFirst()
                .orElse(Json.ABSENT);
    }

    /** A merge patch, as YAML or JSON. */
    public Json patch(String kind, String namespace, String name, String patch) {
        return admin.merge(ref(kind, namespace, name), "", yaml(patch));
    }

    /** A merge patch of the whole object, so it starts with {@code status:}. */
    public Json patchStatus(String kind, String namespace, String name, String patch) {
        return admin.merge(ref(kind, namespace, name), "/status", yaml(patch));
    }

    /** Does not wait for finalizers. An empty name deletes all in the namespace. */
    public void delete(String kind, String namespace, String name) {
        admin.delete(ref(kind, namespace, name));
    }

    /** Those named, or else all: real ones from the folder in {@code SERAI_TEST_CRDS} if set, or stand-ins. */
    public TestCluster installCrds(String... kinds) {
        Crds.install(
                admin,
                kinds.length == 0
                        ? crds().values()
                        : Arrays.stream(kinds).map(TestCluster::crd).toList());
        return this;
    }

    /** @param parameterSchema the template's OpenAPI schema as YAML; parameters that it lacks are pruned */
    public void installConstraintCrd(String kind, String parameterSchema) {
        apply(GatekeeperCrd.of(kind, yaml(parameterSchema)));
    }

    /** One that keeps any parameters. */
    public void installConstraintCrd(String kind) {
        installConstraintCrd(kind, "{type: object, x-kubernetes-preserve-unknown-fields: true}");
    }

    /** Returns once the CRD and its objects are gone. */
    public void removeCrd(String kind) {
        for (Json crd : list(Kind.CRD.toString(), "")) {
            if (KindInfo.definedBy(crd).equals(kind(kind))) {
                Ref ref = new Ref(Kind.CRD, "", crd.get("metadata", "name").text());
                admin.delete(ref);
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> !admin.get(ref).exists());
            }
        }
    }

    /** The CRD that {@link #installCrds} would install. */
    public static Json crd(String kind) {
        return crds().get(kind(kind));
    }

    /** Runs the real kubectl as the admin, and returns its standard output. */
    public String kubectl(String... arguments) {
        List<String> command = new ArrayList<>(List.of(programs().kubectl().toString()));
        command.addAll(List.of(arguments));
        try {
            Path errors = Files.createTempFile(adminKubeconfig.getParent(), "kubectl", ".log");
            ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
            builder.environment().put("KUBECONFIG", adminKubeconfig.toString());
            builder.environment().put("KUBECACHEDIR", adminKubeconfig + ".cache");
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new AssertionError(command + " failed: " + output + Files.readString(errors));
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One YAML document. */
    public static Json yaml(String text) {
        return Documents.parse(text).get(0);
    }

    @Override
    public void close() {
        if (this == shared || this == user) {
            throw new IllegalStateException("Other tests need the shared cluster");
        }
        plane.close();
    }

    private static ControlPlane started() {
        ControlPlane plane = new ControlPlane(programs());
        Runtime.getRuntime().addShutdownHook(new Thread(plane::close));
        plane.start();
        return plane;
    }

    private static synchronized Map<Kind, Json> crds() {
        if (crds == null) {
            String folder = System.getenv().getOrDefault("SERAI_TEST_CRDS", "");
            crds = folder.isEmpty() ? Crds.standIns() : Crds.from(Path.of(folder));
        }
        return crds;
    }

    private static Ref ref(String kind, String namespace, String name) {
        return new Ref(kind(kind), namespace, name);
    }

    private static Kind kind(String name) {
        return KnownKinds.all().stream()
                .map(KindInfo::kind)
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseGet(() -> Kind.parse(name));
    }
}
