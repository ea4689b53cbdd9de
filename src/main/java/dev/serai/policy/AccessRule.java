package dev.serai.policy;

import dev.serai.resource.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One rule of an Istio AuthorizationPolicy. It needs one of its sources, one of its operations and all its conditions.
 * Each of those is a set of fields with their values.
 */
record AccessRule(
        List<Map<String, List<String>>> sources, List<Map<String, List<String>>> operations, List<When> conditions) {
    private static final Set<String> HTTP_FIELDS = Set.of(
            "hosts",
            "notHosts",
            "methods",
            "notMethods",
            "paths",
            "notPaths",
            "requestPrincipals",
            "notRequestPrincipals");

    record When(String key, boolean needsValue) {}

    /** Whether a rule matches, from the weakest to the strongest. All but host, path, method and port is unknown. */
    enum Answer {
        NO,
        DEPENDS,
        YES;

        Answer and(Answer other) {
            return compareTo(other) <= 0 ? this : other;
        }

        Answer or(Answer other) {
            return compareTo(other) >= 0 ? this : other;
        }

        static Answer of(boolean matches) {
            return matches ? YES : NO;
        }
    }

    static AccessRule of(Json rule) {
        return new AccessRule(
                fieldSets(rule.get("from"), "source"),
                fieldSets(rule.get("to"), "operation"),
                rule.get("when").items().stream()
                        .map(when -> new When(
                                when.get("key").text(),
                                !when.get("values").items().isEmpty()))
                        .toList());
    }

    private static List<Map<String, List<String>>> fieldSets(Json list, String wrapper) {
        List<Map<String, List<String>>> sets = new ArrayList<>();
        for (Json item : list.items()) {
            Map<String, List<String>> fields = new TreeMap<>();
            item.get(wrapper).fields().forEach((name, values) -> fields.put(name, values.texts()));
            fields.values().removeIf(List::isEmpty);
            sets.add(fields);
        }
        return sets;
    }

    boolean needsHttp() {
        return Stream.concat(sources.stream(), operations.stream())
                        .anyMatch(fields -> !Collections.disjoint(fields.keySet(), HTTP_FIELDS))
                || conditions.stream().anyMatch(when -> when.key.startsWith("request."));
    }

    /**
     * @param probe null for a connection; the fields that need a request then hold
     * @param anonymous whether the client is known to send no token
     */
    Answer matches(@Nullable Probe probe, int port, boolean anonymous) {
        Answer answer = anyOf(operations, probe, (field, values) -> operation(field, values, probe, port))
                .and(anyOf(sources, probe, (field, values) -> source(field, anonymous)));
        for (When when : conditions) {
            if (anonymous && when.key.startsWith("request.auth.")) {
                answer = answer.and(Answer.of(!when.needsValue));
            } else if (probe != null || !when.key.startsWith("request.")) {
                answer = answer.and(Answer.DEPENDS);
            }
        }
        return answer;
    }

    private static Answer anyOf(
            List<Map<String, List<String>>> sets,
            @Nullable Probe probe,
            BiFunction<String, List<String>, Answer> test) {
        Answer any = Answer.of(sets.isEmpty());
        for (Map<String, List<String>> fields : sets) {
            Answer all = Answer.YES;
            for (Map.Entry<String, List<String>> field : fields.entrySet()) {
                if (probe != null || !HTTP_FIELDS.contains(field.getKey())) {
                    all = all.and(test.apply(field.getKey(), field.getValue()));
                }
            }
            any = any.or(all);
        }
        return any;
    }

    private static Answer source(String field, boolean anonymous) {
        return anonymous && HTTP_FIELDS.contains(field) ? Answer.of(field.startsWith("not")) : Answer.DEPENDS;
    }

    private static Answer operation(String field, List<String> values, @Nullable Probe probe, int port) {
        Predicate<String> test = switch (field) {
            case "ports", "notPorts" -> String.valueOf(port)::equals;
            case "hosts", "notHosts" ->
                value -> probe != null && Patterns.matches(value.toLowerCase(Locale.ROOT), probe.host());
            case "methods", "notMethods" -> value -> probe != null && Patterns.matches(value, probe.method());
            case "paths", "notPaths" -> value -> probe != null && Patterns.matchesPath(value, probe.path());
            default -> null;
        };
        return test == null ? Answer.DEPENDS : Answer.of(values.stream().anyMatch(test) != field.startsWith("not"));
    }

    /** False if its operations are all for other hosts, on whatever port. */
    boolean mayMatchHost(String host) {
        return operations.isEmpty()
                || operations.stream()
                        .flatMap(fields -> fields.getOrDefault("hosts", List.of("*")).stream())
                        .anyMatch(pattern -> pattern.startsWith("*")
                                        && Character.isDigit(pattern.charAt(pattern.length() - 1))
                                || Patterns.matches(withoutPort(pattern.toLowerCase(Locale.ROOT)), withoutPort(host)));
    }

    private static String withoutPort(String host) {
        int colon = host.indexOf(':');
        return colon < 0 ? host : host.substring(0, colon);
    }

    /** The values of a field of its operations, and of the field that negates it. */
    Stream<String> values(String field, String negated) {
        return operations.stream()
                .flatMap(fields ->
                        Stream.of(field, negated).flatMap(name -> fields.getOrDefault(name, List.of()).stream()));
    }
}
