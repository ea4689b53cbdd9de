package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.Body;
import org.apache.camel.Variable;
import org.jspecify.annotations.Nullable;

/** The bean {@code attachment}: the graph's rules of attachment, for users' routes. */
public final class AttachmentSteps {
    /**
     * Why no listener admits the route; null if one does. A route that names no Gateway, or a parent of another kind
     * too, is not for these rules to refuse.
     */
    public @Nullable String refusal(
            @Body Map<String, Object> body,
            @Variable("gateways") List<Map<String, Object>> gateways,
            @Variable("namespace") @Nullable Map<String, Object> namespace) {
        Json object = Json.of(body);
        Ref route = Ref.of(object);
        Map<String, String> labels =
                namespace == null ? null : Metadata.of(Json.of(namespace)).labels();
        List<String> refusals = new ArrayList<>();
        for (Json reference : object.get("spec", "parentRefs").items()) {
            ParentRef parent = ParentRef.of(reference, route.namespace());
            if (!parent.parent().kind().equals(GatewayApi.GATEWAY)) {
                return null;
            }
            Json gateway = gateways.stream()
                    .map(Json::of)
                    .filter(each -> Ref.of(each).equals(parent.parent()))
                    .findFirst()
                    .orElse(null);
            if (gateway == null) {
                refusals.add(parent.parent() + " does not exist; create it first, or correct the parentRef");
            } else if (Attachment.of(
                            route, object.get("spec", "hostnames").texts(), labels, parent, ListenerSpec.allOf(gateway))
                    instanceof Attachment.Refused refused) {
                refusals.add(refused.message());
            } else {
                return null;
            }
        }
        return refusals.isEmpty() ? null : String.join(". ", refusals);
    }
}
