package dev.serai.cluster.apiserver;

import dev.serai.cluster.kubeconfig.KubeconfigSearch;
import dev.serai.cluster.kubeconfig.Session;
import dev.serai.resource.CannotRunException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds the server and the credentials as kubectl does, and leaves none of that to fabric8. */
public final class Kubeconfig {
    private Kubeconfig() {}

    public static boolean inPod() {
        return KubeconfigSearch.inPod(System.getenv());
    }

    /**
     * Without a file: {@code KUBECONFIG}, then {@code ~/.kube/config}, then the pod's account. An exec plugin runs only
     * when its credentials are needed.
     *
     * @throws CannotRunException if there is none, or it has a field that cannot be honoured
     */
    public static Session load(@Nullable Path file, @Nullable String context) {
        return KubeconfigSearch.open(file, context, System.getenv());
    }
}
