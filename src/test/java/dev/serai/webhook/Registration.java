package dev.serai.webhook;

import dev.serai.resource.Json;
import dev.serai.testing.TestCluster;
import java.util.List;
import java.util.stream.Stream;

/** A mutating and a validating configuration of one name, for the ConfigMaps in the namespace of that name. */
record Registration(TestCluster cluster, String name) {
    static final String MUTATING = "MutatingWebhookConfiguration";

    private static final List<String> KINDS = List.of(MUTATING, "ValidatingWebhookConfiguration");

    void apply(String injectFrom, int port) {
        for (String kind : KINDS) {
            cluster.apply("""
                    apiVersion: admissionregistration.k8s.io/v1
                    kind: %1$s
                    metadata: {name: %2$s, labels: {serai.dev/inject-ca: %3$s}}
                    webhooks:
                      - name: configmaps.serai.dev
                        clientConfig: {url: "https://127.0.0.1:%4$d/%1$s"}
                        rules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE]}]
                        namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %2$s}}
                        admissionReviewVersions: [%5$s]
                        sideEffects: None
                    """.formatted(kind, name, injectFrom, port, kind.equals(MUTATING) ? "v1" : "v1beta1"));
        }
    }

    Stream<Json> stored() {
        return KINDS.stream().map(kind -> cluster.get(kind, "", name));
    }

    List<String> caBundles() {
        return stored().flatMap(configuration -> configuration.get("webhooks").items().stream())
                .map(webhook -> webhook.get("clientConfig", "caBundle").text())
                .toList();
    }

    void wipeBundle() {
        String patch = "[{\"op\": \"remove\", \"path\": \"/webhooks/0/clientConfig/caBundle\"}]";
        cluster.kubectl("patch", MUTATING, name, "--type=json", "-p=" + patch);
    }

    void remove() {
        KINDS.forEach(kind -> cluster.delete(kind, "", name));
    }
}
