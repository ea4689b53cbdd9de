package dev.serai.model;

import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One port of an object that a rule sends requests to.
 *
 * @param port 0 if none is given; negative for a name that the object lacks
 * @param field where its route names it
 */
public record Backend(
        Ref object,
        int port,
        int weight,
        List<Filter> filters,
        @Nullable UrlChange rewrite,
        String field) {
    public boolean isService() {
        return object.kind().equals(Kind.SERVICE);
    }

    public Backend weighing(int other) {
        return new Backend(object, port, other, filters, rewrite, field);
    }

    /** Whether both name one port of one object. */
    public boolean isSame(Backend other) {
        return port == other.port && object.equals(other.object);
    }

    public Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("object", object.locator());
        json.put("port", port <= 0 ? null : port);
        json.put("weight", weight);
        return json;
    }

    /** Such as {@code Service shop/cart:8080}. */
    @Override
    public String toString() {
        return object + (port <= 0 ? "" : ":" + port);
    }
}
