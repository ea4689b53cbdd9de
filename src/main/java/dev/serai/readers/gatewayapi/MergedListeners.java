package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.model.Node;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The listeners of a Gateway and its ListenerSets, parted into those that serve and those that conflict.
 *
 * @param distinct in order of precedence
 */
record MergedListeners(List<Owned> distinct, List<Conflict> conflicts) {
    /** A listener's name is unique only within its owner. */
    record Owned(ListenerOwner owner, ListenerSpec spec) {
        static Stream<Owned> allOf(ListenerOwner owner) {
            return owner.listeners().stream().map(spec -> new Owned(owner, spec));
        }

        Node node() {
            return owner.node(spec);
        }
    }

    record Conflict(Owned loser, Owned rival, Reason reason) {
        Finding finding() {
            ListenerSpec lost = loser.spec;
            String other =
                    "listener " + rival.spec.name() + (rival.owner == loser.owner ? "" : " of " + rival.owner.ref());
            String clash = reason == Reason.HostnameConflict
                    ? "has port %s and %s, as %s has; give it another hostname or port"
                            .formatted(
                                    lost.port(),
                                    lost.hostname().isEmpty() ? "no hostname" : "hostname " + lost.hostname(),
                                    other)
                    : "wants port %s for %s, and %s for %s; give it another port"
                            .formatted(lost.port(), lost.protocol(), other, rival.spec.protocol());
            return Finding.error(
                            loser.owner.field(lost), reason, "listener " + lost.name() + " serves nothing: it " + clash)
                    .causedBy(clash, List.of(rival.owner.field(rival.spec)));
        }

        @Override
        public String toString() {
            return loser.node() + " serves nothing, as it conflicts with " + rival.node();
        }
    }

    /**
     * All of a Gateway's own listeners that conflict are out, and still keep their port and hostname from its
     * ListenerSets. A ListenerSet's listener loses to an earlier one, and then blocks nothing.
     *
     * @param senior those of older Gateways on the same proxy
     * @param added those of the admitted ListenerSets, the oldest set first
     */
    static MergedListeners of(List<Owned> senior, List<Owned> own, List<Owned> added) {
        List<Owned> distinct = new ArrayList<>();
        List<Conflict> conflicts = new ArrayList<>();
        Claims earlier = new Claims();
        Claims later = new Claims();
        senior.forEach(earlier::add);
        List<Optional<Conflict>> withLater = new ArrayList<>(Collections.nCopies(own.size(), Optional.empty()));
        for (int i = own.size() - 1; i >= 0; i--) {
            withLater.set(i, later.conflict(own.get(i)));
            later.add(own.get(i));
        }
        for (int i = 0; i < own.size(); i++) {
            Owned listener = own.get(i);
            Optional<Conflict> fallback = withLater.get(i);
            earlier.conflict(listener).or(() -> fallback).ifPresentOrElse(conflicts::add, () -> distinct.add(listener));
            earlier.add(listener);
        }
        for (Owned listener : added) {
            earlier.conflict(listener).ifPresentOrElse(conflicts::add, () -> {
                distinct.add(listener);
                earlier.add(listener);
            });
        }
        return new MergedListeners(List.copyOf(distinct), List.copyOf(conflicts));
    }

    Optional<Conflict> lost(Node listener) {
        return conflicts.stream()
                .filter(conflict -> conflict.loser.node().equals(listener))
                .findFirst();
    }

    /** What listeners have taken. Hashed, since a Gateway may have thousands of ListenerSets. */
    private static final class Claims {
        /** The protocols that cannot share a TCP port. HTTPS counts as TLS, as both are told apart by SNI. */
        private static final List<String> OVER_TCP = List.of("HTTP", "TLS", "TCP");

        private final Map<String, Owned> taken = new HashMap<>();

        void add(Owned owned) {
            String port = owned.spec.port() + family(owned.spec);
            taken.putIfAbsent(port, owned);
            taken.putIfAbsent(port + " " + owned.spec.hostname(), owned);
        }

        Optional<Conflict> conflict(Owned owned) {
            ListenerSpec listener = owned.spec;
            String family = family(listener);
            List<String> excluded = switch (family) {
                case "HTTP", "TLS" ->
                    OVER_TCP.stream().filter(other -> !other.equals(family)).toList();
                case "TCP" -> OVER_TCP;
                case "UDP" -> List.of(family);
                default -> List.of();
            };
            for (String protocol : excluded) {
                Owned rival = taken.get(listener.port() + protocol);
                if (rival != null) {
                    return Optional.of(new Conflict(owned, rival, Reason.ProtocolConflict));
                }
            }
            return Optional.ofNullable(taken.get(listener.port() + family + " " + listener.hostname()))
                    .map(rival -> new Conflict(owned, rival, Reason.HostnameConflict));
        }

        private static String family(ListenerSpec listener) {
            return listener.protocol().equals("HTTPS") ? "TLS" : listener.protocol();
        }
    }
}
