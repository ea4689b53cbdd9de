package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Targets;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The kinds that the graph has edges for, beside those of Gateway API and of the catalogue. */
public final class Kinds {
    static final Kind SERVICE = Targets.SERVICE;
    static final Kind KUADRANT = Kind.parse("Kuadrant.kuadrant.io");
    static final Kind LIMITADOR = Kind.parse("Limitador.limitador.kuadrant.io");
    static final Kind CERTIFICATE = Kind.parse("Certificate.cert-manager.io");

    static final List<Kind> TARGETABLE = Stream.of(
                    List.of(GatewayApi.GATEWAY_CLASS, SERVICE), GatewayApi.PARENTS, GatewayApi.ROUTES)
            .flatMap(List::stream)
            .toList();

    /** What is read in every namespace: the kinds that the packed route file lists, and the packed catalogue's. */
    public static final List<Kind> ALL =
            Stream.concat(listedByRoute(), Catalogue.packed().kinds().stream()).toList();

    private Kinds() {}

    // An entry of more than one word is read in one namespace only.
    private static Stream<Kind> listedByRoute() {
        try (InputStream in = Objects.requireNonNull(Kinds.class.getResourceAsStream("/routes/topology.camel.yaml"))) {
            Json routes = Json.of(new Load(LoadSettings.builder().build()).loadFromInputStream(in));
            return Stream.of(routes.items()
                            .get(0)
                            .get("route", "from", "parameters", "kinds")
                            .text()
                            .split(",", -1))
                    .map(String::strip)
                    .filter(entry -> !entry.contains(" "))
                    .map(Kind::parse);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
