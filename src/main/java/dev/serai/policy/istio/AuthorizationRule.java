package dev.serai.policy.istio;

import dev.serai.model.FieldTest;
import dev.serai.model.Hostnames;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.TextMatch;
import dev.serai.resource.AddressRange;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One rule of an AuthorizationPolicy. It needs one of its sources, one of its operations and all its conditions. */
record AuthorizationRule(List<Source> sources, List<Operation> operations, List<When> conditions) {
    private static final Set<String> ADDRESS_FIELDS =
            Set.of("ipBlocks", "notIpBlocks", "remoteIpBlocks", "notRemoteIpBlocks");
    private static final Set<String> TOKEN_FIELDS = Set.of("requestPrincipals", "notRequestPrincipals");

    record When(String key, boolean needsValue) {}

    /** @param ranges of the fields that list addresses, without placeholders */
    record Source(Map<String, List<String>> fields, Map<String, List<AddressRange>> ranges) {
        static Source of(Map<String, List<String>> fields) {
            return new Source(
                    fields,
                    fields.keySet().stream()
                            .filter(ADDRESS_FIELDS::contains)
                            .collect(Collectors.toMap(
                                    field -> field,
                                    field -> AddressRange.allOf(fields.getOrDefault(field, List.of()).stream()))));
        }

        Holds holds(boolean http, Client client) {
            Holds all = Holds.YES;
            for (Map.Entry<String, List<String>> field : fields.entrySet()) {
                boolean token = TOKEN_FIELDS.contains(field.getKey());
                boolean negated = field.getKey().startsWith("not");
                List<AddressRange> listed = ranges.get(field.getKey());
                AddressRange address = client.address;
                if (listed != null
                        && address != null
                        && (address.isIn(listed)
                                || listed.size() == field.getValue().size())) {
                    all = all.and(Holds.of(address.isIn(listed) != negated));
                } else if (http || !token) {
                    all = all.and(client.anonymous && token ? Holds.of(negated) : Holds.DEPENDS);
                }
            }
            return all;
        }
    }

    /**
     * What is known of the sender.
     *
     * @param anonymous whether it surely sends no token
     */
    record Client(boolean anonymous, @Nullable AddressRange address) {
        static final Client ANY = new Client(false, null);
        static final Client ANONYMOUS = new Client(true, null);
    }

    /**
     * @param tests of the host, the path and the method
     * @param hosts as they are written; none for any
     * @param others the fields that need no request
     */
    record Operation(List<FieldTest> tests, List<String> hosts, Map<String, List<String>> others) {
        static Operation of(Map<String, List<String>> fields) {
            List<String> hosts = fields.getOrDefault("hosts", List.of());
            List<FieldTest> tests = new ArrayList<>();
            take(fields, "hosts", "notHosts", RequestField.HOST, ValuePatterns::host, tests);
            take(fields, "methods", "notMethods", RequestField.METHOD, ValuePatterns::plain, tests);
            take(fields, "paths", "notPaths", RequestField.PATH, ValuePatterns::path, tests);
            return new Operation(tests, hosts, fields);
        }

        private static void take(
                Map<String, List<String>> fields,
                String name,
                String negated,
                RequestField field,
                Function<String, TextMatch> reader,
                List<FieldTest> tests) {
            for (String key : List.of(name, negated)) {
                List<String> patterns = fields.remove(key);
                if (patterns != null) {
                    tests.add(new FieldTest(
                            field, TextMatch.anyOf(patterns.stream().map(reader).toList()), key.equals(negated)));
                }
            }
        }

        Holds holds(@Nullable Request request, int port) {
            Holds all = Holds.of(request == null || tests.stream().allMatch(test -> test.passes(request)));
            for (Map.Entry<String, List<String>> field : others.entrySet()) {
                boolean named = field.getValue().contains(String.valueOf(port));
                all = all.and(
                        switch (!named && field.getValue().stream().anyMatch(Placeholder::isIn) ? "" : field.getKey()) {
                            case "ports" -> Holds.of(named);
                            case "notPorts" -> Holds.of(!named);
                            default -> Holds.DEPENDS;
                        });
            }
            return all;
        }

        /** False if it is for other hosts, on whatever port. */
        boolean mayTake(String hostname) {
            return hosts.isEmpty()
                    || !Hostnames.isExact(hostname)
                    || hosts.stream()
                            .anyMatch(pattern ->
                                    pattern.startsWith("*") && Character.isDigit(pattern.charAt(pattern.length() - 1))
                                            || ValuePatterns.host(Hostnames.withoutPort(pattern))
                                                    .matches(hostname));
        }
    }

    /** Whether a rule matches, from the weakest to the strongest. All but host, path, method and port is unknown. */
    enum Holds {
        NO,
        DEPENDS,
        YES;

        Holds and(Holds other) {
            return compareTo(other) <= 0 ? this : other;
        }

        Holds or(Holds other) {
            return compareTo(other) >= 0 ? this : other;
        }

        static Holds of(boolean matches) {
            return matches ? YES : NO;
        }
    }

    static AuthorizationRule of(Json rule) {
        return new AuthorizationRule(
                rule.get("from").items().stream()
                        .map(from -> Source.of(fields(from.get("source"))))
                        .toList(),
                rule.get("to").items().stream()
                        .map(to -> Operation.of(fields(to.get("operation"))))
                        .toList(),
                rule.get("when").items().stream()
                        .map(when -> new When(
                                when.get("key").text(),
                                !when.get("values").items().isEmpty()))
                        .toList());
    }

    private static Map<String, List<String>> fields(Json holder) {
        Map<String, List<String>> fields = new TreeMap<>();
        holder.fields().forEach((name, values) -> fields.put(name, Placeholder.texts(values)));
        fields.values().removeIf(List::isEmpty);
        return fields;
    }

    boolean needsHttp() {
        return sources.stream().anyMatch(source -> !Collections.disjoint(source.fields.keySet(), TOKEN_FIELDS))
                || operations.stream().anyMatch(operation -> !operation.tests.isEmpty())
                || conditions.stream().anyMatch(when -> when.key.startsWith("request."));
    }

    /** @param request null for a connection; the fields that need a request then hold */
    Holds holds(@Nullable Request request, int port, Client client) {
        Holds holds = anyOf(operations, operation -> operation.holds(request, port))
                .and(anyOf(sources, source -> source.holds(request != null, client)));
        for (When when : conditions) {
            if (client.anonymous && when.key.startsWith("request.auth.")) {
                holds = holds.and(Holds.of(!when.needsValue));
            } else if (request != null || !when.key.startsWith("request.")) {
                holds = holds.and(Holds.DEPENDS);
            }
        }
        return holds;
    }

    private static <T> Holds anyOf(List<T> options, Function<T, Holds> test) {
        Holds any = Holds.of(options.isEmpty());
        for (T option : options) {
            any = any.or(test.apply(option));
        }
        return any;
    }

    Stream<AddressRange> ranges() {
        return sources.stream()
                .flatMap(source -> source.ranges.values().stream())
                .flatMap(List::stream);
    }

    Stream<FieldTest> distinctions(String hostname) {
        return operations.stream()
                .filter(operation -> operation.mayTake(hostname))
                .flatMap(operation -> operation.tests.stream());
    }
}
