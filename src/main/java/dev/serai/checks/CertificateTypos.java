package dev.serai.checks;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.gatewayapi.References;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Spelling;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Finds a listener's certificate that nothing among the files provides, while something provides one of a near name.
 * Without that near name the Secret is most likely kept elsewhere, and Secrets on a cluster are never read.
 */
final class CertificateTypos implements Check {
    @Override
    public void run(Configuration configuration, Consumer<Finding> findings) {
        List<Resource> owners = configuration.declared().stream()
                .filter(object -> GatewayApi.PARENTS.contains(object.ref().kind()))
                .toList();
        Providers providers = new Providers();
        configuration.declared().stream()
                .filter(object -> !GatewayApi.ROUTES.contains(object.ref().kind()))
                .forEach(object -> readable(() -> providers.note(object)));
        owners.stream()
                .filter(owner -> !providers.issuedFor.contains(owner.ref()))
                .forEach(owner -> readable(() -> ListenerSpec.allOf(owner.json())
                        .forEach(listener -> listener.certificates()
                                .forEach(secret -> providers
                                        .typo(owner.ref(), listener, secret)
                                        .ifPresent(findings)))));
    }

    // A job reports what it cannot read, and the other kinds are not for Serai to judge.
    private static void readable(Runnable work) {
        try {
            work.run();
        } catch (MalformedException e) {
            return;
        }
    }

    /** What the files provide. */
    private static final class Providers {
        private final Map<String, Set<String>> provided = new HashMap<>();
        private final Set<Ref> issuedFor = new HashSet<>();

        private void note(Resource manifest) {
            Ref ref = manifest.ref();
            switch (ref.kind().toString()) {
                case "Secret" -> provide(ref, ref.name());
                case "Certificate.cert-manager.io" ->
                    provide(ref, manifest.json().get("spec", "secretName").text());
                case "ExternalSecret.external-secrets.io" ->
                    provide(ref, manifest.json().get("spec", "target", "name").text(ref.name()));
                case "SealedSecret.bitnami.com" ->
                    provide(
                            ref,
                            manifest.json()
                                    .get("spec", "template", "metadata", "name")
                                    .text(ref.name()));
                case "TLSPolicy.kuadrant.io" ->
                    issuedFor.add(References.ref(
                            manifest.json().get("spec", "targetRef"), GatewayApi.GATEWAY, ref.namespace()));
                case "Ingress.networking.k8s.io" -> {
                    if (asksCertManager(manifest.json())) {
                        manifest.json()
                                .get("spec", "tls")
                                .items()
                                .forEach(tls ->
                                        provide(ref, tls.get("secretName").text()));
                    }
                }
                default -> {
                    if (GatewayApi.PARENTS.contains(ref.kind()) && asksCertManager(manifest.json())) {
                        ListenerSpec.allOf(manifest.json())
                                .forEach(listener ->
                                        listener.certificates().forEach(secret -> provide(secret, secret.name())));
                    }
                }
            }
        }

        private static boolean asksCertManager(Json object) {
            Json annotations = object.get("metadata", "annotations");
            return annotations.get("cert-manager.io/issuer").exists()
                    || annotations.get("cert-manager.io/cluster-issuer").exists();
        }

        private void provide(Ref beside, String name) {
            provided.computeIfAbsent(beside.namespace(), namespace -> new TreeSet<>())
                    .add(name);
        }

        private Optional<Finding> typo(Ref owner, ListenerSpec listener, Ref secret) {
            Set<String> names = provided.getOrDefault(secret.namespace(), Set.of());
            if (!secret.kind().equals(Kind.SECRET) || names.contains(secret.name())) {
                return Optional.empty();
            }
            return names.stream()
                    .filter(name -> Spelling.close(secret.name(), name))
                    .min(Comparator.comparingInt(name -> Spelling.distance(secret.name(), name)))
                    .map(near -> Finding.warning(
                            new FieldRef(
                                    owner,
                                    listener.field() + ".tls.certificateRefs["
                                            + listener.certificates().indexOf(secret) + "]"),
                            Reason.InvalidCertificateRef,
                            "listener %s names %s, which nothing in the files provides; it may mean %s"
                                    .formatted(listener.name(), secret, near)));
        }
    }
}
