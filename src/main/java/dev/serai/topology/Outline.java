package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Grant;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.Map;
import java.util.stream.Collectors;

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

    /** An object that counts by being there. */
    record Plain(Resource source, Node node, boolean terminating) implements Outline {}

    /** An object that cannot be read. It is drawn, but links to nothing. */
    record Malformed(Resource source, Node node, MalformedException fault) implements Outline {}

    record Namespace(Resource source, Map<String, String> labels) implements Outline {}

    record ReferenceGrant(Resource source, Grant grant) implements Outline {}

    record Certificate(Resource source, Ref secret) implements Outline {}

    static Outline of(Resource source, Node.Role role) {
        Node node = new Node(source.ref(), null, role);
        try {
            return of(source, node, source.json());
        } catch (MalformedException e) {
            return new Malformed(source, node, e);
        }
    }

    private static Outline of(Resource source, Node node, Json object) {
        Kind kind = source.ref().kind();
        if (GatewayApi.ROUTES.contains(kind)) {
            return Route.of(source, node, object);
        } else if (kind.equals(GatewayApi.GATEWAY)) {
            return Gateway.of(source, node, object);
        } else if (kind.equals(GatewayApi.LISTENER_SET)) {
            return ListenerSet.of(source, node, object);
        } else if (kind.equals(Kinds.SERVICE)) {
            return Service.of(source, node, object);
        } else if (node.role() == Node.Role.POLICY) {
            return Policy.of(source, node, object);
        } else if (Kinds.EXTENSIONS.contains(kind)) {
            return Extension.of(source, node, object);
        } else if (kind.equals(Kind.NAMESPACE)) {
            return new Namespace(source, labels(object));
        } else if (kind.equals(GatewayApi.REFERENCE_GRANT)) {
            return new ReferenceGrant(source, Grant.of(object));
        } else if (kind.equals(Kinds.CERTIFICATE)) {
            String secret = object.get("spec", "secretName").text();
            return new Certificate(source, new Ref(Kind.SECRET, source.ref().namespace(), secret));
        }
        return new Plain(source, node, Metadata.of(object).terminating());
    }

    /** Compact, and with the texts shared between objects. */
    static Map<String, String> labels(Json object) {
        return Metadata.of(object).labels().entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(
                        label -> label.getKey().intern(),
                        label -> label.getValue().intern()));
    }
}
