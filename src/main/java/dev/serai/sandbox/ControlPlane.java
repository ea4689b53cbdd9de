package dev.serai.sandbox;

import dev.serai.cluster.kubeconfig.KubeconfigFile;
import dev.serai.manifests.Folders;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Pem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A real etcd and kube-apiserver on a free loopback port, with their files in a private temporary folder. There is no
 * kubelet or controller manager, so no pod runs and nothing is garbage-collected.
 *
 * <p>Processes start and stop under this object's lock, so that none can start after a Ctrl-C has closed it.
 */
public final class ControlPlane implements AutoCloseable {
    /** Two users who may do anything. They differ so that the audit log tells Serai's requests from the rest. */
    public enum User {
        ADMIN("admin"),
        SERAI("serai");

        private final String login;

        User(String login) {
            this.login = login;
        }

        public String login() {
            return login;
        }
    }

    private static final String LOOPBACK = "127.0.0.1";
    /** A socket in the private folder, which is the working one. On a port, any local user could read every Secret. */
    private static final String ETCD = "unix://localhost:1";

    private static final String AUDIT_POLICY = """
            apiVersion: audit.k8s.io/v1
            kind: Policy
            omitStages: [RequestReceived]
            rules:
              - {level: None, users: ["system:apiserver"]}
              - {level: Metadata}
            """;

    private final Programs programs;
    private final Path folder;
    private final URI server = URI.create("https://" + LOOPBACK + ":" + FreePort.next());
    private final Map<User, String> tokens = Map.of(
            User.ADMIN, UUID.randomUUID().toString(),
            User.SERAI, UUID.randomUUID().toString());
    private @Nullable ChildProcess etcd;
    private @Nullable ChildProcess apiServer;
    private boolean closed;

    /** Starts nothing yet, so that the caller can first see to it that {@link #close} is called. */
    public ControlPlane(Programs programs) {
        this.programs = programs;
        try {
            this.folder = Files.createTempDirectory("serai-sandbox-");
        } catch (IOException e) {
            throw new CannotRunException("Cannot make a temporary folder (" + e + "); check java.io.tmpdir.", e);
        }
    }

    /** Returns once the API server is ready. If it fails, nothing is left. */
    public void start() {
        try {
            startEtcd();
            startApiServer();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private synchronized void startEtcd() {
        requireOpen();
        write("audit-policy.yaml", AUDIT_POLICY);
        write("service-account.key", signingKey());
        StringBuilder logins = new StringBuilder();
        tokens.forEach((user, token) -> logins.append("%s,%s,%<s,system:masters\n".formatted(token, user.login)));
        write("tokens.csv", logins.toString());
        List<String> arguments = List.of(
                "--data-dir=" + folder.resolve("etcd"),
                "--listen-client-urls=" + ETCD,
                "--advertise-client-urls=" + ETCD,
                "--listen-peer-urls=unix://localhost:2",
                "--unsafe-no-fsync");
        etcd = ChildProcess.start(programs.folder().resolve("etcd"), arguments, folder.resolve("etcd.log"));
    }

    /** After {@link #stopApiServer}, it comes back on the same port with the same data and certificate. */
    public void startApiServer() {
        launchApiServer();
        Polling.await("kube-apiserver's certificate", () -> {
            requireRunning();
            // The key is written after the certificate, so that is then whole.
            return Files.exists(folder.resolve("apiserver.key"));
        });
        AdminClient admin = admin();
        Polling.await("kube-apiserver to be ready", () -> {
            requireRunning();
            return admin.ready();
        });
    }

    private synchronized void launchApiServer() {
        requireOpen();
        if (apiServer != null) {
            return;
        }
        Path key = folder.resolve("service-account.key");
        List<String> arguments = List.of(
                "--etcd-servers=" + ETCD,
                "--bind-address=" + LOOPBACK,
                "--advertise-address=" + LOOPBACK,
                "--secure-port=" + server.getPort(),
                "--cert-dir=" + folder,
                "--endpoint-reconciler-type=none",
                "--service-cluster-ip-range=10.96.0.0/16",
                "--service-account-issuer=" + server,
                "--service-account-key-file=" + key,
                "--service-account-signing-key-file=" + key,
                "--token-auth-file=" + folder.resolve("tokens.csv"),
                "--authorization-mode=RBAC",
                // Nothing here makes a namespace's default ServiceAccount, without which every Pod is refused.
                "--disable-admission-plugins=ServiceAccount",
                "--audit-policy-file=" + folder.resolve("audit-policy.yaml"),
                "--audit-log-path=" + auditLog(),
                "--audit-log-maxsize=4096",
                // Streamed lists need progress notifications that conda-forge's etcd 3.4 lacks.
                "--feature-gates=WatchList=false");
        apiServer = ChildProcess.start(
                programs.folder().resolve("kube-apiserver"), arguments, folder.resolve("apiserver.log"));
    }

    /** As abrupt as a crash. */
    public synchronized void stopApiServer() {
        if (apiServer != null) {
            apiServer.kill();
            apiServer = null;
        }
    }

    /** @throws CannotRunException if etcd or the API server has died */
    synchronized void requireRunning() {
        requireOpen();
        if (etcd != null && apiServer != null) {
            etcd.requireRunning();
            apiServer.requireRunning();
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new CannotRunException("The control plane was stopped.");
        }
    }

    public URI server() {
        return server;
    }

    /** The API server's certificate and its issuer's, as PEM; the key is beside it in {@code apiserver.key}. */
    public Path certificate() {
        return folder.resolve("apiserver.crt");
    }

    /** One JSON event a line, without bodies. */
    public Path auditLog() {
        return folder.resolve("audit.log");
    }

    public String token(User user) {
        return tokens.getOrDefault(user, "");
    }

    public AdminClient admin() {
        return new AdminClient(server, certificate(), token(User.ADMIN));
    }

    /** Writes a kubeconfig of its own; the user's is never touched. */
    public Path kubeconfig(String name, URI url, String token) {
        Map<String, String> cluster = Map.of(
                "server", url.toString(), "certificate-authority", certificate().toString());
        return write(name + ".kubeconfig", KubeconfigFile.text("sandbox", cluster, Map.of("token", token), ""));
    }

    public Path kubeconfig(User user) {
        return kubeconfig(user.login, server, token(user));
    }

    @Override
    public synchronized void close() {
        closed = true;
        stopApiServer();
        if (etcd != null) {
            etcd.kill();
        }
        Folders.delete(folder);
    }

    private Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String signingKey() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return Pem.of(generator.generateKeyPair().getPrivate());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
