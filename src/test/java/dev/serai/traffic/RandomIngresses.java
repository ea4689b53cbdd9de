package dev.serai.traffic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Seeded random Ingresses and Traefik rules, in the words of {@link RandomRoutes}. */
record RandomIngresses(RandomRoutes words) {
    private static final List<String> HOSTS =
            List.of("", "", "x.a.test", "w.a.test", "*.a.test", "*.y.a.test", "b.test");
    private static final List<String> PATHS = List.of("/", "/a", "/a/b", "/ab", "/b/", "/a/b/c", "/a/z/", "/b/b");

    /** @param path may be a regular expression if the type is {@code ImplementationSpecific} */
    record Entry(String path, String type, int port) {}

    record Ingress(String name, String host, List<Entry> entries) {
        Map<String, Object> spec(String ingressClass) {
            List<?> paths = entries.stream()
                    .map(entry -> Map.of(
                            "path",
                            entry.path,
                            "pathType",
                            entry.type,
                            "backend",
                            Map.of(
                                    "service",
                                    Map.of("name", EchoBackends.SERVICE, "port", Map.of("number", entry.port)))))
                    .toList();
            return Map.of(
                    "ingressClassName",
                    ingressClass,
                    "rules",
                    List.of(Map.of("host", host, "http", Map.of("paths", paths))));
        }
    }

    /** @param patterns to be drawn from in place of plain paths, if there are any */
    Ingress ingress(String name, List<Integer> ports, List<String> patterns) {
        List<String> paths = new ArrayList<>(patterns.isEmpty() ? PATHS : patterns);
        Collections.shuffle(paths, words.random());
        List<String> types = patterns.isEmpty()
                ? List.of("Prefix", "Prefix", "Exact", "ImplementationSpecific")
                : List.of("ImplementationSpecific");
        return new Ingress(
                name,
                words.pick(HOSTS),
                IntStream.rangeClosed(0, words.random().nextInt(ports.size()))
                        .mapToObj(i -> new Entry(paths.get(i), words.pick(types), ports.get(i)))
                        .toList());
    }

    /** As an IngressRoute's {@code match}. */
    String rule(int depth) {
        return switch (depth == 0 ? -1 : words.random().nextInt(8)) {
            case 0, 1, 2 -> rule(depth - 1) + " && " + rule(depth - 1);
            case 3 -> rule(depth - 1) + " || " + rule(depth - 1);
            case 4 -> "(" + rule(depth - 1) + " || " + rule(depth - 1) + ")";
            case 5 -> matcher() + " && !(" + rule(depth - 1) + ")";
            default -> matcher();
        };
    }

    private String matcher() {
        return switch (words.random().nextInt(12)) {
            case 0, 1, 2 -> "Host(`" + words.pick(HOSTS.subList(2, HOSTS.size())) + "`)";
            case 3 -> "HostRegexp(`" + words.pick(List.of("^[vw]\\.a\\.test$", "y\\.a")) + "`)";
            case 4 -> "Path(`" + words.pick(PATHS) + "`)";
            case 5, 6, 7 -> "PathPrefix(`" + words.pick(PATHS) + "`)";
            case 8 -> "PathRegexp(`" + words.pick(List.of("\\.php$", "^/[ab]/b", "/z")) + "`)";
            case 9 -> "Method(`" + words.pick(List.of("GET", "post")) + "`)";
            case 10 -> words.pick(List.of("Header(`H`, `1`)", "Header(\"k\",\"12\")", "HeaderRegexp(`h`, `2`)"));
            default -> words.pick(List.of("Query(`p`, `1`)", "QueryRegexp(`q`, `^1`)"));
        };
    }
}
