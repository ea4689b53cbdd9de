package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Metadata;
import dev.serai.resource.Patch;
import dev.serai.resource.Resource;
import dev.serai.sandbox.GatekeeperStandIn;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Just enough of an API server and of Gatekeeper to list, watch, create and patch templates and constraints. */
final class LightMember {
    private static final String CRDS = "customresourcedefinitions";
    private static final String TEMPLATES = "constrainttemplates";

    private static final Map<String, Object> VIOLATION = Map.of(
            "enforcementAction",
            "deny",
            "group",
            "",
            "version",
            "v1",
            "kind",
            "Namespace",
            "name",
            "default",
            "message",
            "add the label owner");

    private final Vertx vertx;
    private final Map<String, Map<String, Map<String, Object>>> collections = new HashMap<>();
    private final Map<String, Set<HttpServerResponse>> watches = new HashMap<>();
    private long version;
    int writes;

    LightMember(Vertx vertx) {
        this.vertx = vertx;
        store(
                "namespaces",
                created(Map.of("apiVersion", "v1", "kind", "Namespace", "metadata", Map.of("name", "kube-system"))));
        define(GatekeeperStandIn.TEMPLATE, TEMPLATES, "v1");
        define(new Kind("SyncSet", "syncset.gatekeeper.sh"), "syncsets", "v1alpha1");
        define(new Kind("Config", "config.gatekeeper.sh"), "configs", "v1alpha1");
    }

    /** @param path what follows the API version: a plural, and perhaps a name */
    void serve(HttpServerRequest request, List<String> path) {
        if (path.isEmpty() || !collections.containsKey(path.get(0))) {
            request.response().setStatusCode(404).end("{}");
        } else if (!request.method().name().equals("GET")) {
            request.body().onSuccess(body -> write(request.response(), path, JsonText.parse(body.getBytes())));
        } else if (request.getParam("watch") != null) {
            watch(request, path.get(0));
        } else {
            request.response()
                    .end(bytes(Map.of(
                            "metadata",
                            Map.of("resourceVersion", Long.toString(version)),
                            "items",
                            collections.get(path.get(0)).values())));
        }
    }

    /** Takes over what Serai has written to another member, as though it had been written here. */
    void copy(LightMember other, String itsName, String ownName) {
        other.collections.forEach((plural, objects) -> {
            if (!plural.equals("namespaces")) {
                objects.values()
                        .forEach(object -> store(
                                plural,
                                JsonText.parse(JsonText.write(object)
                                                .replace("/" + itsName + "\"", "/" + ownName + "\""))
                                        .toMap()));
            }
        });
    }

    Json get(String plural, String name) {
        return Json.of(collections.getOrDefault(plural, Map.of()).get(name));
    }

    /** Rewrites every constraint's status, as Gatekeeper's audit does whether or not anything has changed. */
    void audit() {
        Json found =
                Json.of(Map.of("status", Map.of("auditTimestamp", Instant.now().toString())));
        collections.forEach((plural, objects) -> {
            if (plural.startsWith("k8s")) {
                List.copyOf(objects.values())
                        .forEach(object -> store(plural, MergePatch.apply(Json.of(object), found)));
            }
        });
    }

    private void watch(HttpServerRequest request, String plural) {
        HttpServerResponse response = request.response().setChunked(true);
        long from = Long.parseLong(request.getParam("resourceVersion"));
        response.write("\n");
        collections.get(plural).values().stream()
                .filter(object -> versionOf(object) > from)
                .sorted(Comparator.comparingLong(LightMember::versionOf))
                .forEach(object -> response.write(event(object)));
        Set<HttpServerResponse> open = watches.computeIfAbsent(plural, unused -> new HashSet<>());
        open.add(response);
        long timer = vertx.setTimer(1000 * Long.parseLong(request.getParam("timeoutSeconds")), fired -> {
            open.remove(response);
            response.end();
        });
        response.closeHandler(closed -> {
            open.remove(response);
            vertx.cancelTimer(timer);
        });
    }

    private void write(HttpServerResponse response, List<String> path, Json body) {
        writes++;
        String plural = path.get(0);
        Json held = get(
                plural,
                path.size() > 1 ? path.get(1) : body.get("metadata", "name").text());
        if (!held.get("metadata", "resourceVersion").equals(body.get("metadata", "resourceVersion"))) {
            response.setStatusCode(409).end("{\"message\": \"the object has been modified\"}");
            return;
        }
        Map<String, Object> object = held.exists() ? MergePatch.apply(held, body) : created(body.toMap());
        long generation = Metadata.of(held).generation() + (body.get("spec").exists() ? 1 : 0);
        new Patch(List.of("metadata", "generation"), generation).applyTo(object);
        store(plural, object);
        response.end(bytes(object));
        if (plural.equals(TEMPLATES)) {
            String kind =
                    Json.of(object).get("spec", "crd", "spec", "names", "kind").text();
            define(new Kind(kind, "constraints.gatekeeper.sh"), kind.toLowerCase(Locale.ROOT), "v1beta1");
        }
        List<Map<String, Object>> pods = Stream.of("audit", "controller-1", "controller-2", "controller-3")
                .map(pod -> Map.<String, Object>of(
                        "id",
                        "gatekeeper-" + pod,
                        "observedGeneration",
                        generation,
                        "enforced",
                        true,
                        "operations",
                        List.of("status", "webhook")))
                .toList();
        store(
                plural,
                MergePatch.apply(
                        Json.of(object),
                        Json.of(Map.of(
                                "status",
                                Map.of(
                                        "byPod",
                                        pods,
                                        "totalViolations",
                                        3,
                                        "violations",
                                        Collections.nCopies(3, VIOLATION))))));
    }

    private void define(Kind kind, String plural, String served) {
        if (collections.putIfAbsent(plural, new TreeMap<>()) == null) {
            store(
                    CRDS,
                    created(Map.of(
                            "apiVersion", "apiextensions.k8s.io/v1",
                            "kind", Kind.CRD.name(),
                            "metadata", Map.of("name", plural + "." + kind.group()),
                            "spec",
                                    Map.of(
                                            "group",
                                            kind.group(),
                                            "scope",
                                            "Cluster",
                                            "names",
                                            Map.of("kind", kind.name(), "plural", plural),
                                            "versions",
                                            List.of(Map.of(
                                                    "name",
                                                    served,
                                                    "served",
                                                    true,
                                                    "subresources",
                                                    Map.of("status", Map.of())))),
                            "status", Map.of("conditions", List.of(Map.of("type", "Established", "status", "True"))))));
        }
    }

    private void store(String plural, Map<String, Object> object) {
        new Patch(List.of("metadata", "resourceVersion"), Long.toString(++version)).applyTo(object);
        collections
                .computeIfAbsent(plural, unused -> new TreeMap<>())
                .put(Json.of(object).get("metadata", "name").text(), object);
        watches.getOrDefault(plural, Set.of()).forEach(watch -> watch.write(event(object)));
    }

    private static Map<String, Object> created(Map<String, Object> object) {
        return MergePatch.apply(
                Json.of(object),
                Json.of(Map.of("metadata", Map.of("uid", UUID.randomUUID().toString()))));
    }

    private static long versionOf(Map<String, Object> object) {
        return Resource.version(Json.of(object).get("metadata"));
    }

    private static Buffer event(Map<String, Object> object) {
        return bytes(Map.of("type", "MODIFIED", "object", object)).appendString("\n");
    }

    private static Buffer bytes(Object value) {
        return Buffer.buffer(JsonText.bytes(value));
    }
}
