package dev.serai.cluster.kubeconfig;

import java.util.Map;
import java.util.function.Predicate;

/**
 * What a kubeconfig may use beyond its own text. One from a Secret is someone else's data: with more than {@link #NONE}
 * it could run a program as Serai, or have Serai's own token sent to its author's server.
 *
 * @param files whether it may name files, and use an auth-provider, which writes to one
 * @param commands the exec plugins that it may name, as written
 * @param unverified whether it may do without TLS, or without checking the server's certificate
 * @param environment where the variables for proxies and the system's authorities are looked up
 */
public record Permissions(
        boolean files, Predicate<String> commands, boolean unverified, Map<String, String> environment) {
    public static final Permissions NONE = new Permissions(false, command -> false, false, Map.of());

    /** For the kubeconfig of whoever starts Serai. */
    public static Permissions all(Map<String, String> environment) {
        return new Permissions(true, command -> true, true, environment);
    }

    /** Leaves the environment out. */
    @Override
    public String toString() {
        return "Permissions[files=" + files + ", unverified=" + unverified + "]";
    }
}
