package dev.serai.readers.core;

import dev.serai.model.Exempting;
import dev.serai.model.FieldTest;
import dev.serai.model.Protection;
import dev.serai.model.Protections;
import dev.serai.model.RequestField;
import dev.serai.model.State;
import dev.serai.model.TextMatch;
import dev.serai.model.Verdict;
import dev.serai.model.Weakness;
import dev.serai.policy.ProxyEntry;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One container that runs a login proxy.
 *
 * @param ports the names and numbers by which a Service reaches it
 * @param upstreams the Services that it passes requests to
 */
record LoginProxy(Set<String> ports, List<Ref> upstreams, Exempting guard) {
    private static final Pattern IN_CLUSTER =
            Pattern.compile("https?://([a-z0-9-]+)(?:\\.([a-z0-9-]+)(?:\\.svc[a-z0-9.-]*)?)?(?:[:/].*)?");
    private static final Pattern ROUTE = Pattern.compile("(?:([^=]*?)(!?)=)?(.*)", Pattern.DOTALL);

    static LoginProxy of(ProxyEntry entry, Ref owner, Json container) {
        ContainerSettings settings = ContainerSettings.of(container);
        Set<String> ports = new HashSet<>();
        ports.add(settings.get(entry.address()).stream()
                .map(address -> address.replaceFirst(".*:", ""))
                .findFirst()
                .orElse(String.valueOf(entry.port())));
        container
                .get("ports")
                .items()
                .forEach(port -> Stream.of("name", "containerPort")
                        .flatMap(field -> Stream.ofNullable(port.get(field).value()))
                        .forEach(value -> ports.add(value.toString())));
        return new LoginProxy(
                ports,
                settings.get(entry.upstreams()).stream()
                        .map(IN_CLUSTER::matcher)
                        .filter(Matcher::matches)
                        .map(url -> new Ref(
                                Kind.SERVICE,
                                Objects.requireNonNullElse(url.group(2), owner.namespace()),
                                url.group(1)))
                        .toList(),
                guard(entry, owner, settings, FieldRef.of(owner, container)));
    }

    /** Of one whose settings are not seen. */
    static Exempting guard(ProxyEntry entry, Ref service) {
        return guard(entry, service, new ContainerSettings(Map.of()), FieldRef.of(service));
    }

    private static Exempting guard(ProxyEntry entry, Ref owner, ContainerSettings settings, FieldRef place) {
        List<String> routes = settings.get(entry.openRoutes());
        List<String> paths = settings.get(entry.openPaths());
        List<String> preflight = settings.get(entry.openPreflight());
        List<List<FieldTest>> open = new ArrayList<>();
        routes.stream().filter(route -> !ContainerSettings.isUnknown(route)).forEach(route -> open.add(route(route)));
        paths.stream()
                .filter(path -> !ContainerSettings.isUnknown(path))
                .forEach(path -> open.add(List.of(path(path))));
        if (preflight.stream().anyMatch(value -> value.matches("1|(?i)t|true"))) {
            open.add(Exempting.PREFLIGHT);
        }
        boolean unsure =
                Stream.of(routes, paths, preflight).flatMap(List::stream).anyMatch(ContainerSettings::isUnknown)
                        || open.stream()
                                .flatMap(List::stream)
                                .anyMatch(test -> test.value().fault().isPresent());
        List<Weakness> weaknesses = entry.weakens().entrySet().stream()
                .filter(weakening -> !settings.get(List.of(weakening.getKey())).isEmpty())
                .map(weakening -> new Weakness(Protection.AUTHENTICATION, place, weakening.getValue()))
                .toList();
        List<String> caveats = Stream.of(
                        weaknesses.stream().map(Weakness::effect),
                        Stream.of(entry.caveat()).filter(text -> !text.isEmpty()),
                        Stream.of("has settings that are not read, and these may open some paths")
                                .filter(text ->
                                        unsure || !settings.get(entry.unread()).isEmpty()))
                .flatMap(texts -> texts)
                .map(text -> owner + " " + text)
                .toList();
        Verdict login = new Verdict(unsure ? State.CONDITIONAL : State.ON, List.of(owner));
        return new Exempting(
                new Protections(Map.of(Protection.AUTHENTICATION, login), caveats, weaknesses, List.of(), null), open);
    }

    private static List<FieldTest> route(String written) {
        MatchResult parts = ROUTE.matcher(written).results().findFirst().orElseThrow();
        FieldTest path = "!".equals(parts.group(2)) ? path(parts.group(3)).negate() : path(parts.group(3));
        String method = Objects.requireNonNullElse(parts.group(1), "").toUpperCase(Locale.ROOT);
        return method.isEmpty() ? List.of(path) : List.of(RequestField.METHOD.is(TextMatch.exact(method)), path);
    }

    /** An expression may match any part of the path. */
    private static FieldTest path(String regex) {
        return RequestField.PATH.is(TextMatch.regex(".*(?:" + regex + ").*"));
    }
}
