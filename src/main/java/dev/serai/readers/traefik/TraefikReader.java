package dev.serai.readers.traefik;

import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.Reader;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads IngressRoutes and TLSOptions. */
public record TraefikReader() implements Reader {
    public static final Kind INGRESS_ROUTE = Kind.parse("IngressRoute.traefik.io");
    static final Kind TLS_OPTION = Kind.parse("TLSOption.traefik.io");
    static final Kind MIDDLEWARE = Kind.parse("Middleware.traefik.io");
    public static final List<Kind> KINDS = List.of(INGRESS_ROUTE, TLS_OPTION);

    private static final String OF_CRDS = "@kubernetescrd";

    record TlsOptionPart(Resource source, boolean verifiesClients) implements Part {
        @Override
        public void link(Model model, Links links) {
            links.node(Node.plain(ref()));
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
        return source.ref().kind().equals(INGRESS_ROUTE)
                ? IngressRoutePart.of(source, object)
                : new TlsOptionPart(
                        source,
                        object.get("spec", "clientAuth", "clientAuthType")
                                .text()
                                .equals("RequireAndVerifyClientCert"));
    }

    /** So that an Ingress and an IngressRoute name an object of their own namespace alike. */
    static String qualified(String name, String home) {
        return name.startsWith(home + "-") && name.endsWith(OF_CRDS)
                ? home + "/" + name.substring(home.length() + 1, name.length() - OF_CRDS.length())
                : name;
    }

    static Ref resolve(Model model, Kind kind, String name) {
        return resolve(model, kind, name, "");
    }

    /**
     * What {@code namespace/name} or {@code namespace-name@kubernetescrd} stands for. Either half may have dashes, so the
     * objects decide. One of another provider has no namespace.
     */
    static Ref resolve(Model model, Kind kind, String name, String home) {
        int slash = name.indexOf('/');
        if (slash > 0) {
            return new Ref(kind, name.substring(0, slash), name.substring(slash + 1));
        }
        String joined = name.endsWith(OF_CRDS) ? name.substring(0, name.length() - OF_CRDS.length()) : "";
        List<Ref> readings = IntStream.range(1, joined.length())
                .filter(at -> joined.charAt(at) == '-')
                .mapToObj(at -> new Ref(kind, joined.substring(0, at), joined.substring(at + 1)))
                .toList();
        return Stream.of(
                        readings.stream().filter(model::has),
                        readings.stream()
                                .filter(ref -> model.base()
                                        .filter(base -> base.has(ref))
                                        .isPresent()),
                        readings.stream().filter(ref -> ref.namespace().equals(home)),
                        readings.stream())
                .flatMap(refs -> refs)
                .findFirst()
                .orElse(new Ref(kind, "", name));
    }
}
