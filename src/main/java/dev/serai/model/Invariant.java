package dev.serai.model;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A standing rule about requests. It is read strictly, since a key that is passed over would select or except more.
 *
 * @param namespaces the only ones whose routes may take the requests; empty for any
 * @param denies whether admission refuses a write that breaks it, or only warns
 */
public record Invariant(
        Resource source,
        RequestSet requests,
        List<RequestSet> except,
        List<Protection> protections,
        List<String> namespaces,
        boolean unserved,
        boolean denies)
        implements Part {
    public static final Kind KIND = Kind.parse("Invariant.serai.dev");

    private static final int MOST_ITEMS = 100;
    private static final Pattern NAMESPACE = Pattern.compile("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?");
    private static final Map<String, Protection> PROTECTIONS =
            new TreeMap<>(Protection.ALL.stream().collect(Collectors.toMap(Protection::toString, each -> each)));
    private static final Pattern PROTECTION = Pattern.compile(String.join("|", PROTECTIONS.keySet()));

    public static Invariant of(Resource source, Json object) {
        Json spec = object.get("spec");
        Json require = spec.get("require");
        requireOnly(spec, List.of("requests", "except", "require", "action"));
        requireOnly(require, List.of("protections", "namespaces", "unserved"));
        String action = spec.get("action").text("deny");
        if (!List.of("deny", "warn").contains(action)) {
            throw spec.get("action").malformed("must be deny or warn");
        }
        Invariant invariant = new Invariant(
                source,
                RequestSet.of(spec.get("requests")),
                items(spec.get("except")).map(Invariant::exception).toList(),
                texts(require.get("protections"), PROTECTION, "one of " + String.join(", ", PROTECTIONS.keySet()))
                        .map(name -> Objects.requireNonNull(PROTECTIONS.get(name)))
                        .toList(),
                texts(require.get("namespaces"), NAMESPACE, "the name of a namespace")
                        .toList(),
                require.get("unserved").bool(),
                action.equals("deny"));
        if (invariant.protections.isEmpty() && invariant.namespaces.isEmpty() && !invariant.unserved) {
            throw require.malformed("must have protections, namespaces or unserved: true");
        }
        return invariant;
    }

    private static RequestSet exception(Json entry) {
        RequestSet set = RequestSet.of(entry);
        if (set.equals(RequestSet.of(Json.ABSENT))) {
            throw entry.malformed("would except every request; give it a key such as paths");
        }
        return set;
    }

    static void requireOnly(Json object, List<String> keys) {
        object.fields().forEach((key, value) -> {
            if (!keys.contains(key)) {
                throw value.malformed("is not a field here; write one of " + String.join(", ", keys));
            }
        });
    }

    static Stream<String> texts(Json list, Pattern syntax, String expected) {
        if (list.exists() && list.items().isEmpty()) {
            throw list.malformed("is empty, which may mean all or none; fill it, or leave it out");
        }
        return items(list).map(item -> {
            if (!syntax.matcher(item.text()).matches()) {
                throw item.malformed("must be " + expected + ", but is " + Text.quote(Text.cut(item.text(), 100)));
            }
            return item.text();
        });
    }

    private static Stream<Json> items(Json list) {
        if (list.items().size() > MOST_ITEMS) {
            throw list.malformed("has more than " + MOST_ITEMS + " items; split the Invariant");
        }
        return list.items().stream();
    }

    public boolean selects(Listener listener, Request request, @Nullable Backend backend) {
        return requests.has(listener, request, backend)
                && except.stream().noneMatch(set -> set.has(listener, request, backend));
    }

    public Stream<RequestSet> sets() {
        return Stream.concat(Stream.of(requests), except.stream());
    }

    /** Whether both say the same of every request. */
    public boolean isLike(Invariant other) {
        return other.equals(
                new Invariant(other.source, requests, except, protections, namespaces, unserved, other.denies));
    }

    /** The fields by which it may allow what an earlier version did not. */
    public List<String> looserThan(Invariant old) {
        Map<String, Boolean> kept = new LinkedHashMap<>();
        kept.put("spec.requests", requests.covers(old.requests));
        kept.put(
                "spec.except",
                except.stream().allMatch(set -> old.except.stream().anyMatch(was -> was.covers(set))));
        kept.put(
                "spec.require",
                (unserved || !old.unserved && protections.containsAll(old.protections))
                        && RequestSet.covers(old.namespaces, namespaces, String::equals));
        kept.put("spec.action", denies || !old.denies);
        kept.values().removeIf(same -> same);
        return List.copyOf(kept.keySet());
    }

    @Override
    public Optional<List<Ref>> reach(Model model) {
        return Optional.of(List.of());
    }
}
