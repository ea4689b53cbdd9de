package dev.serai.readers.core;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Grant;
import dev.serai.model.Hostnames;
import dev.serai.model.Invariant;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.Reader;
import dev.serai.model.Remains;
import dev.serai.policy.Catalogue;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads whatever no other reader does. */
public record CoreReader(Catalogue catalogue) implements Reader {
    public static final Kind KUADRANT = Kind.parse("Kuadrant.kuadrant.io");
    public static final Kind CERTIFICATE = Kind.parse("Certificate.cert-manager.io");
    private static final Kind LIMITADOR = Kind.parse("Limitador.limitador.kuadrant.io");

    /** The kinds whose pods may run a login proxy. */
    public static final List<Kind> PODS = List.of(Kind.parse("Deployment.apps"), Kind.parse("StatefulSet.apps"));

    public static final List<Kind> KINDS = List.of(
            GatewayApi.REFERENCE_GRANT,
            Kind.NAMESPACE,
            Kind.SERVICE,
            Invariant.KIND,
            KUADRANT,
            LIMITADOR,
            CERTIFICATE,
            Kind.parse("Issuer.cert-manager.io"),
            Kind.parse("ClusterIssuer.cert-manager.io"));

    /** An object that counts by being there. */
    public record PlainPart(Resource source, boolean terminating) implements Part {
        @Override
        public void link(Model model, Links links) {
            Node node = Node.plain(ref());
            links.node(node);
            if (ref().kind().equals(KUADRANT)) {
                model.all(GatewayApi.GATEWAY_CLASS)
                        .forEach(gatewayClass -> links.edge(node, Node.of(gatewayClass.ref())));
                Optional.of(new Ref(LIMITADOR, ref().namespace(), "limitador"))
                        .filter(model::has)
                        .ifPresent(limitador -> links.edge(node, Node.plain(limitador)));
            }
        }

        @Override
        public Optional<List<Ref>> reach(Model model) {
            return ref().kind().equals(Kind.CONFIG_MAP) ? Optional.of(List.of()) : Optional.empty();
        }

        /** Whether an object of the kind exists, and is not being deleted. */
        public static boolean anyOf(Model model, Kind kind) {
            return model.all(kind, PlainPart.class).anyMatch(part -> !part.terminating);
        }
    }

    /** A cert-manager Certificate. @param names the hosts that it is for */
    public record CertificatePart(Resource source, Ref secret, List<String> names) implements Part {
        public static Key making(Ref secret) {
            return new Key("secret", secret);
        }

        @Override
        public List<Key> keys() {
            return List.of(making(secret));
        }

        @Override
        public void link(Model model, Links links) {
            links.node(Node.plain(ref()));
        }

        @Override
        public Optional<List<Ref>> reach(Model model) {
            return Optional.of(List.of());
        }
    }

    @Override
    public boolean reads(Kind kind) {
        return true;
    }

    @Override
    public Part read(Resource source, Json object) {
        Ref ref = source.ref();
        if (ref.kind().equals(Kind.SERVICE)) {
            return ServicePart.of(source, object, catalogue);
        } else if (ref.kind().equals(Kind.NAMESPACE)) {
            return new Tenancy.NamespacePart(source, Target.labelsOf(object));
        } else if (ref.kind().equals(GatewayApi.REFERENCE_GRANT)) {
            return new Tenancy.GrantPart(source, Grant.of(object));
        } else if (PODS.contains(ref.kind())) {
            return PodsPart.of(source, object, catalogue);
        } else if (ref.kind().equals(Invariant.KIND)) {
            return Invariant.of(source, object);
        } else if (ref.kind().equals(CERTIFICATE)) {
            return new CertificatePart(
                    source,
                    new Ref(
                            Kind.SECRET,
                            ref.namespace(),
                            object.get("spec", "secretName").text()),
                    Stream.concat(
                                    object.get("spec", "dnsNames").texts().stream(),
                                    Stream.of(object.get("spec", "commonName").text()))
                            .filter(name -> !name.isEmpty())
                            .map(Hostnames::normal)
                            .distinct()
                            .toList());
        }
        return new PlainPart(source, Metadata.of(object).terminating());
    }

    @Override
    public Part remains(Resource source, Finding fault) {
        boolean drawn = !List.of(Kind.NAMESPACE, GatewayApi.REFERENCE_GRANT, Kind.SERVICE, Invariant.KIND)
                .contains(source.ref().kind());
        return new Remains(source, drawn ? Node.plain(source.ref()) : null, fault, List.of());
    }
}
