package dev.serai.sandbox;

import dev.serai.camel.Admissions;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.webhook.WebhookConfigurations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps one webhook registered for each running {@code cluster:admit} route. Serai fills in the CA, as anywhere. */
final class Webhooks {
    private static final List<Ref> CONFIGURATIONS = List.of(
            new Ref(WebhookConfigurations.MUTATING, "", "serai"),
            new Ref(WebhookConfigurations.VALIDATING, "", "serai"));

    private final AdminClient admin;
    private final Cluster cluster;
    private final Admissions admissions;
    private final String operatorNamespace;
    private final int port;
    private final Map<Ref, Json> registered = new HashMap<>();

    Webhooks(AdminClient admin, Cluster cluster, Admissions admissions, String operatorNamespace, int port) {
        this.admin = admin;
        this.cluster = cluster;
        this.admissions = admissions;
        this.operatorNamespace = operatorNamespace;
        this.port = port;
    }

    /** Sends nothing unless a route or its kind has come or gone. */
    void catchUp() {
        for (Ref name : CONFIGURATIONS) {
            Json wanted = WebhookConfigurations.of(
                    name,
                    operatorNamespace,
                    admissions.hooks(),
                    cluster::describe,
                    path -> Map.of("clientConfig", Map.of("url", "https://127.0.0.1:" + port + path)));
            if (!wanted.equals(registered.get(name))) {
                admin.apply(wanted);
                registered.put(name, wanted);
            }
        }
    }

    void awaitAuthority() {
        for (Ref name : registered.keySet()) {
            Polling.await(
                    "Serai to put its CA into " + name,
                    () -> admin.get(name).get("webhooks").items().stream()
                            .allMatch(webhook ->
                                    webhook.get("clientConfig", "caBundle").exists()));
        }
    }

    /**
     * The API server takes up a registration a moment after storing it, and gives no sign. So where a route would
     * change the object, this waits until a dry run does.
     */
    void awaitEffectOn(Json object) {
        String apiVersion = object.get("apiVersion").text();
        String version = apiVersion.substring(apiVersion.indexOf('/') + 1);
        Ref ref = Ref.of(object);
        if (admissions.admit(new AdmissionRequest(ref, version, "CREATE", object, Json.ABSENT))
                        instanceof AdmissionAnswer.Allowed allowed
                && !allowed.patches().isEmpty()) {
            Polling.await("the API server to call the webhook for " + ref, () -> mutates(object));
        }
    }

    private boolean mutates(Json object) {
        try {
            return !admin.rehearse(object).get("spec").equals(object.get("spec"));
        } catch (ClusterException e) {
            return !e.passing();
        }
    }
}
