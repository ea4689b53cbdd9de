package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.Scheme;
import dev.serai.readers.core.CoreReader;
import dev.serai.readers.core.Numbers;
import dev.serai.readers.core.Target;
import dev.serai.readers.core.Tenancy;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Seniority;
import java.util.List;
import java.util.stream.Collectors;

/** A Gateway or a ListenerSet: what a route names as its parent. */
sealed interface ListenerOwner extends Target permits GatewayPart, ListenerSetPart {
    List<ListenerSpec> listeners();

    /** The Gateway that serves the listeners. It need not exist, nor admit a ListenerSet. */
    Ref gateway();

    Seniority seniority();

    @Override
    default List<String> sections() {
        return listeners().stream().map(ListenerSpec::name).toList();
    }

    default Node node(ListenerSpec listener) {
        return Node.of(ref(), listener.name());
    }

    default FieldRef field(ListenerSpec listener) {
        return new FieldRef(ref(), listener.field());
    }

    /** A port that is a placeholder is taken to be the protocol's usual one. */
    static List<ListenerSpec> listenersOf(Json object, Numbers numbers) {
        return ListenerSpec.allOf(
                object,
                listener -> numbers.of(
                        listener.get("port"),
                        Scheme.of(listener.get("protocol").text())
                                .map(Scheme::usualPort)
                                .orElse(0)));
    }

    default void linkListeners(Model model, Links links) {
        links.node(Node.of(ref()));
        for (ListenerSpec listener : listeners()) {
            links.edge(Node.of(ref()), node(listener));
            // A kind of another group is the implementation's own, and may suit any protocol.
            listener.kinds().stream()
                    .filter(kind -> !listener.carries().contains(kind))
                    .filter(kind -> kind.group().equals(GatewayApi.GROUP)
                            || kind.group().isEmpty())
                    .forEach(kind -> links.finding(Finding.error(
                            field(listener),
                            Reason.InvalidRouteKinds,
                            "listener %s allows %s, which protocol %s cannot carry; set allowedRoutes.kinds to %s"
                                    .formatted(
                                            listener.name(),
                                            kind.group().isEmpty() ? kind.name() + " of the core group" : kind.name(),
                                            listener.protocol(),
                                            listener.carries().stream()
                                                    .map(Kind::name)
                                                    .collect(Collectors.joining(" or "))))));
            for (int i = 0; i < listener.certificates().size(); i++) {
                linkCertificate(model, listener, i, links);
            }
        }
        if (model.part(gateway()) instanceof GatewayPart gateway) {
            new Gateways(model)
                    .listeners(gateway).conflicts().stream()
                            .filter(conflict -> conflict.loser().owner() == this)
                            .forEach(conflict -> links.finding(conflict.finding()));
        }
    }

    private void linkCertificate(Model model, ListenerSpec listener, int position, Links links) {
        Ref secret = listener.certificates().get(position);
        FieldRef field = field(listener).child("tls.certificateRefs[" + position + "]");
        if (!secret.kind().equals(Kind.SECRET) && !secret.kind().equals(new Kind("Secret", "core"))) {
            links.finding(Finding.error(
                    field,
                    Reason.InvalidCertificateRef,
                    "listener %s takes its certificate from a %s; name the Secret that holds it, without kind and group"
                            .formatted(listener.name(), secret.kind())));
        }
        List<Part> issued = model.find(CoreReader.CertificatePart.making(secret));
        if (Tenancy.check(model, field, secret, !issued.isEmpty(), links)) {
            issued.forEach(certificate -> links.edge(node(listener), Node.plain(certificate.ref())));
        }
    }
}
