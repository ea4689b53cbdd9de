package dev.serai.gatewayapi;

import java.util.List;

/** Gateway API's matching of hostnames. {@code *.a.com} covers {@code x.a.com} and {@code y.x.a.com}, not {@code a.com}. */
final class Hostnames {
    private Hostnames() {}

    /** One overlap is enough, with the wildcard on either side. A side that names no host matches all. */
    static boolean overlap(String listener, List<String> route) {
        return listener.isEmpty()
                || route.isEmpty()
                || route.stream().anyMatch(host -> covers(listener, host) || covers(host, listener));
    }

    private static boolean covers(String pattern, String host) {
        return pattern.startsWith("*.") ? host.endsWith(pattern.substring(1)) : pattern.equals(host);
    }
}
