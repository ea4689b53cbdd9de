package dev.serai.sandbox;

import dev.serai.camel.Admissions;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.webhook.CertificateKeeper;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Keeps one webhook registered for each running {@code cluster:admit} route. Serai fills in the CA, as anywhere. */
final class Webhooks {
    private static final Ref CONFIGURATION =
            new Ref(Kind.parse("MutatingWebhookConfiguration.admissionregistration.k8s.io"), "", "serai");

    private final AdminClient admin;
    private final Cluster cluster;
    private final Admissions admissions;
    private final String operatorNamespace;
    private final int port;
    private List<Object> registered = List.of();

    Webhooks(AdminClient admin, Cluster cluster, Admissions admissions, String operatorNamespace, int port) {
        this.admin = admin;
        this.cluster = cluster;
        this.admissions = admissions;
        this.operatorNamespace = operatorNamespace;
        this.port = port;
    }

    /** Sends nothing unless a route or its kind has come or gone. */
    void catchUp() {
        List<Object> webhooks = new ArrayList<>();
        for (Admissions.Hook hook : admissions.hooks()) {
            cluster.describe(hook.kind()).ifPresent(kind -> webhooks.add(webhook(hook, kind, webhooks.size() + 1)));
        }
        if (!webhooks.equals(registered)) {
            Map<String, String> labels = Map.of(CertificateKeeper.INJECT_LABEL, operatorNamespace);
            admin.apply(Json.of(Map.of(
                    "apiVersion",
                    "admissionregistration.k8s.io/v1",
                    "kind",
                    CONFIGURATION.kind().name(),
                    "metadata",
                    Map.of("name", CONFIGURATION.name(), "labels", labels),
                    "webhooks",
                    webhooks)));
            registered = webhooks;
        }
    }

    void awaitAuthority() {
        Polling.await(
                "Serai to put its CA into " + CONFIGURATION,
                () -> admin.get(CONFIGURATION).get("webhooks").items().stream()
                        .allMatch(webhook ->
                                webhook.get("clientConfig", "caBundle").exists()));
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

    private Map<String, Object> webhook(Admissions.Hook hook, KindInfo kind, int number) {
        Map<String, Object> rule = Map.of(
                "apiGroups", List.of(kind.kind().group()),
                "apiVersions", List.of("*"),
                "resources", List.of(kind.plural()),
                "operations", hook.operations());
        return Map.of(
                "name",
                kind.kind().name().toLowerCase(Locale.ROOT) + "-" + number + ".serai.dev",
                "clientConfig",
                Map.of("url", "https://127.0.0.1:" + port + hook.path()),
                "rules",
                List.of(rule),
                "admissionReviewVersions",
                List.of("v1"),
                "sideEffects",
                "None",
                "failurePolicy",
                "Fail");
    }
}
