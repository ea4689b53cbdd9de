package dev.serai.cluster.apiserver;

import dev.serai.cluster.CannotRunException;
import dev.serai.resource.Text;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the server and the credentials as kubectl does. fabric8 answers a missing file, context or cluster by falling
 * back to another one without a word, so those are checked here.
 */
public final class Kubeconfig {
    private static final String FALLBACK_SERVER = "https://kubernetes.default.svc/";

    private Kubeconfig() {}

    public static boolean inPod() {
        return System.getenv("KUBERNETES_SERVICE_HOST") != null;
    }

    /** Without a file: {@code KUBECONFIG}, then {@code ~/.kube/config}, then the pod's account. */
    public static Config load(@Nullable Path file, @Nullable String context) {
        List<String> files = file != null ? List.of(file.toString()) : List.copyOf(Config.getKubeconfigFilenames());
        String named = String.join(" or ", files);
        if (files.stream().map(Path::of).noneMatch(Files::isRegularFile)) {
            if (file == null && context == null && inPod()) {
                return Config.autoConfigure(null);
            }
            throw new CannotRunException("There is no kubeconfig at " + named
                    + "; give one with --kubeconfig or KUBECONFIG, or try `serai sandbox`.");
        }
        Config config = parse(file, context, named);
        NamedContext chosen = config.getCurrentContext();
        if (chosen == null || context != null && !context.equals(chosen.getName())) {
            List<String> known =
                    config.getContexts().stream().map(NamedContext::getName).toList();
            throw new CannotRunException("The kubeconfig " + named + " has no "
                    + (context == null ? "current context" : "context " + Text.quote(context))
                    + (known.isEmpty()
                            ? "; give another with --kubeconfig."
                            : "; choose one of " + known + " with --context."));
        }
        if (config.getMasterUrl() == null || config.getMasterUrl().equals(FALLBACK_SERVER) && !inPod()) {
            throw new CannotRunException("Context " + Text.quote(chosen.getName()) + " of the kubeconfig " + named
                    + " names no server; add its cluster to the file.");
        }
        return config;
    }

    private static Config parse(@Nullable Path file, @Nullable String context, String named) {
        try {
            return file != null ? Config.fromKubeconfig(context, file.toFile()) : Config.autoConfigure(context);
        } catch (RuntimeException e) {
            // The parser's message goes on to quote the file, credentials included.
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new CannotRunException(
                    named + " is not a valid kubeconfig (" + Text.cut(cause, 80)
                            + "); check it with `kubectl config view`.",
                    e);
        }
    }
}
