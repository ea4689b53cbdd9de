package dev.serai.model;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** How a client reaches a listener. */
public enum Scheme {
    HTTP(80),
    /** HTTPS listeners, and TLS listeners by SNI. */
    HTTPS(443),
    TCP(0),
    UDP(0);

    private final int usualPort;

    Scheme(int usualPort) {
        this.usualPort = usualPort;
    }

    /** 0 if there is none. */
    public int usualPort() {
        return usualPort;
    }

    public static Optional<Scheme> named(String name) {
        return Stream.of(values())
                .filter(scheme -> scheme.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** Empty for a protocol of an implementation's own. */
    public static Optional<Scheme> of(String protocol) {
        return protocol.equals("TLS") ? Optional.of(HTTPS) : named(protocol);
    }

    public boolean hasHostnames() {
        return this == HTTP || this == HTTPS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
