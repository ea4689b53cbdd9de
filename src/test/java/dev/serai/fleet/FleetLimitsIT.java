package dev.serai.fleet;

import static dev.serai.fleet.TestHub.TEMPLATE;
import static dev.serai.fleet.TestHub.constraint;
import static dev.serai.fleet.TestHub.template;
import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.testing.Audit;
import dev.serai.testing.Request;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Silent members, endless conflicts, and a set that fills etcd's limit. */
class FleetLimitsIT {
    private static final String ALL = "clusterSelector: {}";
    private static final int ETCD_LIMIT = 1536 * 1024;

    private final TestHub hub = new TestHub();
    private final TestMember a = TestMember.two().get(0);

    @AfterEach
    void clear() {
        a.cluster.delete("ValidatingWebhookConfiguration", "", "");
        a.clear();
    }

    @Test
    void silentMembersDoNotWaitInLineAheadOfASoundOne() {
        try (LightFleet light = new LightFleet(a.cluster.plane().certificate(), 0)) {
            AtomicInteger open = new AtomicInteger();
            URI mute = light.mute(open);
            for (int i = 0; i < 300; i++) {
                hub.enrol("silent-" + i, a.kubeconfig(mute.resolve("/" + i), "unused"), "");
            }
            hub.enrol("sound", a.kubeconfig(), "");
            hub.set("owners", ALL, TEMPLATE, constraint("owner", "x"));
            try (RunningSerai serai = hub.serai()) {
                // If each held one of 16 places for a second, about 80 would be dialled within one time-out of 5 s.
                eventually().until(() -> open.get() > 110);
                eventually().until(() -> a.constraints().containsKey("owner"));
            }
        }
    }

    @Test
    void conflictsBackOffEvenWhileTheObjectKeepsChanging() throws IOException {
        hub.enrol("a", a.kubeconfig(), "");
        hub.set("owners", ALL, TEMPLATE);
        try (LightFleet light = new LightFleet(a.cluster.plane().certificate(), 0);
                RunningSerai serai = hub.serai()) {
            hub.awaitStatus("owners", "1/1/1 Synced");
            a.cluster.apply("""
                    {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: rival},
                     webhooks: [{name: rival.example.com, admissionReviewVersions: [v1], sideEffects: None,
                       clientConfig: {url: '%s', caBundle: %s},
                       rules: [{apiGroups: [templates.gatekeeper.sh], apiVersions: ['*'], operations: [UPDATE], resources: [constrainttemplates]}]}]}""".formatted(
                    light.address("conflict"),
                    Base64.getEncoder()
                            .encodeToString(Files.readAllBytes(a.cluster.plane().certificate()))));
            eventually()
                    .until(() -> catchThrowable(() -> a.cluster.patch("ConstraintTemplate", "", "k8sneedslabel", "{}"))
                            != null);
            Audit audit = a.cluster.audit();
            hub.set("owners", ALL, template("K8sNeedsLabel", "package changed"));
            AtomicInteger news = new AtomicInteger();
            eventually().until(() -> {
                a.cluster.patchStatus(
                        "ConstraintTemplate",
                        "",
                        "k8sneedslabel",
                        "status: {created: " + (news.incrementAndGet() % 2 == 0) + "}");
                return audit.writes().size() >= 6;
            });

            List<Request> tries = audit.writes();
            assertThat(tries).extracting(Request::code).containsOnly(409);
            assertThat(Duration.between(tries.get(4).received(), tries.get(5).received()))
                    .isGreaterThan(Duration.ofSeconds(2));
        }
    }

    @Test
    void aSetWithNoRoomForItsStatusStillGoesOutAndGetsAnEventAndMetrics() {
        hub.enrol("a", a.kubeconfig(), "");
        Json template = TestCluster.yaml(TEMPLATE);
        int padding = ETCD_LIMIT - 700;
        while (!store(template, padding)) {
            padding -= 100;
            assertThat(padding).isGreaterThan(ETCD_LIMIT - 3000);
        }
        try (RunningSerai serai = hub.serai()) {
            eventually()
                    .untilAsserted(() -> assertThat(hub.cluster.list("Event", hub.namespace))
                            .map(event -> event.get("reason").text())
                            .contains("StatusTooLarge"));
            eventually()
                    .until(() -> serai.admin("/observe/metrics")
                            .body()
                            .contains("serai_set_ready{reason=\"Synced\",set=\"full\"} 1"));
            assertThat(a.rego()).contains("package needs");
        } finally {
            hub.delete("ConstraintSet", "full");
        }
    }

    private boolean store(Json template, int padding) {
        Map<String, Object> padded = template.toMap();
        padded.put("status", Map.of("padding", "x".repeat(padding)));
        return catchThrowable(() -> hub.cluster.apply(Json.of(Map.of(
                        "apiVersion",
                        "serai.dev/v1alpha1",
                        "kind",
                        "ConstraintSet",
                        "metadata",
                        Map.of("namespace", hub.namespace, "name", "full"),
                        "spec",
                        Map.of("clusterSelector", Map.of(), "objects", List.of(padded))))))
                == null;
    }
}
