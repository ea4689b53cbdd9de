package dev.serai.gatewayapi.matching;

import dev.serai.gatewayapi.matching.Witnesses.Boundaries;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Hosts that stand for all others on one port. {@link Witnesses} gives the requests for each. Internal.
 *
 * @param complete false if some hosts may behave like none of the examples
 */
public record HostWitnesses(List<String> examples, boolean complete) {
    private static final Pattern PORT = Pattern.compile(":\\d{1,5}");

    /** One host for each region that these hostnames and the boundaries draw. */
    public static HostWitnesses of(GatewayPort port, Set<String> hostnames, Boundaries boundaries) {
        Set<String> examples = new LinkedHashSet<>();
        hostnames.forEach(pattern -> examples.add(HostPatterns.example(pattern, hostnames::contains)));
        if (boundaries.hosts().isEmpty() || hostnames.stream().allMatch(HostPatterns::isExact)) {
            return new HostWitnesses(List.copyOf(examples), true);
        }
        boolean complete = true;
        for (String suffix : portSuffixes(port, boundaries)) {
            // Exact names have their examples already, so one joins the walk only if it was taken for a wider region's.
            Set<String> walked = hostnames.stream()
                    .filter(pattern -> !HostPatterns.isExact(pattern))
                    .collect(Collectors.toCollection(TreeSet::new));
            Regions regions;
            do {
                regions = Regions.ofHosts(
                        Stream.concat(
                                        walked.stream()
                                                .map(pattern -> TextMatch.regex(HostPatterns.test(pattern)
                                                                .expression()
                                                        + suffix)),
                                        boundaries.hosts().stream())
                                .toList(),
                        suffix);
            } while (walked.addAll(
                    regions.examples().stream().filter(hostnames::contains).toList()));
            examples.addAll(regions.examples());
            complete &= regions.complete();
        }
        return new HostWitnesses(List.copyOf(examples), complete);
    }

    /**
     * What may follow the name in a Host header, the usual first. Routes ignore it and policies see it, and a client may
     * write any port there: the listener's, one that a policy names, or another.
     */
    private static Set<String> portSuffixes(GatewayPort port, Boundaries boundaries) {
        String own = ":" + port.number();
        Set<String> suffixes =
                new LinkedHashSet<>(port.number() == port.scheme().usualPort() ? List.of("", own) : List.of(own, ""));
        boundaries
                .hosts()
                .forEach(pattern ->
                        PORT.matcher(pattern.value()).results().forEach(named -> suffixes.add(named.group())));
        IntStream.iterate(1, other -> other + 1)
                .mapToObj(other -> ":" + other)
                .filter(other -> !suffixes.contains(other))
                .findFirst()
                .ifPresent(suffixes::add);
        return suffixes;
    }

    /** The Host headers for this host that the boundaries tell from its usual one, and from each other. */
    static List<String> otherAuthorities(GatewayPort port, String host, Boundaries boundaries) {
        if (boundaries.hosts().isEmpty()) {
            return List.of();
        }
        Set<List<TextMatch>> seen = new HashSet<>();

        return portSuffixes(port, boundaries).stream()
                .map(host::concat)
                .filter(authority -> seen.add(boundaries.hosts().stream()
                        .filter(test -> test.matches(authority))
                        .toList()))
                .skip(1)
                .toList();
    }
}
