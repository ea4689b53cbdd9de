package dev.serai.topology.explain;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Spelling;
import dev.serai.resource.Text;
import dev.serai.topology.Topology;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a user asks about.
 *
 * @param section a listener, a rule or a port; empty for the whole object
 */
public record Subject(Ref object, String section) {
    private static final Pattern SYNTAX =
            Pattern.compile("(?<kind>[^/:#]+)[/:](?:(?<namespace>[^/#]+)/)?(?<name>[^/#]+)(?:#(?<section>.+))?");
    private static final int SUGGESTIONS = 5;

    /** {@code KIND/NAME}, {@code KIND/NAMESPACE/NAME} or a locator, each with an optional {@code #SECTION}. */
    public record Typed(String kind, Optional<String> namespace, String name, String section) {
        /** @param words one, or the kind and the name apart, as kubectl also takes them */
        public static Typed parse(List<String> words, Optional<String> namespace) {
            String text = String.join("/", words);
            Matcher parts = SYNTAX.matcher(text);
            if (!parts.matches()) {
                throw new CannotRunException(
                        Text.quote(text) + " names no object; write KIND/NAME, such as httproute/cart.");
            }
            return new Typed(
                    parts.group("kind"),
                    Optional.ofNullable(parts.group("namespace")).or(() -> namespace),
                    parts.group("name"),
                    Objects.requireNonNullElse(parts.group("section"), ""));
        }
    }

    /**
     * @param kinds those that were read
     * @param usual the namespace that is tried first if none is typed; after that, a name that is unique is enough
     * @throws CannotRunException if there is no such kind or object, with the near ones
     */
    public static Subject find(Typed typed, Topology topology, List<KindInfo> kinds, String usual) {
        Set<Kind> meant = kindsCalled(typed.kind, kinds);
        List<Ref> ofKind = topology.objects().stream()
                .filter(ref -> meant.contains(ref.kind()))
                .toList();
        List<Ref> named =
                ofKind.stream().filter(ref -> ref.name().equals(typed.name)).toList();
        List<Ref> found = named.stream()
                .filter(ref -> ref.namespace().isEmpty() || ref.namespace().equals(typed.namespace.orElse(usual)))
                .toList();
        if (found.isEmpty() && typed.namespace.isEmpty()) {
            found = named;
        }
        if (found.isEmpty()) {
            throw notFound(typed, meant.iterator().next(), ofKind);
        }
        // Istio has a kind called Gateway too, and Gateway API's goes first.
        if (found.stream().anyMatch(ref -> ref.kind().equals(GatewayApi.GATEWAY))) {
            found = found.stream()
                    .filter(ref -> ref.kind().equals(GatewayApi.GATEWAY))
                    .toList();
        }
        if (found.size() > 1) {
            throw new CannotRunException(Text.line(
                    "That could be " + choices(found.stream().map(Ref::locator)) + "; give one of these, or -n."));
        }
        return new Subject(found.get(0), typed.section).checked(topology);
    }

    private Subject checked(Topology topology) {
        List<String> sections = topology.sections(object);
        if (!section.isEmpty() && !sections.contains(section)) {
            throw new CannotRunException(Text.line(object + " has no listener or rule " + Text.quote(section) + "; "
                    + (sections.isEmpty() ? "leave out the #." : "choose " + choices(sections.stream()) + ".")));
        }
        return this;
    }

    private static Set<Kind> kindsCalled(String typed, List<KindInfo> kinds) {
        Set<Kind> meant = new TreeSet<>();
        kinds.stream().filter(info -> info.isCalled(typed)).forEach(info -> meant.add(info.kind()));
        if (meant.isEmpty()) {
            List<String> near = nearest(
                    typed, kinds.stream().map(info -> info.kind().name()).toList(), name -> name);
            throw new CannotRunException("The topology has no kind " + Text.quote(typed) + "; try "
                    + (near.isEmpty() ? "a gateway, a route, a service or a policy" : choices(near.stream())) + ".");
        }
        return meant;
    }

    private static CannotRunException notFound(Typed typed, Kind kind, List<Ref> ofKind) {
        List<Ref> near = nearest(typed.name, ofKind, Ref::name);
        String remedy = near.isEmpty()
                ? "`serai topology` shows what there is"
                : "try "
                        + choices(near.stream()
                                .map(ref -> ref.name() + (ref.namespace().isEmpty() ? "" : " -n " + ref.namespace())));
        return new CannotRunException(Text.line("There is no " + kind.name() + " " + Text.quote(typed.name)
                + typed.namespace.map(namespace -> " in namespace " + namespace).orElse("") + "; " + remedy + "."));
    }

    private static <T> List<T> nearest(String typed, List<T> candidates, Function<T, String> name) {
        return candidates.stream()
                .filter(candidate -> Spelling.close(typed, name.apply(candidate)))
                .sorted(Comparator.comparingInt(candidate -> Spelling.distance(typed, name.apply(candidate))))
                .toList();
    }

    private static String choices(Stream<String> choices) {
        return choices.limit(SUGGESTIONS).collect(Collectors.joining(" or "));
    }
}
