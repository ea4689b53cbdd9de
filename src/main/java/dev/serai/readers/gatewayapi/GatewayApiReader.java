package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.References;
import dev.serai.model.Gateway;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.Reader;
import dev.serai.policy.Catalogue;
import dev.serai.readers.core.Target;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads classes, Gateways, ListenerSets and the five kinds of route. */
public record GatewayApiReader(Catalogue catalogue) implements Reader {
    public static final List<Kind> KINDS = Stream.of(
                    List.of(GatewayApi.GATEWAY_CLASS), GatewayApi.PARENTS, GatewayApi.ROUTES)
            .flatMap(List::stream)
            .toList();

    /** @param parameters what it names, which need not exist */
    record ClassPart(
            Resource source, String controller, @Nullable Ref parameters) implements Target {
        @Override
        public Map<String, String> labels() {
            return Map.of();
        }

        @Override
        public List<String> sections() {
            return List.of();
        }

        @Override
        public void link(Model model, Links links) {
            links.node(Node.of(ref()));
        }
    }

    @Override
    public boolean reads(Kind kind) {
        return KINDS.contains(kind);
    }

    @Override
    public Part read(Resource source, Json object) {
        Kind kind = source.ref().kind();
        if (kind.equals(GatewayApi.GATEWAY_CLASS)) {
            Json spec = object.get("spec");
            return new ClassPart(
                    source, catalogue.controller(spec.get("controllerName").text()), parameters(spec, ""));
        } else if (kind.equals(GatewayApi.GATEWAY)) {
            return GatewayPart.of(source, object, catalogue);
        }
        return kind.equals(GatewayApi.LISTENER_SET)
                ? ListenerSetPart.of(source, object)
                : RoutePart.of(source, object, catalogue);
    }

    static @Nullable Ref parameters(Json holder, String home) {
        Json reference = holder.get("parametersRef");
        return reference.exists() ? References.ref(reference, Kind.CONFIG_MAP, home) : null;
    }

    @Override
    public List<Gateway> gateways(Model model) {
        return new Gateways(model).all();
    }
}
