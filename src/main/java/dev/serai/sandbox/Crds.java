package dev.serai.sandbox;

import dev.serai.cluster.CannotRunException;
import dev.serai.cluster.KindInfo;
import dev.serai.cluster.KnownKinds;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MergePatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The CRDs of a sandbox, by the kind that each defines. */
public final class Crds {
    private static final String GATEWAY_API = "gateway.networking.k8s.io";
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

    /** Those in the folder and below it, and stand-ins for the kinds that it lacks. */
    public static Map<Kind, Json> from(Path folder) {
        Map<Kind, Json> crds = standIns();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".yaml")).toList()) {
                Documents.parse(Files.readString(file)).stream()
                        .filter(object -> Kind.of(object).equals(Kind.CRD))
                        .forEach(crd -> crds.put(KindInfo.definedBy(crd), crd));
            }
        } catch (IOException e) {
            throw new CannotRunException("Cannot read " + folder + " (" + e + "); name a folder of CRDs.", e);
        }
        return crds;
    }

    /** Returns once they are all served. */
    public static void install(AdminClient admin, Collection<Json> crds) {
        crds.forEach(admin::apply);
        for (Json crd : crds) {
            KindInfo.of(crd)
                    .ifPresent(info -> Patience.await(
                            info.kind() + " to be served", () -> admin.serves(info.kind(), info.apiVersion())));
        }
    }

    private static Map<String, Object> marks(Kind kind) {
        Map<String, String> labels = new TreeMap<>();
        Map<String, String> annotations = new TreeMap<>();
        if (POLICY_LABELS.containsKey(kind.name())) {
            labels.put(GATEWAY_API + "/policy", POLICY_LABELS.get(kind.name()));
        }
        if (kind.group().equals("constraints.gatekeeper.sh")) {
            labels.put("gatekeeper.sh/constraint", "yes");
        }
        if (kind.group().equals(GATEWAY_API)) {
            // The API server refuses a CRD in a k8s.io group that does not say who approved it.
            annotations.put("api-approved.kubernetes.io", "unapproved, a stand-in");
            annotations.put(GATEWAY_API + "/bundle-version", "v1.6.1");
        }
        return Map.of("labels", labels, "annotations", annotations);
    }
}
