package dev.serai.gatewayapi.matching;

import dev.serai.gatewayapi.References;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** @param port 0 if none is given */
public record BackendRef(Ref object, int port, int weight, List<RuleFilter> filters, Optional<UrlChange> rewrite) {
    private static final Kind SERVICE = Kind.parse("Service");

    static BackendRef of(Json reference, String home) {
        List<RuleFilter> filters = RuleFilter.allOf(reference);
        return new BackendRef(
                References.ref(reference, SERVICE, home),
                (int) reference.get("port").integer(0),
                (int) reference.get("weight").integer(1),
                filters,
                UrlChange.among(filters, "URLRewrite"));
    }

    public static BackendRef plain(Ref object, int port) {
        return new BackendRef(object, port, 1, List.of(), Optional.empty());
    }

    /** Whether both name one port of one object. */
    public boolean isSame(BackendRef other) {
        return port == other.port && object.equals(other.object);
    }

    /** Maps, ready to be written as JSON. */
    public Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("object", object.locator());
        json.put("port", port == 0 ? null : port);
        json.put("weight", weight);
        return json;
    }

    /** Such as {@code Service shop/cart:8080}. */
    @Override
    public String toString() {
        return object + (port == 0 ? "" : ":" + port);
    }
}
