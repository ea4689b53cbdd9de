package dev.serai.readers.ingress;

import dev.serai.model.Model;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The class that an object asks for.
 *
 * @param name empty if it names none
 * @param ofTraefik whether only Traefik reads the object's kind
 */
public record ClassClaim(String name, boolean ofTraefik) {
    private static final String TRAEFIK = "traefik";
    /** Stands for the default class of a cluster, where the objects do not show it. */
    private static final String UNSEEN_DEFAULT = "default";

    public static ClassClaim of(Json object, boolean ofTraefik) {
        return new ClassClaim(
                object.get("spec", "ingressClassName")
                        .text(Metadata.of(object).annotation("kubernetes.io/ingress.class")),
                ofTraefik);
    }

    public IngressGateway resolve(Model model) {
        return model.memo(
                this,
                () -> ofTraefik ? traefik(model) : name.isEmpty() ? classless(model) : IngressGateway.of(model, name));
    }

    /** Whether it may mean that class, in some model. */
    public boolean mayMean(Ref gateway) {
        return gateway.kind().equals(IngressReader.INGRESS_CLASS) && (name.isEmpty() || name.equals(gateway.name()));
    }

    private static IngressGateway classless(Model model) {
        return classes(model)
                .filter(gateway -> gateway.part()
                        .filter(IngressReader.ClassPart::isDefault)
                        .isPresent())
                .findFirst()
                .or(() -> servingClassless(model))
                .orElseGet(() -> IngressGateway.of(
                        model,
                        model.listed(ClassClaim.class).anyMatch(claim -> claim.ofTraefik || claim.name.equals(TRAEFIK))
                                ? TRAEFIK
                                : UNSEEN_DEFAULT));
    }

    // Traefik compares the name with a flag of its own, so it need be no IngressClass's.
    private IngressGateway traefik(Model model) {
        return Stream.of(name, TRAEFIK)
                .filter(each -> !each.isEmpty())
                .map(each -> IngressGateway.of(model, each))
                .filter(gateway -> gateway.controller().servesClassless()
                        && (gateway.part().isPresent() || !name.isEmpty()))
                .findFirst()
                .or(() -> servingClassless(model))
                .orElseGet(() -> IngressGateway.of(model, TRAEFIK));
    }

    private static Optional<IngressGateway> servingClassless(Model model) {
        return classes(model)
                .filter(gateway -> gateway.controller().servesClassless())
                .findFirst();
    }

    private static Stream<IngressGateway> classes(Model model) {
        return model.all(IngressReader.INGRESS_CLASS).stream()
                .map(part -> IngressGateway.of(model, part.ref().name()));
    }
}
