package dev.serai.readers.nginx;

import dev.serai.model.Protection;
import dev.serai.policy.AnnotationEntry;
import dev.serai.readers.ingress.Annotations;
import dev.serai.readers.ingress.TextMap;
import dev.serai.resource.Placeholder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the annotations and keys that hold for one location. The catalogue says what each does. */
final class LocationGuards {
    private static final List<String> SECRETS = List.of(
            NginxController.PREFIX + "auth-secret",
            NginxController.PREFIX + "auth-tls-secret",
            NginxController.PREFIX + "proxy-ssl-secret");

    private LocationGuards() {}

    static Annotations of(Server server, TextMap own, String path) {
        Installation nginx = server.nginx();
        boolean withoutLogins = nginx.lists("no-auth-locations", path);
        List<Annotations.Use> uses = new ArrayList<>(0);
        for (AnnotationEntry entry : nginx.gateway().annotations()) {
            if (!(withoutLogins && entry.gives().contains(Protection.AUTHENTICATION))) {
                annotation(server, entry, own)
                        .filter(use -> !(entry.critical() && nginx.dropsSnippets()))
                        .or(() -> Annotations.Use.of(entry, entry.keys(), nginx.keys()))
                        .ifPresent(uses::add);
            }
        }
        Annotations annotations = new Annotations(own, uses);
        for (String name : nginx.seen() && !nginx.keys().flag("allow-cross-namespace-resources", false)
                ? SECRETS
                : List.<String>of()) {
            String secret = own.get(name);
            if (secret.contains("/")
                    && !secret.startsWith(own.place().object().namespace() + "/")
                    && !Placeholder.isIn(secret)) {
                annotations.refuse(503, own, name);
            }
        }
        return annotations;
    }

    private static Optional<Annotations.Use> annotation(Server server, AnnotationEntry entry, TextMap own) {
        return switch (entry.scope()) {
            case INGRESS -> Annotations.Use.of(entry, entry.names(), own);
            case HOST -> server.shared(entry);
            case INHERITED ->
                Annotations.Use.of(entry, entry.names(), own)
                        .or(() -> server.shared(entry)
                                .filter(any -> !server.nginx().keys().flag("proxy-ssl-location-only", false)));
        };
    }
}
