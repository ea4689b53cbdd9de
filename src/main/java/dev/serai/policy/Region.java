package dev.serai.policy;

/**
 * The requests that one hostname and one match of a rule stand for.
 *
 * @param host a name, a wildcard such as {@code *.a.com}, or empty for any
 * @param port the one that clients put in the Host header; 0 for none
 * @param prefix whether the path also stands for all below it
 * @param method empty for any
 */
public record Region(String host, int port, String path, boolean prefix, String method) {
    boolean hasHost(String name) {
        return host.isEmpty() || (host.startsWith("*.") ? name.endsWith(host.substring(1)) : name.equals(host));
    }

    /** Empty unless all its requests have the same. */
    String hostHeader() {
        return host.isEmpty() || host.startsWith("*.") ? "" : host + (port == 0 ? "" : ":" + port);
    }

    boolean hasPath(String other) {
        return prefix ? other.equals(base()) || other.startsWith(base() + "/") : other.equals(path);
    }

    /** The path without its trailing slash. */
    String base() {
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }
}
