package dev.serai.gatewayapi;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.List;

/**
 * One ReferenceGrant.
 *
 * @param from kinds in a namespace; the names are empty
 * @param to objects in the grant's namespace; an empty name stands for all of the kind
 */
public record Grant(List<Ref> from, List<Ref> to) {
    private static final Kind UNNAMED = new Kind("", "");

    public static Grant of(Json grant) {
        String home = grant.get("metadata", "namespace").text();
        return new Grant(
                grant.get("spec", "from").items().stream()
                        .map(from -> new Ref(
                                References.kind(from, UNNAMED),
                                from.get("namespace").text(),
                                ""))
                        .toList(),
                grant.get("spec", "to").items().stream()
                        .map(to -> new Ref(
                                References.kind(to, UNNAMED),
                                home,
                                to.get("name").text()))
                        .toList());
    }
}
