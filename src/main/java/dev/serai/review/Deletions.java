package dev.serai.review;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Spelling;
import dev.serai.resource.Text;
import dev.serai.topology.explain.Subject;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code --delete} names, among the objects that the routes read. */
record Deletions(List<Ref> named, Set<Ref> all) {
    private static final int SUGGESTIONS = 5;

    /** @param usual the namespace that is tried first if none is typed; after that, a name that is unique is enough */
    static Deletions of(
            List<Subject.Typed> typed, List<Resource> objects, Function<Kind, Optional<KindInfo>> kinds, String usual) {
        if (typed.isEmpty()) {
            return new Deletions(List.of(), Set.of());
        }
        List<Ref> refs = objects.stream().map(Resource::ref).toList();
        List<Ref> named = typed.stream()
                .map(each -> find(each, refs, kinds, usual))
                .distinct()
                .toList();
        Set<Ref> all = new TreeSet<>(named);
        // A Namespace and a CRD take their objects with them.
        for (Resource object : objects) {
            Ref ref = object.ref();
            if (named.contains(ref) && ref.kind().equals(Kind.CRD)) {
                Kind defined = KindInfo.definedBy(object.json());
                refs.stream().filter(each -> each.kind().equals(defined)).forEach(all::add);
            } else if (named.contains(new Ref(Kind.NAMESPACE, "", ref.namespace()))) {
                all.add(ref);
            }
        }
        return new Deletions(named, all);
    }

    private static Ref find(
            Subject.Typed typed, List<Ref> objects, Function<Kind, Optional<KindInfo>> kinds, String usual) {
        if (!typed.section().isEmpty()) {
            throw new CannotRunException(
                    "--delete takes a whole object; leave out the #, or remove that part in a file and give it to -f.");
        }
        List<Ref> ofKind = objects.stream()
                .filter(ref -> kinds.apply(ref.kind())
                        .filter(info -> info.isCalled(typed.kind()))
                        .isPresent())
                .toList();
        if (ofKind.isEmpty()) {
            throw new CannotRunException("The routes read no object of a kind " + Text.quote(typed.kind())
                    + ", so Serai cannot tell what deleting one does; name a gateway, a route, a service or a policy.");
        }
        List<Ref> named =
                ofKind.stream().filter(ref -> ref.name().equals(typed.name())).toList();
        List<Ref> found = named.stream()
                .filter(ref -> ref.namespace().isEmpty()
                        || ref.namespace().equals(typed.namespace().orElse(usual)))
                .toList();
        if (found.isEmpty() && typed.namespace().isEmpty()) {
            found = named;
        }
        if (found.size() == 1) {
            return found.get(0);
        }
        String near = choices(
                found.isEmpty()
                        ? ofKind.stream().filter(ref -> Spelling.close(typed.name(), ref.name()))
                        : found.stream());
        throw new CannotRunException(Text.line(
                !found.isEmpty()
                        ? "That could be " + near + "; give --delete one of these."
                        : "There is no " + typed.kind() + " " + Text.quote(typed.name())
                                + typed.namespace()
                                        .map(" in namespace "::concat)
                                        .orElse("") + " to delete; "
                                + (near.isEmpty() ? "`serai topology` shows what there is." : "try " + near + ".")));
    }

    private static String choices(Stream<Ref> objects) {
        return objects.limit(SUGGESTIONS).map(Ref::locator).collect(Collectors.joining(" or "));
    }
}
