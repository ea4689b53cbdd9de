package dev.serai.traffic;

import dev.serai.model.Hostnames;
import dev.serai.model.Port;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The hosts of one pattern on one port, without those of narrower hostnames. All of them have the same table.
 *
 * @param example one of them
 * @param drawn whether a hostname has a region of its own
 */
public record HostRegion(Port port, String hostname, String example, Predicate<String> drawn) {
    static HostRegion of(Port port, String hostname, Predicate<String> drawn) {
        return new HostRegion(port, hostname, Hostnames.example(hostname, drawn), drawn);
    }

    /** For a host that the pattern covers, the narrower hostname that takes it. */
    Optional<String> narrower(String host) {
        return Hostnames.covering(host).stream()
                .takeWhile(pattern -> !pattern.equals(hostname))
                .filter(drawn)
                .findFirst();
    }
}
