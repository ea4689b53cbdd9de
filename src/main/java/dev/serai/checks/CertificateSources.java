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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Finds a listener's certificate that nothing among the files provides, while something provides one of a near name
 * or did provide it before a change. Otherwise the Secret is most likely kept elsewhere, and Secrets on a cluster are never read.
 */
public final class CertificateSources implements Check {
    @Override
    public void run(Configuration configuration, Consumer<Finding> findings) {
        Providers providers = new Providers(configuration.declared());
        providers.forEachUnprovided((owner, listener, secret) ->
                providers.typo(owner, listener, secret).ifPresent(findings));
    }

    /** The certificates that listeners still name, and that a change stops providing. */
    public static List<Finding> lost(List<Resource> before, List<Resource> after) {
        Providers had = new Providers(before);
        List<Finding> lost = new ArrayList<>();
        new Providers(after)
                .forEachUnprovided((owner, listener, secret) -> Optional.ofNullable(had.provided
                                .getOrDefault(secret.namespace(), Map.of())
                                .get(secret.name()))
                        .or(() -> Optional.ofNullable(had.issuedFor.get(owner)))
                        .ifPresent(maker -> lost.add(Finding.warning(
                                        field(owner, listener, secret),
                                        Reason.InvalidCertificateRef,
                                        "listener %s names %s, which %s no longer provides; restore that, or name another Secret"
                                                .formatted(listener.name(), secret, maker))
                                .causedBy(secret.toString(), List.of(FieldRef.of(maker))))));
        return lost;
    }

    private static FieldRef field(Ref owner, ListenerSpec listener, Ref secret) {
        return new FieldRef(
                owner,
                listener.field() + ".tls.certificateRefs["
                        + listener.certificates().indexOf(secret) + "]");
    }

    private interface Use {
        void accept(Ref owner, ListenerSpec listener, Ref secret);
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
        private final List<Resource> objects;
        private final Map<String, Map<String, Ref>> provided = new HashMap<>();
        private final Map<Ref, Ref> issuedFor = new HashMap<>();

        Providers(List<Resource> objects) {
            this.objects = objects;
            objects.stream()
                    .filter(object -> !GatewayApi.ROUTES.contains(object.ref().kind()))
                    .forEach(object -> readable(() -> note(object)));
        }

        private void forEachUnprovided(Use use) {
            objects.stream()
                    .filter(owner ->
                            GatewayApi.PARENTS.contains(owner.ref().kind()) && !issuedFor.containsKey(owner.ref()))
                    .forEach(owner -> readable(() -> ListenerSpec.allOf(owner.json(), port -> 0)
                            .forEach(listener -> listener.certificates().stream()
                                    .filter(secret -> secret.kind().equals(Kind.SECRET)
                                            && !provided.getOrDefault(secret.namespace(), Map.of())
                                                    .containsKey(secret.name()))
                                    .forEach(secret -> use.accept(owner.ref(), listener, secret)))));
        }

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
                    issuedFor.put(
                            References.ref(
                                    manifest.json().get("spec", "targetRef"), GatewayApi.GATEWAY, ref.namespace()),
                            ref);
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
                        ListenerSpec.allOf(manifest.json(), port -> 0)
                                .forEach(listener -> listener.certificates().forEach(secret -> provide(ref, secret)));
                    }
                }
            }
        }

        private static boolean asksCertManager(Json object) {
            Json annotations = object.get("metadata", "annotations");
            return annotations.get("cert-manager.io/issuer").exists()
                    || annotations.get("cert-manager.io/cluster-issuer").exists();
        }

        private void provide(Ref maker, String name) {
            provide(maker, new Ref(Kind.SECRET, maker.namespace(), name));
        }

        private void provide(Ref maker, Ref secret) {
            provided.computeIfAbsent(secret.namespace(), namespace -> new TreeMap<>())
                    .put(secret.name(), maker);
        }

        private Optional<Finding> typo(Ref owner, ListenerSpec listener, Ref secret) {
            return provided.getOrDefault(secret.namespace(), Map.of()).keySet().stream()
                    .filter(name -> Spelling.close(secret.name(), name))
                    .min(Comparator.comparingInt(name -> Spelling.distance(secret.name(), name)))
                    .map(near -> Finding.warning(
                            field(owner, listener, secret),
                            Reason.InvalidCertificateRef,
                            "listener %s names %s, which nothing in the files provides; it may mean %s"
                                    .formatted(listener.name(), secret, near)));
        }
    }
}
