package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One version of a set's {@code objects}, held against Gatekeeper's schemas and its own templates'. */
final class Contents {
    /** Every pass over a set reads its objects and their earlier versions, so those in use are judged only once. */
    private static final Map<String, WeakReference<Contents>> IN_USE = Collections.synchronizedMap(new WeakHashMap<>());

    private final String digest;
    private final Map<Ref, Wish> wishes = new LinkedHashMap<>();
    private final Map<Ref, Wish> dryRuns = new HashMap<>();
    private final Set<Ref> unsound = new HashSet<>();
    private final Set<Ref> misused = new HashSet<>();
    private final List<Problem> problems = new ArrayList<>();

    private Contents(String digest, Json objects) {
        this.digest = digest;
        Map<Ref, Json> given = new LinkedHashMap<>();
        try {
            objects.items().forEach(item -> read(item, given));
        } catch (MalformedException e) {
            problems.add(Problem.of(e));
        }
        given.forEach((ref, object) -> {
            try {
                blame(ref, Gatekeeper.problems(object, given.getOrDefault(Gatekeeper.templateOf(ref), Json.ABSENT)));
            } catch (MalformedException e) {
                blame(ref, List.of(Problem.of(e)));
            }
        });
        wishes.forEach((ref, wish) -> dryRuns.put(ref, wish.asDryRun()));
    }

    static Contents of(Json objects) {
        return of(JsonText.digest(objects.value()), () -> objects);
    }

    static Contents of(String digest, Supplier<Json> objects) {
        return Optional.ofNullable(IN_USE.get(digest)).map(WeakReference::get).orElseGet(() -> {
            Contents contents = new Contents(digest, objects.get());
            IN_USE.put(digest, new WeakReference<>(contents));
            return contents;
        });
    }

    private void read(Json item, Map<Ref, Json> given) {
        try {
            Wish wish = Wish.of(item);
            given.putIfAbsent(wish.ref(), item);
            if (!wishes.computeIfAbsent(wish.ref(), unused -> wish).isLike(wish)) {
                blame(wish.ref(), List.of(Problem.at(item, "gives " + wish.ref() + " a second time, and differently")));
            }
        } catch (MalformedException e) {
            problems.add(Problem.of(e));
        }
    }

    private void blame(Ref object, List<Problem> found) {
        if (!found.isEmpty()) {
            problems.addAll(found);
            unsound.add(object);
            misused.add(Gatekeeper.templateOf(object));
        }
    }

    String digest() {
        return digest;
    }

    List<Problem> problems() {
        return problems;
    }

    /** The unsound ones too. */
    Collection<Wish> wishes(boolean enforcing) {
        return enforcing
                ? wishes.values()
                : wishes.keySet().stream().map(dryRuns::get).toList();
    }

    List<Wish> templates() {
        return wishes.values().stream()
                .filter(wish -> wish.isTemplate() && !unsound.contains(wish.ref()))
                .toList();
    }

    boolean gives(Ref object) {
        return wishes.containsKey(object);
    }

    /** Null if the object is not given, or is unsound. */
    @Nullable
    Wish sound(Ref object, boolean enforcing) {
        return unsound.contains(object) ? null : (enforcing ? wishes : dryRuns).get(object);
    }

    /** Whether a constraint of that template is unsound. */
    boolean misuses(Ref template) {
        return misused.contains(template);
    }
}
