package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Seniority;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param issuer of a TLSPolicy */
record Policy(
        Resource source,
        Node node,
        Seniority seniority,
        boolean terminating,
        Targets targets,
        Block block,
        @Nullable Ref issuer)
        implements Outline {

    static Policy of(Resource source, Node node, Json object) {
        Ref ref = source.ref();
        Json spec = object.get("spec");
        boolean merged = Kinds.MERGED.contains(ref.kind());
        boolean kuadrant = merged || Kinds.EXCLUSIVE.contains(ref.kind());
        return new Policy(
                source,
                node,
                Seniority.of(object),
                Metadata.of(object).terminating(),
                Targets.of(spec, ref.namespace(), !kuadrant),
                merged ? Block.of(ref, spec) : Block.whole(ref, spec),
                ref.kind().equals(Kinds.TLS_POLICY) ? issuer(spec.get("issuerRef"), ref.namespace()) : null);
    }

    private static Ref issuer(Json reference, String home) {
        String written = reference.get("kind").text();
        String group = reference.get("group").text();
        Kind kind = new Kind(
                written.isEmpty() ? Kinds.ISSUER.name() : written, group.isEmpty() ? Kinds.ISSUER.group() : group);
        return new Ref(
                kind,
                kind.equals(Kinds.CLUSTER_ISSUER) ? "" : home,
                reference.get("name").text());
    }

    Kind kind() {
        return ref().kind();
    }

    /** The kinds that Kuadrant lets it aim at; empty for a policy that is not Kuadrant's. */
    List<Kind> mayTarget() {
        if (Kinds.EXCLUSIVE.contains(kind())) {
            return List.of(GatewayApi.GATEWAY);
        }
        if (kind().equals(Kinds.TOKEN_RATE_LIMIT_POLICY)) {
            return List.of(GatewayApi.GATEWAY, GatewayApi.HTTP_ROUTE);
        }
        return Kinds.MERGED.contains(kind())
                ? List.of(GatewayApi.GATEWAY, GatewayApi.HTTP_ROUTE, GatewayApi.GRPC_ROUTE)
                : List.of();
    }
}
