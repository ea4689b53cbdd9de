package dev.serai.cluster.kubeconfig;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the kubeconfig where kubectl does: the file given, {@code KUBECONFIG}, {@code ~/.kube/config}, the pod. */
public final class KubeconfigSearch {
    private static final String ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount/";

    private final Map<String, String> environment;
    private final List<Path> paths;

    /** A pipe, such as the shell's {@code <(...)}, can be read only once. */
    private final Map<Path, KubeconfigFile> piped = new HashMap<>();

    private KubeconfigSearch(@Nullable Path file, Map<String, String> environment) {
        this.environment = environment;
        String listed = variable("KUBECONFIG", "");
        if (file != null) {
            this.paths = List.of(file);
        } else if (listed.isEmpty()) {
            this.paths = List.of(Path.of(variable("HOME", System.getProperty("user.home")), ".kube", "config"));
        } else {
            this.paths = Arrays.stream(listed.split(File.pathSeparator))
                    .filter(path -> !path.isEmpty())
                    .map(Path::of)
                    .distinct()
                    .toList();
        }
    }

    /**
     * Runs no plugin yet. The session reads the same files again for new credentials, and keeps to its first context.
     *
     * @throws CannotRunException if there is no kubeconfig, or it cannot be used
     */
    public static Session open(@Nullable Path file, @Nullable String context, Map<String, String> environment) {
        KubeconfigSearch search = new KubeconfigSearch(file, environment);
        Permissions permissions = Permissions.all(environment);
        List<KubeconfigFile> files = search.read();
        boolean chosen = file != null
                || context != null && !context.isEmpty()
                || !ResolvedContext.currentContext(files).isEmpty();
        if (!chosen && inPod(environment)) {
            List<KubeconfigFile> account = List.of(search.podAccount());
            return new Session(
                    ResolvedContext.resolve(account, null, permissions),
                    () -> ResolvedContext.resolve(account, null, permissions),
                    InstantSource.system());
        }
        ResolvedContext first = ResolvedContext.resolve(search.required(files), context, permissions);
        return new Session(
                first,
                () -> ResolvedContext.resolve(search.required(search.read()), first.context(), permissions),
                InstantSource.system());
    }

    public static boolean inPod(Map<String, String> environment) {
        return !environment.getOrDefault("KUBERNETES_SERVICE_HOST", "").isEmpty();
    }

    private synchronized List<KubeconfigFile> read() {
        return paths.stream()
                .filter(path -> piped.containsKey(path) || !Files.notExists(path))
                .map(path ->
                        Files.isRegularFile(path) ? read(path) : piped.computeIfAbsent(path, KubeconfigSearch::read))
                .toList();
    }

    private static KubeconfigFile read(Path path) {
        try {
            return KubeconfigFile.parse(path.toString(), SmallFile.read(path));
        } catch (IOException e) {
            throw new CannotRunException(
                    Text.line("Cannot read the kubeconfig " + path + " (" + e.getMessage() + "); check the path."));
        }
    }

    private List<KubeconfigFile> required(List<KubeconfigFile> files) {
        if (files.isEmpty()) {
            throw new CannotRunException(Text.line("There is no kubeconfig at "
                    + paths.stream().map(Path::toString).collect(Collectors.joining(" or "))
                    + "; give one with --kubeconfig or KUBECONFIG, or try `serai sandbox`."));
        }
        return files;
    }

    /** The pod's service account, as the kubeconfig that says the same. */
    private KubeconfigFile podAccount() {
        String host = variable("KUBERNETES_SERVICE_HOST", "");
        Map<String, String> cluster = Map.of(
                "server",
                "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                        + variable("KUBERNETES_SERVICE_PORT", "443"),
                "certificate-authority",
                absolute(variable("KUBERNETES_CERTS_CA_FILE", ACCOUNT + "ca.crt")));
        Map<String, String> user =
                Map.of("tokenFile", absolute(variable("KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN", ACCOUNT + "token")));
        String text = KubeconfigFile.text("pod", cluster, user, podNamespace());
        return new KubeconfigFile("that the pod's service account stands for", JsonText.parse(text));
    }

    private String podNamespace() {
        Path file = Path.of(ACCOUNT, "namespace");
        try {
            return variable(
                    "POD_NAMESPACE", Files.exists(file) ? Files.readString(file).strip() : "");
        } catch (IOException e) {
            throw new CannotRunException("Cannot read " + file + "; check the pod's service account.", e);
        }
    }

    private static String absolute(String path) {
        return Path.of(path).toAbsolutePath().toString();
    }

    private String variable(String name, String whenEmpty) {
        String value = environment.getOrDefault(name, "");
        return value.isEmpty() ? whenEmpty : value;
    }
}
