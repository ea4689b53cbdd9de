package dev.serai.checks;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.readers.core.CoreReader;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.traffic.Router;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds a host that a listener serves with Certificates which are all for other hosts. */
final class CertificateHosts implements Check {
    @Override
    public void run(Configuration configuration, Consumer<Finding> findings) {
        Model model = configuration.model();
        if (model.all(CoreReader.CERTIFICATE).isEmpty()) {
            return;
        }
        Map<Ref, List<ListenerSpec>> written = new HashMap<>();
        for (Router router : Router.allOf(model)) {
            for (Listener listener : router.gateway().listeners()) {
                Ref owner = listener.source().object();
                if (GatewayApi.PARENTS.contains(owner.kind())) {
                    written
                            .computeIfAbsent(
                                    owner,
                                    same -> ListenerSpec.allOf(
                                            model.object(owner).orElseThrow().json(), port -> 0))
                            .stream()
                            .filter(spec -> spec.terminatesTls() && spec.name().equals(listener.name()))
                            .forEach(spec -> judge(model, router, listener, spec.certificates())
                                    .ifPresent(findings));
                }
            }
        }
    }

    private static Optional<Finding> judge(Model model, Router router, Listener listener, List<Ref> secrets) {
        List<List<CoreReader.CertificatePart>> makers = secrets.stream()
                .map(secret -> model.find(CoreReader.CertificatePart.making(secret), CoreReader.CertificatePart.class)
                        .toList())
                .toList();
        List<String> names = makers.stream()
                .flatMap(List::stream)
                .flatMap(maker -> maker.names().stream())
                .toList();
        if (names.isEmpty() || makers.contains(List.of()) || names.stream().anyMatch(Placeholder::isIn)) {
            return Optional.empty();
        }
        List<Ref> certificates =
                makers.stream().flatMap(List::stream).map(Part::ref).toList();
        return Stream.concat(
                        Stream.of(listener.hostname()),
                        router.routes(listener).stream().flatMap(route -> route.servedHostnames().stream()))
                .filter(host -> Hostnames.isExact(host) && !Placeholder.isIn(host))
                // Unlike a listener's, a certificate's wildcard stands for one label.
                .filter(host -> !names.contains(host) && !names.contains(host.replaceFirst("^[^.]*", "*")))
                .min(Comparator.naturalOrder())
                .map(host -> Finding.warning(
                                listener.source().child("tls.certificateRefs"),
                                Reason.InvalidCertificateRef,
                                "listener %s serves %s, which %s does not name, so clients refuse it; add the host to its dnsNames"
                                        .formatted(listener.name(), host, Harms.named(certificates)))
                        .causedBy(
                                host,
                                certificates.stream()
                                        .map(certificate -> new FieldRef(certificate, "spec.dnsNames"))
                                        .toList()));
    }
}
