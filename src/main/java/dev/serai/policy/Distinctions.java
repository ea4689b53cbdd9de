package dev.serai.policy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The patterns by which the policies on a path tell one request from another. */
public record Distinctions(Set<String> hosts, Set<String> paths, Set<String> methods) {
    public static final Distinctions NONE = new Distinctions(Set.of(), Set.of(), Set.of());

    private static final String FRESH = "any";
    private static final List<String> METHODS =
            List.of("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT");

    public boolean isEmpty() {
        return hosts.isEmpty() && paths.isEmpty() && methods.isEmpty();
    }

    public Distinctions plus(Distinctions other) {
        return new Distinctions(union(hosts, other.hosts), union(paths, other.paths), union(methods, other.methods));
    }

    /** A request for each part of the region that the patterns tell apart. The plainest comes first. */
    public List<Probe> probes(Region region) {
        List<String> pathSamples = distinct(pathsIn(region), paths, Patterns::matchesPath);
        List<String> methodSamples = region.method().isEmpty() ? methodSamples() : List.of(region.method());
        List<Probe> probes = new ArrayList<>();
        for (String host : distinct(
                hostsIn(region),
                hosts,
                (pattern, value) -> Patterns.matches(pattern.toLowerCase(Locale.ROOT), value))) {
            for (String path : pathSamples) {
                methodSamples.forEach(method -> probes.add(new Probe(host, method, path)));
            }
        }
        return probes;
    }

    /** One sample for each set of patterns that some sample matches. */
    private static List<String> distinct(
            Stream<String> samples, Set<String> patterns, BiPredicate<String, String> matches) {
        Set<List<String>> seen = new HashSet<>();
        return samples.distinct()
                .filter(sample -> seen.add(patterns.stream()
                        .filter(pattern -> matches.test(pattern, sample))
                        .toList()))
                .toList();
    }

    private Stream<String> hostsIn(Region region) {
        String port = region.port() == 0 ? "" : ":" + region.port();
        if (!region.hostHeader().isEmpty()) {
            return Stream.of(region.hostHeader());
        }
        Set<String> names = hosts.stream()
                .map(host -> host.toLowerCase(Locale.ROOT).replaceFirst(":[^:]*$", ""))
                .collect(Collectors.toCollection(TreeSet::new));
        String suffix = region.host().isEmpty() ? ".example" : region.host().substring(1);
        return Stream.concat(Stream.of(fresh(names) + suffix), combined(names, "", suffix, fresh(names)))
                .filter(region::hasHost)
                .map(name -> name + port);
    }

    private Stream<String> pathsIn(Region region) {
        if (!region.prefix()) {
            return Stream.of(region.path());
        }
        String base = region.base();
        String fresh = fresh(paths);
        Set<String> plain = paths.stream()
                .filter(path -> !Patterns.isTemplate(path))
                .collect(Collectors.toCollection(TreeSet::new));
        // A template may reach into the region itself, or into a part of it that another pattern marks off.
        List<String> marked = Stream.concat(
                        Stream.of(region.path(), base + "/" + fresh), combined(plain, base + "/", "", fresh))
                .toList();
        Stream<String> filled = paths.stream()
                .filter(Patterns::isTemplate)
                .flatMap(template -> Stream.concat(
                                Stream.of(base), marked.stream().filter(region::hasPath))
                        .flatMap(start -> filled(template, start, fresh)));
        return Stream.concat(marked.stream(), filled).filter(path -> path.startsWith("/") && region.hasPath(path));
    }

    /** Each exact pattern, and each prefix with each suffix. The region's own are among those. */
    private static Stream<String> combined(Set<String> patterns, String start, String end, String fresh) {
        List<String> starts = new ArrayList<>(List.of(start));
        List<String> ends = new ArrayList<>(List.of(end));
        List<String> exact = new ArrayList<>();
        for (String pattern : patterns) {
            if (pattern.startsWith("*")) {
                ends.add(pattern.substring(1));
            } else if (pattern.endsWith("*")) {
                starts.add(pattern.substring(0, pattern.length() - 1));
            } else {
                exact.add(pattern);
            }
        }
        return Stream.concat(
                exact.stream(),
                starts.stream()
                        .flatMap(head -> ends.stream().flatMap(tail -> Stream.of(head + tail, head + fresh + tail)))
                        .filter(sample -> !sample.isEmpty()
                                && !sample.startsWith(".")
                                && !sample.endsWith(".")
                                && !sample.contains("..")
                                && !sample.contains("//")));
    }

    /** The template with its operators filled from a path's segments, as far as those go. */
    private static Stream<String> filled(String template, String start, String fresh) {
        List<String> given = List.of(start.split("/", -1));
        String[] wanted = template.split("/", -1);
        return Stream.of(false, true).map(deeper -> {
            List<String> segments = new ArrayList<>();
            for (int i = 0; i < wanted.length; i++) {
                if (wanted[i].equals(Patterns.ANY_SEGMENTS)) {
                    segments.addAll(given.subList(Math.min(i, given.size()), given.size()));
                    if (deeper || i >= given.size()) {
                        segments.add(fresh);
                    }
                } else if (wanted[i].equals(Patterns.ONE_SEGMENT)) {
                    segments.add(i < given.size() && !given.get(i).isEmpty() ? given.get(i) : fresh);
                } else {
                    segments.add(wanted[i]);
                }
            }
            return String.join("/", segments);
        });
    }

    /** A word that no pattern has, or starts with. */
    private static String fresh(Set<String> patterns) {
        return Stream.concat(Stream.of(FRESH), IntStream.iterate(0, i -> i + 1).mapToObj(i -> i + "x" + i))
                .filter(word -> patterns.stream()
                        .noneMatch(pattern ->
                                pattern.contains(word) || pattern.contains(word.charAt(0) + "*") && word.equals(FRESH)))
                .findFirst()
                .orElseThrow();
    }

    private static Set<String> union(Set<String> one, Set<String> other) {
        Set<String> both = new TreeSet<>(one);
        both.addAll(other);
        return both;
    }

    /** RE2 that matches a whole Host header, in lower case. */
    public Set<String> hostRegexes() {
        return hosts.stream()
                .map(host -> Patterns.regex(host.toLowerCase(Locale.ROOT)))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** RE2 that matches a whole path. */
    public Set<String> pathRegexes() {
        return paths.stream().map(Patterns::pathRegex).collect(Collectors.toCollection(TreeSet::new));
    }

    /** A method for each part that the patterns tell apart. */
    public List<String> methodSamples() {
        return distinct(
                Stream.concat(METHODS.stream(), methods.stream().map(method -> method.replace("*", "X"))),
                methods,
                Patterns::matches);
    }
}
