package dev.serai.model;

import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;

/** Turns the objects of one API into parts of the model. */
public interface Reader {
    boolean reads(Kind kind);

    default boolean reads(Ref object) {
        return reads(object.kind());
    }

    /** @throws MalformedException for a field of the wrong type or value */
    Part read(Resource source, Json object);

    /** What can still be told of an object that {@link #read} refused. */
    default Part remains(Resource source, Finding fault) {
        return new Remains(source, Node.of(source.ref()), fault, List.of());
    }

    /** The kinds without which its ways in cannot be seen. An older install's roles may lack them. */
    default List<Kind> optionalKinds() {
        return List.of();
    }

    /** The gateways that its API makes. */
    default List<Gateway> gateways(Model model) {
        return List.of();
    }
}
