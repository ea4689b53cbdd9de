package dev.serai.model;

import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One version of one object, as its reader parsed it. It holds nothing of any other object, so it lasts as long as that
 * version does. Whatever needs another object is worked out when a model is asked.
 */
public interface Part {
    Resource source();

    default Ref ref() {
        return source().ref();
    }

    /** What {@link Model#find} finds it by. */
    default List<Key> keys() {
        return List.of();
    }

    /** Its rules, on each listener that takes them. The part must have a {@link Key#hostname} for each of their hostnames. */
    default List<Route> routes(Model model) {
        return List.of();
    }

    /** Tells of its nodes and edges in the graph, and of its references that lead nowhere. */
    default void link(Model model, Links links) {}

    /** The only route objects whose requests can depend on it; empty if any may. */
    default Optional<List<Ref>> reach(Model model) {
        return Optional.empty();
    }

    /** An object that cannot be read. It links to nothing. */
    record Malformed(Resource source, MalformedException fault, Part remains) implements Part {
        @Override
        public List<Key> keys() {
            return Stream.concat(Stream.of(Key.MALFORMED), remains.keys().stream())
                    .toList();
        }

        @Override
        public void link(Model model, Links links) {
            remains.link(model, links);
        }
    }
}
