package dev.serai.policy;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.References;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which a Gateway, a route or a Service itself calls for policies: inline settings, filters, annotations
 * and backends that are not Services.
 *
 * @param annotated what its annotations name, in its own namespace
 * @param inline a Gateway's
 * @param rules by position; empty if none has anything
 */
public record Hooks(List<Ref> annotated, List<Policy> inline, List<OfRule> rules) {
    /** Shared, as nearly every object has none. */
    public static final Hooks NONE = new Hooks(List.of(), List.of(), List.of());

    private static final Set<String> PLAIN_FILTERS = Set.of(
            "RequestHeaderModifier",
            "ResponseHeaderModifier",
            "RequestMirror",
            "RequestRedirect",
            "URLRewrite",
            "CORS");
    private static final OfRule NO_RULE = new OfRule(List.of(), List.of(), List.of(), List.of());

    /**
     * @param filters what its {@code ExtensionRef}s name
     * @param unjudged a phrase for each filter whose effect is not known
     * @param backends those of other kinds than Service, each with its port as the section
     */
    public record OfRule(List<Ref> filters, List<Policy> inline, List<String> unjudged, List<TargetRef> backends) {}

    public static Hooks of(Catalogue catalogue, Ref owner, Json object) {
        Entry own = catalogue.find(owner.kind());
        if (owner.kind().equals(GatewayApi.GATEWAY)) {
            return own == null || !own.root().get(object).exists()
                    ? NONE
                    : new Hooks(List.of(), List.of(Policy.of(own, object, List.of())), List.of());
        }
        List<Ref> annotated = new ArrayList<>();
        for (Entry entry : catalogue.annotated()) {
            Stream.of(Metadata.of(object)
                            .annotation(entry.attaching().annotation())
                            .split(",", -1))
                    .map(String::strip)
                    .filter(name -> !name.isEmpty())
                    .forEach(name -> annotated.add(new Ref(entry.kind(), owner.namespace(), name)));
        }
        List<OfRule> rules = object.get("spec", "rules").items().stream()
                .map(rule -> ofRule(own, owner, object, rule))
                .toList();
        boolean plain = rules.stream().allMatch(NO_RULE::equals);
        return plain && annotated.isEmpty()
                ? NONE
                : new Hooks(List.copyOf(annotated), List.of(), plain ? List.of() : rules);
    }

    public OfRule rule(int position) {
        return position >= 0 && position < rules.size() ? rules.get(position) : NO_RULE;
    }

    private static OfRule ofRule(@Nullable Entry own, Ref route, Json object, Json rule) {
        OfRule found = new OfRule(new ArrayList<>(0), new ArrayList<>(0), new ArrayList<>(0), new ArrayList<>(0));
        for (Json filter : rule.get("filters").items()) {
            String type = filter.get("type").text();
            if (filter.get("extensionRef").exists()) {
                Json reference = filter.get("extensionRef");
                found.filters.add(new Ref(
                        References.kind(reference, new Kind("", "")),
                        route.namespace(),
                        reference.get("name").text()));
            } else if (own != null && own.root().get(filter).exists()) {
                found.inline.add(new Policy(own, object, own.root().get(filter), List.of()));
            } else if (!PLAIN_FILTERS.contains(type)) {
                found.unjudged.add("a filter of type " + Text.quote(type));
            }
        }
        for (Json backend : rule.get("backendRefs").items()) {
            Ref named = References.ref(backend, Targets.SERVICE, route.namespace());
            if (!named.kind().equals(Targets.SERVICE)) {
                found.backends.add(
                        new TargetRef(named, String.valueOf(backend.get("port").integer(0))));
            }
            backend.get("filters").items().stream()
                    .map(filter -> filter.get("type").text())
                    .filter(type -> !PLAIN_FILTERS.contains(type))
                    .forEach(type -> found.unjudged.add("a filter of type " + Text.quote(type) + " on one backend"));
        }
        return found.equals(NO_RULE) ? NO_RULE : found;
    }
}
