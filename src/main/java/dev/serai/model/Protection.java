package dev.serai.model;

import java.util.Set;

/** What can stand between a client and a backend. */
public enum Protection {
    AUTHENTICATION("authentication"),
    AUTHORIZATION("authorization"),
    RATE_LIMIT("rateLimit"),
    CLIENT_TLS("clientTLS"),
    BACKEND_TLS("backendTLS");

    public static final Set<Protection> ALL = Set.of(values());

    /** Those that look at a request, and not at a connection. */
    public static final Set<Protection> OF_REQUESTS = Set.of(AUTHENTICATION, AUTHORIZATION, RATE_LIMIT);

    private final String key;

    Protection(String key) {
        this.key = key;
    }

    /** In a sentence. */
    public String noun() {
        return switch (this) {
            case RATE_LIMIT -> "rate limit";
            case CLIENT_TLS -> "client TLS";
            case BACKEND_TLS -> "backend TLS";
            default -> key;
        };
    }

    /** As in JSON, in the catalogue and on the command line. */
    @Override
    public String toString() {
        return key;
    }
}
