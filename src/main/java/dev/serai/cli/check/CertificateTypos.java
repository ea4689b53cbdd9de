package dev.serai.cli.check;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Listener;
import dev.serai.gatewayapi.References;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.Manifests;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.topology.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds a listener's certificate that nothing among the files provides, while something provides one of a near name.
 * Without that near name the Secret is most likely kept elsewhere, and Secrets on a cluster are never read.
 */
final class CertificateTypos {
    private final Map<String, Set<String>> provided = new HashMap<>();
    private final Set<Ref> issuedFor = new HashSet<>();

    private CertificateTypos() {}

    static List<Finding> in(Manifests manifests) {
        CertificateTypos typos = new CertificateTypos();
        List<Manifest> owners = new ArrayList<>();
        for (Manifest manifest : manifests.all()) {
            readable(() -> typos.note(manifest));
            if (GatewayApi.PARENTS.contains(manifest.ref().kind())) {
                owners.add(manifest);
            }
        }
        List<Finding> findings = new ArrayList<>();
        owners.stream()
                .filter(owner -> !typos.issuedFor.contains(owner.ref()))
                .forEach(owner -> readable(() -> Listener.allOf(owner.json())
                        .forEach(listener -> listener.certificates()
                                .forEach(secret -> typos.typo(owner.ref(), listener, secret)
                                        .ifPresent(findings::add)))));
        return findings;
    }

    // A job reports what it cannot read, and the other kinds are not for Serai to judge.
    private static void readable(Runnable work) {
        try {
            work.run();
        } catch (MalformedException e) {
            return;
        }
    }

    private void note(Manifest manifest) {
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
                issuedFor.add(
                        References.ref(manifest.json().get("spec", "targetRef"), GatewayApi.GATEWAY, ref.namespace()));
            case "Ingress.networking.k8s.io" -> {
                if (asksCertManager(manifest.json())) {
                    manifest.json()
                            .get("spec", "tls")
                            .items()
                            .forEach(tls -> provide(ref, tls.get("secretName").text()));
                }
            }
            default -> {
                if (GatewayApi.PARENTS.contains(ref.kind()) && asksCertManager(manifest.json())) {
                    Listener.allOf(manifest.json())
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

    private Optional<Finding> typo(Ref owner, Listener listener, Ref secret) {
        Set<String> names = provided.getOrDefault(secret.namespace(), Set.of());
        if (!secret.kind().equals(Kind.SECRET) || names.contains(secret.name())) {
            return Optional.empty();
        }
        return names.stream()
                .filter(name -> Spelling.close(secret.name(), name))
                .min(Comparator.comparingInt(name -> Spelling.distance(secret.name(), name)))
                .map(near -> Finding.warning(
                        owner,
                        "InvalidCertificateRef",
                        "listener %s names %s, which nothing in the files provides; it may mean %s"
                                .formatted(listener.name(), secret, near)));
    }
}
