package dev.serai.readers.istio;

import dev.serai.model.Gateway;
import dev.serai.model.Hostnames;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.Reader;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.stream.Stream;

/** Reads Istio's Gateways and VirtualServices. */
public record IstioReader() implements Reader {
    static final Kind GATEWAY = Kind.parse("Gateway.networking.istio.io");
    public static final Kind VIRTUAL_SERVICE = Kind.parse("VirtualService.networking.istio.io");
    public static final List<Kind> KINDS = List.of(GATEWAY, VIRTUAL_SERVICE);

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
        return source.ref().kind().equals(GATEWAY)
                ? ServersPart.of(source, object)
                : VirtualServicePart.of(source, object);
    }

    @Override
    public List<Gateway> gateways(Model model) {
        return Stream.concat(
                        model.all(GATEWAY, ServersPart.class)
                                .map(gateway -> Proxy.of(model, gateway).gateway(gateway)),
                        model.listed(VirtualServicePart.Binding.class)
                                .map(VirtualServicePart.Binding::gateway)
                                .filter(model::isElsewhere)
                                .sorted()
                                .map(absent -> Proxy.presumed(model, absent)))
                .toList();
    }

    /** In lower case, and empty for any. */
    static String hostname(String written) {
        return written.equals("*") ? "" : Hostnames.normal(written);
    }
}
