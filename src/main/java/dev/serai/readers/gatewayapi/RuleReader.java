package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.References;
import dev.serai.model.Backend;
import dev.serai.model.Filter;
import dev.serai.model.Match;
import dev.serai.model.Rule;
import dev.serai.model.UrlChange;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Entry;
import dev.serai.policy.Policy;
import dev.serai.readers.core.Numbers;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Seniority;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the rules of one route. */
final class RuleReader {
    private static final Set<String> PLAIN_FILTERS = Set.of(
            "RequestHeaderModifier",
            "ResponseHeaderModifier",
            "RequestMirror",
            "RequestRedirect",
            "URLRewrite",
            "CORS");

    private final Ref route;
    private final Json object;
    private final @Nullable Entry inline;
    private final Numbers numbers;

    /**
     * What a rule's filters call for.
     *
     * @param filters what its {@code ExtensionRef}s name, each with its field
     * @param unjudged a phrase for each filter whose effect is not known
     * @param consulted the services that it asks about each request
     */
    record Calls(Map<Ref, String> filters, List<Policy> inline, List<String> unjudged, List<Backend> consulted) {
        static final Calls NONE = new Calls(Map.of(), List.of(), List.of(), List.of());
    }

    final Seniority seniority;
    final List<Rule> rules = new ArrayList<>(1);
    final List<Calls> calls = new ArrayList<>(1);

    RuleReader(Ref route, Json object, Catalogue catalogue, Numbers numbers) {
        this.route = route;
        this.object = object;
        this.inline = catalogue.find(route.kind());
        this.numbers = numbers;
        Json written = object.get("spec", "rules");
        // The CRD gives an HTTPRoute without rules one that matches everything.
        List<Json> items = !written.exists() && route.kind().equals(GatewayApi.HTTP_ROUTE)
                ? List.of(Json.ABSENT)
                : written.items();
        this.seniority = Seniority.of(object);
        long priority = priority(catalogue);
        List<String> names = names(items);
        items.forEach(item -> read(item, names.get(rules.size()), priority));
    }

    private long priority(Catalogue catalogue) {
        for (String key : catalogue.priorities()) {
            String value = Metadata.of(object).annotation(key);
            if (!value.isEmpty() && value.matches("-?\\d{1,18}")) {
                return Long.parseLong(value);
            }
        }
        return 0;
    }

    /**
     * A rule's own name, or else {@code rule-} and its place. Where that is another rule's name, {@code ~} and the place
     * are added, which no valid name holds.
     */
    private static List<String> names(List<Json> rules) {
        Set<String> written = new HashSet<>();
        rules.forEach(rule -> written.add(rule.get("name").text()));
        Set<String> names = new LinkedHashSet<>();
        for (Json rule : rules) {
            int place = names.size() + 1;
            String own = rule.get("name").text();
            String name = own.isEmpty() ? "rule-" + place : own;
            while (names.contains(name) || !name.equals(own) && written.contains(name)) {
                name += "~" + place;
            }
            names.add(name.intern());
        }
        return List.copyOf(names);
    }

    private void read(Json rule, String name, long priority) {
        List<Json> filters = rule.get("filters").items();
        Calls called = new Calls(new LinkedHashMap<>(), new ArrayList<>(0), new ArrayList<>(0), new ArrayList<>(0));
        List<Backend> mirrors = new ArrayList<>(0);
        filters.forEach(filter -> call(filter, called));
        consult(filters, mirrors, called);
        List<Backend> backends = new ArrayList<>(1);
        for (Json reference : rule.get("backendRefs").items()) {
            List<Json> own = reference.get("filters").items();
            backends.add(backend(reference, own));
            consult(own, mirrors, called);
            for (Json filter : own) {
                if (!PLAIN_FILTERS.contains(type(filter))) {
                    called.unjudged.add("a filter of type " + Text.quote(type(filter)) + " on one backend");
                }
            }
        }
        List<Match> matches = new ArrayList<>(1);
        List<Json> written = rule.get("matches").items();
        (written.isEmpty() ? List.of(Json.ABSENT) : written)
                .forEach(match -> matches.add(Matches.read(route.kind(), match)));
        rules.add(new Rule(
                FieldRef.of(route, rule),
                seniority,
                name,
                rules.size(),
                route.kind().equals(GatewayApi.HTTP_ROUTE) || route.kind().equals(GatewayApi.GRPC_ROUTE),
                List.copyOf(matches),
                shown(filters),
                List.copyOf(backends),
                List.copyOf(mirrors),
                urlChange(filters, "RequestRedirect"),
                urlChange(filters, "URLRewrite"),
                priority,
                List.of()));
        boolean plain = called.filters.isEmpty()
                && called.inline.isEmpty()
                && called.unjudged.isEmpty()
                && called.consulted.isEmpty();
        calls.add(plain ? Calls.NONE : called);
    }

    private void call(Json filter, Calls called) {
        Json reference = filter.get("extensionRef");
        if (reference.exists()) {
            called.filters.putIfAbsent(
                    new Ref(
                            References.kind(reference, new Kind("", "")),
                            route.namespace(),
                            reference.get("name").text()),
                    reference.path());
        } else if (inline != null && inline.root().get(filter).exists()) {
            called.inline.add(Policy.inline(inline, object, inline.root().get(filter)));
        } else if (!PLAIN_FILTERS.contains(type(filter))) {
            called.unjudged.add("a filter of type " + Text.quote(type(filter)));
        }
    }

    private void consult(List<Json> filters, List<Backend> mirrors, Calls called) {
        for (Json filter : filters) {
            Optional.of(filter.get("requestMirror", "backendRef"))
                    .filter(Json::exists)
                    .ifPresent(mirror -> mirrors.add(backend(mirror, List.of())));
            Optional.of(filter.get("externalAuth", "backendRef"))
                    .filter(Json::exists)
                    .ifPresent(service -> called.consulted.add(backend(service, List.of())));
        }
    }

    private Backend backend(Json reference, List<Json> filters) {
        return new Backend(
                References.ref(reference, Kind.SERVICE, route.namespace()),
                numbers.of(reference.get("port"), 0),
                numbers.of(reference.get("weight"), 1),
                shown(filters),
                urlChange(filters, "URLRewrite"),
                reference.path().intern());
    }

    private @Nullable UrlChange urlChange(List<Json> filters, String type) {
        for (Json filter : filters) {
            if (type(filter).equals(type)) {
                Json settings = settings(filter);
                Json full = settings.get("path", "replaceFullPath");
                Json prefix = settings.get("path", "replacePrefixMatch");
                return new UrlChange(
                        settings.get("scheme").text(),
                        settings.get("hostname").text(),
                        numbers.of(settings.get("port"), 0),
                        full.exists() ? full.text() : null,
                        prefix.exists() ? prefix.text() : null,
                        numbers.of(settings.get("statusCode"), 302),
                        List.of());
            }
        }
        return null;
    }

    private static List<Filter> shown(List<Json> filters) {
        return filters.isEmpty()
                ? List.of()
                : filters.stream()
                        .map(filter -> new Filter(
                                type(filter),
                                settings(filter).exists() ? settings(filter).toString() : ""))
                        .toList();
    }

    private static String type(Json filter) {
        return filter.get("type").text();
    }

    /** The member that its type names, such as {@code requestRedirect}. */
    private static Json settings(Json filter) {
        return filter.fields().entrySet().stream()
                .filter(member -> member.getKey().equalsIgnoreCase(type(filter)))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(Json.ABSENT);
    }
}
