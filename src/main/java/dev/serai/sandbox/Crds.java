package dev.serai.sandbox;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.ManifestPaths;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The CRDs of a sandbox, by the kind that each defines. */
public final class Crds {
    private static final Map<String, String> POLICY_LABELS = Map.of(
            "AuthPolicy", "inherited",
            "RateLimitPolicy", "inherited",
            "TokenRateLimitPolicy", "inherited",
            "DNSPolicy", "direct",
            "TLSPolicy", "direct",
            "BackendTLSPolicy", "Direct");

    private Crds() {}

    /** One for each custom kind that Serai knows, marked as the real one is. */
    public static Map<Kind, Json> standIns() {
        Map<Kind, Json> crds = new TreeMap<>();
        for (KindInfo info : KnownKinds.all()) {
            Json marks = Json.of(Map.of("metadata", marks(info.kind())));
            KnownKinds.standIn(info.kind())
                    .ifPresent(crd -> crds.put(info.kind(), Json.of(MergePatch.apply(crd, marks))));
        }
        return crds;
    }

    /** The real CRD of Invariants. */
    public static Json invariants() {
        return SandboxFleet.packed("k8s/chart/files/invariants.yaml");
    }

    /** Those in the folder and below it, and stand-ins for the kinds that it lacks. */
    public static Map<Kind, Json> from(Path folder) {
        List<Json> real = new ManifestPaths(List.of(folder.toString()), InputStream.nullInputStream(), "default")
                .read().all().stream()
                        .filter(manifest -> manifest.ref().kind().equals(Kind.CRD))
                        .map(Manifest::json)
                        .toList();
        if (real.isEmpty()) {
            throw new CannotRunException(
                    Text.line(folder + " holds no CustomResourceDefinition; name a folder that does."));
        }
        Map<Kind, Json> crds = standIns();
        real.forEach(crd -> crds.put(KindInfo.definedBy(crd), crd));
        return crds;
    }

    /** Returns once they are all served. */
    public static void install(AdminClient admin, Collection<Json> crds) {
        crds.forEach(admin::apply);
        for (Json crd : crds) {
            KindInfo.of(crd).ifPresent(info -> awaitServed(admin, info));
        }
    }

    private static void awaitServed(AdminClient admin, KindInfo info) {
        Polling.await(info.kind() + " to be served", () -> admin.serves(info.kind(), info.apiVersion()));
        // The server compiles a kind's schema at the first request for it, and holds up other requests meanwhile.
        if (KnownKinds.describe(info.kind()).isPresent()) {
            admin.get(new Ref(info.kind(), "", ""));
        }
    }

    private static Map<String, Object> marks(Kind kind) {
        Map<String, String> labels = new TreeMap<>();
        Map<String, String> annotations = new TreeMap<>();
        if (POLICY_LABELS.containsKey(kind.name())) {
            labels.put(GatewayApi.GROUP + "/policy", POLICY_LABELS.get(kind.name()));
        }
        if (kind.group().equals("constraints.gatekeeper.sh")) {
            labels.put("gatekeeper.sh/constraint", "yes");
        }
        if (kind.group().equals(GatewayApi.GROUP)) {
            // The API server refuses a CRD in a k8s.io group that does not say who approved it.
            annotations.put("api-approved.kubernetes.io", "unapproved, a stand-in");
            annotations.put(GatewayApi.GROUP + "/bundle-version", "v1.6.1");
        }
        return Map.of("labels", labels, "annotations", annotations);
    }
}
