package dev.serai.sandbox;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.resource.Change;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Metadata;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import dev.serai.resource.UnreadableException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/**
 * Plays Gatekeeper's audit pod and one webhook pod on a cluster: it makes a CRD for each template, and reports each
 * template and constraint as loaded. It runs no code, so it admits everything and audits nothing. Its compile errors are
 * Rego without a package, which each pod reports, and CEL with an open bracket, which only the audit pod does.
 */
public final class GatekeeperStandIn implements Cache.Listener {
    public static final Kind TEMPLATE = Kind.parse("ConstraintTemplate.templates.gatekeeper.sh");

    private static final String GROUP = "constraints.gatekeeper.sh";
    private static final String MADE_HERE = "serai.dev/stand-in";
    private static final Map<String, Object> ANYTHING =
            Map.of("type", "object", "x-kubernetes-preserve-unknown-fields", true);

    private static final List<String> AUDIT = List.of("audit", "generate", "mutation-status", "status");
    private static final List<String> MATCH = List.of(
            "kinds",
            "scope",
            "source",
            "name",
            "namespaces",
            "excludedNamespaces",
            "labelSelector",
            "namespaceSelector");

    private final AtomicBoolean behind = new AtomicBoolean(true);
    private final Cluster cluster;
    private final Map<Scope, Cache> caches = new HashMap<>();
    private final Map<String, Json> defined = new HashMap<>();
    private final AdminClient admin;

    public GatekeeperStandIn(Cluster cluster, AdminClient admin) {
        this.cluster = cluster;
        this.admin = admin;
    }

    @Override
    public void changed(Cache cache, Change change) {
        behind.set(true);
    }

    /** To be called several times a second, by one thread. */
    public void catchUp() {
        if (!behind.getAndSet(false)) {
            return;
        }
        try {
            Set<String> wanted = new HashSet<>();
            for (Resource template : list(Scope.all(TEMPLATE))) {
                wanted.add(template.ref().name() + "." + GROUP);
                serve(template);
            }
            defined.keySet().retainAll(wanted);
            // There is no garbage collector to do this.
            list(new Scope(Kind.CRD, "", "", Selector.parse(MADE_HERE))).stream()
                    .filter(crd -> !wanted.contains(crd.ref().name())
                            && !Metadata.of(crd.json()).terminating())
                    .forEach(cluster::delete);
        } catch (ClusterException | UnreadableException e) {
            LoggerFactory.getLogger(GatekeeperStandIn.class).debug("Gatekeeper's work must wait", e);
            behind.set(true);
        }
    }

    private void serve(Resource template) {
        Json spec = template.json().get("spec");
        try {
            String kind = spec.get("crd", "spec", "names", "kind").text();
            if (spec.get("targets").items().stream()
                    .map(target -> target.get("rego"))
                    .anyMatch(rego -> rego.exists() && !rego.text().contains("package"))) {
                report(template, "ingest_error", "rego_parse_error: package expected");
                return;
            }
            Json crd = crd(kind, spec.get("crd", "spec", "validation"));
            String name = crd.get("metadata", "name").text();
            if (!crd.equals(defined.get(name))) {
                admin.apply(crd);
                defined.put(name, crd);
            }
            boolean broken = spec.get("targets").items().stream()
                    .flatMap(target -> target.get("code").items().stream())
                    .flatMap(code -> code.get("source", "validations").items().stream())
                    .anyMatch(rule -> rule.get("expression").text().strip().endsWith("("));
            report(template, broken ? "update_error" : "", "Could not update VAP object: compilation failed");
            list(Scope.all(new Kind(kind, GROUP))).forEach(constraint -> report(constraint, "", ""));
        } catch (MalformedException e) {
            report(template, "conversion_error", String.valueOf(e.getMessage()));
        } catch (ClusterException e) {
            if (e.code() != 422) {
                throw e;
            }
            report(template, "create_error", String.valueOf(e.getMessage()));
        }
    }

    private void report(Resource object, String code, String message) {
        Json json = object.json();
        List<Object> pods = List.of(
                pod(object, AUDIT, code, message),
                pod(object, List.of("webhook"), code.equals("update_error") ? "" : code, message));
        Json desired = Json.of(MergePatch.apply(json, Json.of(Map.of("status", Map.of("byPod", pods)))));
        if (!desired.equals(json)) {
            cluster.updateStatus(object, desired);
        }
    }

    private static Map<String, Object> pod(Resource object, List<String> operations, String code, String message) {
        Map<String, Object> pod = new TreeMap<>(
                Map.of("id", "stand-in-" + operations.get(0), "operations", operations, "observedGeneration", (int)
                        Metadata.of(object.json()).generation()));
        if (!code.isEmpty()) {
            pod.put("errors", List.of(Map.of("code", code, "message", message)));
        } else if (!object.ref().kind().equals(TEMPLATE)) {
            pod.put("enforced", true);
        }
        return pod;
    }

    private static Json crd(String kind, Json validation) {
        Json parameters = validation.get("openAPIV3Schema");
        String plural = kind.toLowerCase(Locale.ROOT);
        Map<String, Object> spec = new HashMap<>(Map.of(
                "enforcementAction",
                Map.of("type", "string", "default", "deny"),
                "scopedEnforcementActions",
                Map.of("type", "array", "items", ANYTHING),
                "match",
                Map.of(
                        "type",
                        "object",
                        "properties",
                        MATCH.stream()
                                .collect(Collectors.toMap(
                                        key -> key, key -> Map.of("x-kubernetes-preserve-unknown-fields", true))))));
        if (validation.get("legacySchema").bool()) {
            spec.put("parameters", ANYTHING);
        } else if (parameters.exists()) {
            spec.put("parameters", parameters.toMap());
        }
        Map<String, Object> schema = Map.of(
                "type",
                "object",
                "properties",
                Map.of("spec", Map.of("type", "object", "properties", spec), "status", ANYTHING));
        return Json.of(Map.of(
                "apiVersion", "apiextensions.k8s.io/v1",
                "kind", Kind.CRD.name(),
                "metadata", Map.of("name", plural + "." + GROUP, "labels", Map.of(MADE_HERE, "true")),
                "spec",
                        Map.of(
                                "group",
                                GROUP,
                                "scope",
                                "Cluster",
                                "names",
                                Map.of(
                                        "kind",
                                        kind,
                                        "plural",
                                        plural,
                                        "categories",
                                        List.of("constraint", "constraints")),
                                "versions",
                                List.of(Map.of(
                                        "name",
                                        "v1beta1",
                                        "served",
                                        true,
                                        "storage",
                                        true,
                                        "subresources",
                                        Map.of("status", Map.of()),
                                        "schema",
                                        Map.of("openAPIV3Schema", schema))))));
    }

    private List<Resource> list(Scope scope) {
        return caches.computeIfAbsent(scope, unused -> {
                    Cache cache = cluster.follow(scope);
                    cache.addListener(this);
                    return cache;
                })
                .find(Query.ALL);
    }
}
