package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Grant;
import dev.serai.policy.Attaching;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Entry;
import dev.serai.policy.Hooks;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The little that the graph needs of one version of an object. It is read once, and kept while that version lasts. */
interface Outline {
    Resource source();

    default Ref ref() {
        return source().ref();
    }

    /** What Envoy Gateway's {@code targetSelectors} choose from. */
    interface Selectable extends Outline {
        Map<String, String> labels();
    }

    /**
     * An object that counts by being there.
     *
     * @param controller a GatewayClass's
     */
    record Plain(Resource source, Node node, boolean terminating, String controller) implements Outline {}

    /** An object that cannot be read. It is drawn, but links to nothing. */
    record Malformed(Resource source, Node node, MalformedException fault) implements Outline {}

    record Namespace(Resource source, Map<String, String> labels) implements Outline {}

    record ReferenceGrant(Resource source, Grant grant) implements Outline {}

    record Certificate(Resource source, Ref secret) implements Outline {}

    /** @param entry null unless its kind is a policy's */
    static Outline of(Resource source, @Nullable Entry entry, Catalogue catalogue) {
        Node.Role role = Kinds.TARGETABLE.contains(source.ref().kind()) ? Node.Role.TARGETABLE : Node.Role.OBJECT;
        boolean note = entry != null && entry.attaching().drawn() == Attaching.Drawn.POLICY;
        Node node = new Node(source.ref(), null, note ? Node.Role.POLICY : role);
        try {
            Json object = source.json();
            return entry == null ? of(source, node, object, catalogue) : PolicyOutline.of(source, node, object, entry);
        } catch (MalformedException e) {
            return new Malformed(source, node, e);
        }
    }

    private static Outline of(Resource source, Node node, Json object, Catalogue catalogue) {
        Kind kind = source.ref().kind();
        if (GatewayApi.ROUTES.contains(kind)) {
            return Route.of(source, node, object, Hooks.of(catalogue, source.ref(), object));
        } else if (kind.equals(GatewayApi.GATEWAY)) {
            return Gateway.of(source, node, object, Hooks.of(catalogue, source.ref(), object));
        } else if (kind.equals(GatewayApi.LISTENER_SET)) {
            return ListenerSet.of(source, node, object);
        } else if (kind.equals(Kinds.SERVICE)) {
            return Service.of(source, node, object, Hooks.of(catalogue, source.ref(), object));
        } else if (kind.equals(Kind.NAMESPACE)) {
            return new Namespace(source, labels(object));
        } else if (kind.equals(GatewayApi.REFERENCE_GRANT)) {
            return new ReferenceGrant(source, Grant.of(object));
        } else if (kind.equals(Kinds.CERTIFICATE)) {
            String secret = object.get("spec", "secretName").text();
            return new Certificate(source, new Ref(Kind.SECRET, source.ref().namespace(), secret));
        }
        String controller = kind.equals(GatewayApi.GATEWAY_CLASS)
                ? object.get("spec", "controllerName").text()
                : "";
        return new Plain(source, node, Metadata.of(object).terminating(), controller);
    }

    /** Compact, and with the texts shared between objects. */
    static Map<String, String> labels(Json object) {
        return Metadata.of(object).labels().entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(
                        label -> label.getKey().intern(),
                        label -> label.getValue().intern()));
    }
}
