package dev.serai.manifests;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * What may be fetched, and with whose credentials. The user's go only to hosts that were asked while the base was read:
 * once {@link #distrustNewHosts} is called, any other is asked anonymously.
 */
public final class Fetching {
    private static final Pattern NEEDED =
            Pattern.compile("(?i)PATH|TMPDIR|SYSTEMROOT|(https?|no|all)_proxy|SSL_CERT_(FILE|DIR)");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final boolean offline;
    private final Set<String> trusted = ConcurrentHashMap.newKeySet();
    private volatile boolean trusting = true;

    public Fetching(boolean offline) {
        this.offline = offline;
    }

    public boolean isOffline() {
        return offline;
    }

    public void distrustNewHosts() {
        trusting = false;
    }

    /** Counts a host as named, whether or not it has to be asked. */
    String note(String url) {
        // All before the path, user and port too, so that no spelling can pass for another host.
        String host =
                url.replaceFirst("(?s)^(git::)?(([\\w+]+://)?[^/?#]*).*", "$2").toLowerCase(Locale.ROOT);
        if (trusting) {
            trusted.add(host);
        }
        return host;
    }

    /**
     * The program, set up to ask that URL.
     *
     * @param empty a folder that stands in for the user's home
     */
    public Program asking(String url, Program program, Path empty) {
        String host = note(url);
        return program.within(PATIENCE).with(variables -> {
            if (!trusted.contains(host)) {
                variables.keySet().removeIf(name -> !NEEDED.matcher(name).matches());
                variables.putAll(Map.of("HOME", empty.toString(), "GIT_CONFIG_NOSYSTEM", "1"));
            }
            variables.put("GIT_ALLOW_PROTOCOL", trusted.contains(host) ? "https:http:ssh" : "https:http");
            variables.putAll(Map.of(
                    "GIT_TERMINAL_PROMPT",
                    "0",
                    "HELM_PLUGINS",
                    empty.toString(),
                    "KUBECONFIG",
                    empty.resolve("none").toString()));
        });
    }
}
