package dev.serai.traffic;

import dev.serai.model.Port;
import dev.serai.model.Protection;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.Scheme;
import dev.serai.resource.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * What Envoy Gateway programs on one proxy: a member of {@code xdsIR} in a {@code NAME.out.yaml} of its translator tests.
 * It matches requests without Serai's code.
 */
record TranslatorOutput(Json proxy) {
    /** One listed match. */
    record Entry(Json listener, Json route) {
        /** Such as {@code httproute/shop/cart/rule/0}. */
        String rule() {
            return route.get("name").text().replaceFirst("/match/.*", "");
        }

        /** Whether the proxy answers in the backend's place. */
        boolean isAnswered() {
            return route.get("directResponse").exists()
                    || route.get("redirect").exists()
                    || route.get("destination", "settings").items().isEmpty();
        }

        boolean gives(Protection protection) {
            Json security = route.get("security");
            return switch (protection) {
                case AUTHENTICATION ->
                    Stream.of("oidc", "basicAuth", "apiKeyAuth", "extAuth")
                                    .anyMatch(key -> security.get(key).exists())
                            || security.get("jwt").exists()
                                    && !security.get("jwt", "allowMissing").bool()
                                    && !security.get("jwt", "allowMissingOrFailed")
                                            .bool();
                case AUTHORIZATION ->
                    security.get("authorization", "defaultAction").text().equals("Deny")
                            || security.get("authorization", "rules").items().stream()
                                    .anyMatch(rule -> rule.get("action").text().equals("Deny"));
                case RATE_LIMIT ->
                    route.get("traffic", "rateLimit", "local").exists()
                            || route.get("traffic", "rateLimit", "global", "rules").items().stream()
                                    .anyMatch(rule -> !rule.get("shadowMode").bool());
                case CLIENT_TLS ->
                    listener.get("tls", "requireClientCertificate").bool()
                            && !listener.get("tls", "acceptUntrusted").bool();
                case BACKEND_TLS ->
                    route.get("destination", "settings").items().stream()
                            .filter(backend -> !backend.get("invalid").bool())
                            .allMatch(backend -> backend.get("tls", "caCertificate")
                                            .exists()
                                    && !backend.get("tls", "insecureSkipVerify").bool());
            };
        }

        /** One that it matches. Empty if no plain text fits one of its regular expressions. */
        Optional<Request> example() {
            Port port = new Port(listener.get("tls").exists() ? Scheme.HTTPS : Scheme.HTTP, (int)
                    listener.get("externalPort").integer(0));
            Request request = Request.get(port, route.get("hostname").text().replace("*", "any"));
            for (Map.Entry<RequestField, Json> test : tests()) {
                String value = example(test.getValue());
                request = request.with(
                        test.getKey(), test.getValue().get("suffix").exists() ? "/any" + value : value);
            }
            return Optional.of(request).filter(this::matches);
        }

        private static String example(Json test) {
            return test.get("exact")
                    .text(test.get("prefix")
                            .text(test.get("suffix")
                                    .text(test.get("safeRegex")
                                            .text()
                                            .replaceAll("\\[0-9][+*]?|\\\\d[+*]?", "1")
                                            .replaceAll("\\.[+*]|\\[[^]]*][+*]?", "a")
                                            .replaceAll("\\|[^)]*|\\(\\?i\\)|[\\^$\\\\()?*+]", ""))));
        }

        private List<Map.Entry<RequestField, Json>> tests() {
            List<Map.Entry<RequestField, Json>> tests = new ArrayList<>();
            if (route.get("pathMatch").exists()) {
                tests.add(Map.entry(RequestField.PATH, route.get("pathMatch")));
            }
            for (Json test : route.get("headerMatches").items()) {
                String name = test.get("name").text();
                tests.add(Map.entry(
                        Map.of(":method", RequestField.METHOD, ":path", RequestField.PATH)
                                .getOrDefault(name, RequestField.header(name)),
                        test));
            }
            Map.of("queryParamMatches", RequestField.Type.QUERY, "cookieMatches", RequestField.Type.COOKIE)
                    .forEach((key, type) -> route.get(key)
                            .items()
                            .forEach(test -> tests.add(Map.entry(
                                    new RequestField(type, test.get("name").text()), test))));
            return tests;
        }

        private boolean matches(Request request) {
            return tests().stream().allMatch(test -> passes(test.getValue(), request.value(test.getKey())));
        }

        private static boolean passes(Json test, String value) {
            if (value == null || test.get("exact").exists()) {
                return test.get("exact").text().equals(value);
            }
            if (test.get("prefix").exists()) {
                return (value + "/").startsWith(test.get("prefix").text().replaceFirst("/?$", "/"));
            }
            return test.get("suffix").exists()
                    ? value.endsWith(test.get("suffix").text())
                    : value.matches(test.get("safeRegex").text());
        }
    }

    List<Entry> entries() {
        return proxy.get("http").items().stream()
                .flatMap(listener -> listener.get("routes").items().stream().map(route -> new Entry(listener, route)))
                .toList();
    }

    /** On HTTPS the SNI picks a listener. Then the most specific hostname counts, and its first entry that matches. */
    Optional<Entry> winner(Request request) {
        List<Json> listeners = proxy.get("http").items().stream()
                .filter(listener -> listener.get("externalPort").integer(0)
                        == request.port().number())
                .toList();
        List<Json> reached = request.port().scheme() == Scheme.HTTP
                ? listeners
                : closest(
                        listeners, listener -> listener.get("hostnames").texts().get(0), request.host());
        return closest(
                        entries().stream()
                                .filter(entry -> reached.contains(entry.listener))
                                .toList(),
                        entry -> entry.route.get("hostname").text(),
                        request.host())
                .stream()
                .filter(entry -> entry.matches(request))
                .findFirst();
    }

    private static <T> List<T> closest(List<T> all, Function<T, String> hostname, String host) {
        ToIntFunction<T> fit = each -> {
            String name = hostname.apply(each);
            return name.equals(host)
                    ? Integer.MAX_VALUE
                    : name.startsWith("*") && host.endsWith(name.substring(1)) ? name.length() : 0;
        };
        int best = all.stream().mapToInt(fit).max().orElse(0);
        return all.stream()
                .filter(each -> best > 0 && fit.applyAsInt(each) == best)
                .toList();
    }
}
