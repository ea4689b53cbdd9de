package dev.serai.readers.ingress;

import dev.serai.model.Gateway;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.Reader;
import dev.serai.readers.core.Target;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Resource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads Ingresses and their classes. @param controllers the last takes every class that no other does */
public record IngressReader(List<IngressController> controllers) implements Reader {
    public static final Kind INGRESS = Kind.parse("Ingress.networking.k8s.io");
    public static final Kind INGRESS_CLASS = Kind.parse("IngressClass.networking.k8s.io");
    public static final List<Kind> KINDS = List.of(INGRESS_CLASS, INGRESS);

    /** @param parameters whether it names an object with more settings */
    public record ClassPart(
            Resource source, Map<String, String> labels, String controller, boolean isDefault, boolean parameters)
            implements Target {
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
    public List<Kind> optionalKinds() {
        return KINDS;
    }

    @Override
    public Part read(Resource source, Json object) {
        return source.ref().kind().equals(INGRESS)
                ? IngressPart.of(source, object, controllers)
                : new ClassPart(
                        source,
                        Target.labelsOf(object),
                        object.get("spec", "controller").text(),
                        Metadata.of(object)
                                .annotation("ingressclass.kubernetes.io/is-default-class")
                                .equals("true"),
                        object.get("spec", "parameters").exists());
    }

    /** A class that nothing names is no way in. */
    @Override
    public List<Gateway> gateways(Model model) {
        return model.listed(ClassClaim.class)
                .map(claim -> claim.resolve(model))
                .distinct()
                .sorted(Comparator.comparing(IngressGateway::ref))
                .flatMap(gateway -> Stream.concat(
                        Stream.of(gateway.asGateway()),
                        model.base().isPresent() ? gateway.controller().presumed(gateway).stream() : Stream.empty()))
                .toList();
    }
}
