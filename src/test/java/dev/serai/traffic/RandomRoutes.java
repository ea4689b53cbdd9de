package dev.serai.traffic;

import dev.serai.model.Request;
import dev.serai.model.RequestField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded random routes and requests, as sketches. They draw on few words, so that they often collide. */
record RandomRoutes(Random random, boolean regexes) {
    static final List<String> LISTENER_HOSTS = List.of("", "*.a.test", "x.a.test", "*.y.a.test");

    private static final List<String> ROUTE_HOSTS =
            List.of("x.a.test", "w.a.test", "*.a.test", "z.y.a.test", "b.test", "*.test");
    private static final List<String> HOSTS =
            List.of("x.a.test", "w.a.test", "v.a.test", "z.y.a.test", "q.y.a.test", "b.test", "c.test", "other");
    private static final List<String> PATHS = List.of("/", "/a", "/a/", "/a/b", "/ab", "/b", "/a/b/c");
    private static final List<String> REGEXES = List.of("/a.*", "/[ab]/b", ".*\\.php", "^/(a|b)(/|$).*", "/[a-c]+");
    private static final List<String> TAILS = List.of("", "", "", "/z", "/b", "x", "/i.php");
    private static final List<String> METHODS = List.of("GET", "POST", "PUT");
    private static final List<String> VALUES = List.of("1", "2", "12");

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    static List<Map<String, Object>> listeners(int port, List<String> hostnames) {
        List<Map<String, Object>> listeners = new ArrayList<>();
        for (String hostname : hostnames) {
            Map<String, Object> listener = new HashMap<>(
                    Map.of("name", "l" + LISTENER_HOSTS.indexOf(hostname), "port", port, "protocol", "HTTP"));
            if (!hostname.isEmpty()) {
                listener.put("hostname", hostname);
            }
            listeners.add(listener);
        }
        return listeners;
    }

    List<Map<String, Object>> listeners() {
        return listeners(80, LISTENER_HOSTS.stream().filter(host -> !oneIn(3)).toList());
    }

    /** @param action what the rule at a place does, as members of it */
    Map<String, Object> route(IntFunction<Map<String, Object>> action) {
        List<Object> rules = new ArrayList<>();
        for (int place = 0, count = 1 + random.nextInt(3); place < count; place++) {
            Map<String, Object> rule = new HashMap<>(action.apply(place));
            rule.put(
                    "matches",
                    Stream.generate(this::match).limit(1 + random.nextInt(2)).toList());
            rules.add(rule);
        }
        Map<String, Object> parent = oneIn(3)
                ? Map.of("name", "g", "sectionName", "l" + random.nextInt(LISTENER_HOSTS.size()))
                : Map.of("name", "g");
        List<String> hostnames = Stream.generate(() -> pick(ROUTE_HOSTS))
                .limit(random.nextInt(3))
                .distinct()
                .toList();
        return new HashMap<>(Map.of("parentRefs", List.of(parent), "hostnames", hostnames, "rules", rules));
    }

    private Map<String, Object> match() {
        Map<String, Object> match = new HashMap<>();
        match.put(
                "path",
                regexes && oneIn(6)
                        ? Map.of("type", "RegularExpression", "value", pick(REGEXES))
                        : Map.of("type", oneIn(4) ? "Exact" : "PathPrefix", "value", pick(PATHS)));
        if (oneIn(4)) {
            match.put("method", pick(METHODS));
        }
        match.put("headers", fields("H", "k"));
        match.put("queryParams", fields("p", "q"));
        return match;
    }

    private List<Map<String, String>> fields(String... names) {
        return Stream.of(names)
                .filter(name -> oneIn(6))
                .map(name -> regexes && oneIn(3)
                        ? Map.of("name", name, "type", "RegularExpression", "value", pick(List.of("1.*", ".*2")))
                        : Map.of("name", name, "value", pick(VALUES)))
                .toList();
    }

    Request request(int port) {
        String query = Stream.of("p", "q")
                .filter(name -> oneIn(2))
                .map(name -> name + "=" + pick(VALUES))
                .collect(Collectors.joining("&"));
        String path = (pick(PATHS) + pick(TAILS)).replace("//", "/");
        return RequestParser.parse(
                pick(METHODS),
                "http://" + pick(HOSTS) + ":" + port + path + (query.isEmpty() ? "" : "?" + query),
                Stream.of("h", "K")
                        .filter(name -> oneIn(2))
                        .map(name -> name + ": " + pick(VALUES))
                        .toList());
    }

    /** One request in four is written in an unusual way, which a gateway may or may not see through. */
    Request disguised(Request request) {
        String path = request.path();
        return switch (random.nextInt(40)) {
            case 0 -> request.with(RequestField.PATH, "/b/.." + path);
            case 1 -> request.with(RequestField.PATH, path.replace("/", "//"));
            case 2 -> request.with(RequestField.PATH, path.replace("a", "%61"));
            case 3 -> request.with(RequestField.PATH, "/b/%2e%2E" + path);
            case 4 -> request.with(RequestField.PATH, path.replace("a/", pick(List.of("a%2F", "a%2f"))));
            case 5 -> request.with(RequestField.PATH, path + pick(List.of("/.", "/..", "/./")));
            case 6 -> request.with(RequestField.PATH, path.toUpperCase(Locale.ROOT));
            case 7 -> withHost(request, request.server().toUpperCase(Locale.ROOT));
            case 8 -> withHost(request, request.server() + ".");
            case 9 -> request.with(new RequestField(RequestField.Type.QUERY, "p"), pick(VALUES));
            default -> request;
        };
    }

    private static Request withHost(Request request, String host) {
        SortedMap<String, String> headers = new TreeMap<>(request.headers());
        headers.put("host", host);
        return new Request(
                request.method(), request.port(), request.server(), request.path(), request.query(), headers);
    }
}
