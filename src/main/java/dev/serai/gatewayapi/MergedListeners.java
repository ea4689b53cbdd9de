package dev.serai.gatewayapi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The listeners of a Gateway and its ListenerSets, parted into those that serve and those that conflict. Internal.
 *
 * @param distinct in order of precedence
 */
public record MergedListeners(List<OwnedListener> distinct, List<Conflict> conflicts) {
    /** @param reason Gateway API's, as on the listener's {@code Conflicted} condition */
    public record Conflict(OwnedListener loser, OwnedListener rival, String reason) {}

    /**
     * All of a Gateway's own listeners that conflict are out, and still keep their port and hostname from its
     * ListenerSets. A ListenerSet's listener loses to an earlier one, and then blocks nothing.
     *
     * @param added those of the admitted ListenerSets, the oldest set first
     */
    public static MergedListeners of(List<OwnedListener> own, List<OwnedListener> added) {
        List<OwnedListener> distinct = new ArrayList<>();
        List<Conflict> conflicts = new ArrayList<>();
        Claims earlier = new Claims();
        Claims later = new Claims();
        List<Optional<Conflict>> withLater = new ArrayList<>(Collections.nCopies(own.size(), Optional.empty()));
        for (int i = own.size() - 1; i >= 0; i--) {
            withLater.set(i, later.conflict(own.get(i)));
            later.add(own.get(i));
        }
        for (int i = 0; i < own.size(); i++) {
            OwnedListener listener = own.get(i);
            Optional<Conflict> fallback = withLater.get(i);
            earlier.conflict(listener).or(() -> fallback).ifPresentOrElse(conflicts::add, () -> distinct.add(listener));
            earlier.add(listener);
        }
        for (OwnedListener listener : added) {
            earlier.conflict(listener).ifPresentOrElse(conflicts::add, () -> {
                distinct.add(listener);
                earlier.add(listener);
            });
        }
        return new MergedListeners(List.copyOf(distinct), List.copyOf(conflicts));
    }

    /** What listeners have taken. Hashed, since a Gateway may have thousands of ListenerSets. */
    private static final class Claims {
        /** The protocols that cannot share a TCP port. HTTPS counts as TLS, as both are told apart by SNI. */
        private static final List<String> OVER_TCP = List.of("HTTP", "TLS", "TCP");

        private record Claim(int port, String protocol, String hostname) {}

        private final Map<Claim, OwnedListener> ports = new HashMap<>();
        private final Map<Claim, OwnedListener> hostnames = new HashMap<>();

        void add(OwnedListener owned) {
            Listener listener = owned.listener();
            ports.putIfAbsent(new Claim(listener.port(), family(listener), ""), owned);
            hostnames.putIfAbsent(new Claim(listener.port(), family(listener), listener.hostname()), owned);
        }

        Optional<Conflict> conflict(OwnedListener owned) {
            Listener listener = owned.listener();
            String family = family(listener);
            List<String> excluded = switch (family) {
                case "HTTP", "TLS" ->
                    OVER_TCP.stream().filter(other -> !other.equals(family)).toList();
                case "TCP" -> OVER_TCP;
                case "UDP" -> List.of(family);
                default -> List.of();
            };
            for (String protocol : excluded) {
                OwnedListener rival = ports.get(new Claim(listener.port(), protocol, ""));
                if (rival != null) {
                    return Optional.of(new Conflict(owned, rival, "ProtocolConflict"));
                }
            }
            return Optional.ofNullable(hostnames.get(new Claim(listener.port(), family, listener.hostname())))
                    .map(rival -> new Conflict(owned, rival, "HostnameConflict"));
        }

        private static String family(Listener listener) {
            return listener.protocol().equals("HTTPS") ? "TLS" : listener.protocol();
        }
    }
}
