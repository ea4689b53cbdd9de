package dev.serai.readers.nginx;

import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.policy.AnnotationEntry;
import dev.serai.readers.ingress.Annotations;
import dev.serai.readers.ingress.IngressGateway;
import dev.serai.readers.ingress.IngressPart;
import dev.serai.readers.ingress.TextMap;
import dev.serai.resource.FieldRef;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The ingress-nginx behind one class of one model. Thread-safe.
 *
 * @param keys of its ConfigMap; none if that is not {@code seen}
 */
record Installation(IngressGateway gateway, TextMap keys, boolean seen, List<String> caveats) {
    /** As the controller takes them. */
    static final Comparator<IngressPart> OLDEST_FIRST = Comparator.comparing(
                    (IngressPart ingress) -> ingress.seniority().created())
            .thenComparing(ingress -> ingress.seniority().qualifiedName(), Comparator.reverseOrder());

    private static final String INSTANCE = "app.kubernetes.io/instance";
    private static final String ACME = "/.well-known/acme-challenge";

    static Installation of(IngressGateway gateway) {
        return gateway.model().memo(gateway, () -> {
            List<ConfigMapReader.ConfigMapPart> all = gateway.model()
                    .find(ConfigMapReader.ALL, ConfigMapReader.ConfigMapPart.class)
                    .toList();
            String instance =
                    gateway.part().map(part -> part.labels().get(INSTANCE)).orElse("");
            List<ConfigMapReader.ConfigMapPart> own = all.stream()
                    .filter(map -> instance.isEmpty()
                            || map.labels().getOrDefault(INSTANCE, instance).equals(instance))
                    .toList();
            return own.size() == 1
                    ? new Installation(gateway, own.get(0).data(), true, gateway.caveats())
                    : new Installation(
                            gateway,
                            new TextMap(FieldRef.of(gateway.ref()), Map.of()),
                            false,
                            Stream.concat(
                                            gateway.caveats().stream(),
                                            Stream.of(
                                                    "the ConfigMap of ingress-nginx was not read, and is taken to add no guard"))
                                    .toList());
        });
    }

    Model model() {
        return gateway.model();
    }

    Server server(String host) {
        return model().memo(List.of(gateway, host), () -> new Server(this, host));
    }

    /** Those that make a host's locations. */
    List<IngressPart> ingressesOf(String host) {
        return taken(Key.hostname(host))
                .filter(ingress ->
                        !Canaries.isCanary(ingress) && ingress.hosts().contains(host))
                .toList();
    }

    /** The oldest first. */
    Stream<IngressPart> taken(Key key) {
        return gateway.ingresses(key)
                .filter(ingress -> tooRisky(ingress).isEmpty())
                .sorted(OLDEST_FIRST);
    }

    /** Whoever writes a snippet has most likely allowed it, so only a ConfigMap that is seen refuses one. */
    Optional<Annotations.Use> tooRisky(IngressPart ingress) {
        return !seen || keys.get("annotations-risk-level").equals("Critical")
                ? Optional.empty()
                : gateway.annotations().stream()
                        .filter(AnnotationEntry::critical)
                        .flatMap(entry -> Annotations.Use.of(entry, entry.names(), ingress.annotations()).stream())
                        .findFirst();
    }

    boolean dropsSnippets() {
        return seen && !keys.flag("allow-snippet-annotations", false);
    }

    /** Whether a location is under one of those that a key lists. */
    boolean lists(String key, String path) {
        return keys.values().containsKey(key)
                ? keys.list(key).stream().anyMatch(path::startsWith)
                : path.startsWith(ACME);
    }
}
