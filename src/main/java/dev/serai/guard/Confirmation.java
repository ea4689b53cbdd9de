package dev.serai.guard;

import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What to ask the server before a refusal, so that a policy which was written a moment ago counts. A place is a {@link Ref}
 * in which an empty namespace or name stands for all.
 *
 * @param involved the objects on which the refusal rests
 */
record Confirmation(Model model, Set<Ref> involved) {
    /** So many objects are listed in a few milliseconds. */
    private static final int FEW = 200;

    /** All of a kind that has few objects; of the others, those beside the involved ones. */
    Set<Ref> places(List<Kind> kinds) {
        Set<String> namespaces = involved.stream()
                .map(Ref::namespace)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
        Set<Ref> places = new HashSet<>();
        for (Kind kind : kinds) {
            List<Part> all = model.all(kind);
            if (all.size() > FEW && kind.equals(Kind.NAMESPACE)) {
                namespaces.forEach(name -> places.add(new Ref(kind, "", name)));
            } else if (all.size() <= FEW || all.get(0).ref().namespace().isEmpty()) {
                places.add(new Ref(kind, "", ""));
            } else {
                namespaces.forEach(name -> places.addAll(narrowed(new Ref(kind, name, ""))));
            }
        }
        return places;
    }

    // A new policy has no name that could be asked for, so policies are listed however many they are.
    private List<Ref> narrowed(Ref place) {
        return model.reader(PolicyReader.class).reads(place.kind())
                        || held(place).count() <= FEW
                ? List.of(place)
                : involved.stream().filter(object -> has(place, object)).toList();
    }

    /** The very same model if the server has no news. */
    Model over(Map<Ref, List<Resource>> answers) {
        List<Resource> written = new ArrayList<>();
        List<Ref> deleted = new ArrayList<>();
        answers.forEach((place, objects) -> {
            Set<Ref> present = objects.stream().map(Resource::ref).collect(Collectors.toSet());
            held(place).filter(object -> !present.contains(object)).forEach(deleted::add);
            objects.stream()
                    .filter(object -> model.object(object.ref())
                            .filter(object::sameVersion)
                            .isEmpty())
                    .forEach(written::add);
        });
        return written.isEmpty() && deleted.isEmpty() ? model : model.with(written, deleted);
    }

    private Stream<Ref> held(Ref place) {
        return model.all(place.kind()).stream().map(Part::ref).filter(object -> has(place, object));
    }

    private static boolean has(Ref place, Ref object) {
        return place.kind().equals(object.kind())
                && (place.namespace().isEmpty() || place.namespace().equals(object.namespace()))
                && (place.name().isEmpty() || place.name().equals(object.name()));
    }
}
