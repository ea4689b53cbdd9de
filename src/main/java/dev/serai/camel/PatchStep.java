package dev.serai.camel;

import dev.serai.camel.pass.Decision;
import dev.serai.camel.pass.Decisions;
import dev.serai.camel.pass.Pass;
import dev.serai.camel.pass.Place;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import java.util.List;
import org.apache.camel.Exchange;

/** {@code cluster:patch}: sets or removes a field of the object under review. */
final class PatchStep extends Step {
    private final boolean removes;
    private final Pointer pointer;

    PatchStep(ClusterEndpoint endpoint) {
        super(endpoint);
        this.removes = options.has(Option.REMOVE);
        if (removes) {
            options.refuse("does not go with remove", Option.PATH, Option.VALUE);
        } else {
            options.require(Option.PATH, Option.VALUE);
        }
        this.pointer = new Pointer(options.written(removes ? Option.REMOVE : Option.PATH), endpoint.getCamelContext());
    }

    @Override
    void process(Exchange exchange, Pass pass) {
        requireAdmission(pass);
        List<String> path = pointer.keys(exchange);
        Place place = Place.find(exchange);
        Decisions.stage(
                exchange,
                removes
                        ? new Decision.Removal(path, place != null && place.isBranch())
                        : new Decision.Edit(path, value(exchange, path), false),
                "a patch");
    }

    private Object value(Exchange exchange, List<String> path) {
        Object value = options.varies(Option.VALUE)
                ? Json.of(options.value(Option.VALUE, exchange)).copy()
                : literal(options.constant(Option.VALUE), path);
        if (value == null) {
            throw options.bad(Option.VALUE, "came to nothing; to take a field away, use remove");
        }
        return value;
    }

    // A URI has only text, so a constant that reads as JSON is taken as that; labels and annotations are always text.
    private static Object literal(String text, List<String> path) {
        if (path.size() > 1 && List.of("labels", "annotations").contains(path.get(path.size() - 2))) {
            return text;
        }
        try {
            Object value = JsonText.parse(text).value();
            return value == null ? text : value;
        } catch (MalformedException e) {
            return text;
        }
    }
}
