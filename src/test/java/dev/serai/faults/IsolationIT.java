package dev.serai.faults;

import static dev.serai.faults.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One thing in trouble holds up nothing else, and health says which kind of trouble it is. */
class IsolationIT {
    private static final String LIVE = "/observe/health/live";
    private static final Predicate<String> AT_HOME = fact -> !fact.matches("(target|Constraint) .*");

    private final Rig rig = new Rig();
    private final String type = rig.site.types.get(0);

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    @Execution(CONCURRENT)
    void moreBadObjectsThanWorkersHoldUpNoGoodOne() {
        for (int i = 0; i < 10; i++) {
            rig.constraints.constraint("bad-" + i, i % 2 == 0 ? type : "Typo", "parameters: {rawJSON: '{'}");
        }
        rig.start();
        rig.awaitFailures("constraint-sync");
        rig.constraints.constraint("good", type, "");
        rig.site.shop("a").open();
        assertThat(rig.converge(fact -> !fact.contains("bad-"))).containsKey("target " + type + " good");
    }

    @Test
    @Execution(CONCURRENT)
    void aStepThatNeverEndsHoldsUpOnlyItsObjectAndFailsLiveness(@TempDir Path routes) throws IOException {
        Files.writeString(routes.resolve("slow.yaml"), """
                - route:
                    id: slow
                    from:
                      uri: cluster:watch
                      parameters: {kind: HTTPRoute.gateway.networking.k8s.io}
                      steps:
                        - filter:
                            simple: ${header.CamelClusterNamespace} == 'a'
                            steps:
                              - delay: {constant: "3600000", asyncDelayed: false}
                """);
        rig.start("--routes=" + routes, "-p", "stuck-seconds=1", "-p", "camel.main.shutdownTimeout=1");
        rig.site.shop("a").open();
        eventually()
                .untilAsserted(() -> assertThat(rig.serai().admin(LIVE))
                        .matches(answer ->
                                answer.statusCode() == 503 && answer.body().contains("a pass of slow")));
        // Camel K reads the cause from checks.
        assertThat(rig.serai().admin(LIVE).body()).satisfies(body -> {
            Json answer = JsonText.parse(body);
            assertThat(answer.get("status").text()).isEqualTo("DOWN");
            assertThat(answer.get("checks").items())
                    .containsExactly(TestCluster.yaml("{name: liveness, status: DOWN, data: {error.message: %s}}"
                            .formatted(answer.get("reason"))));
        });

        rig.site.shop("b").open();
        rig.converge();
        eventually().until(() -> !rig.serai().passes("slow").isEmpty());
        assertThat(rig.serai().passes("slow"))
                .allMatch(pass -> pass.object().namespace().equals("b"));
    }

    @ParameterizedTest(name = "silent: {0}")
    @ValueSource(booleans = {false, true})
    @Execution(CONCURRENT)
    void aUserClusterThatIsDeadFromTheStartHoldsUpOnlyConstraints(boolean silent) {
        rig.user.inject(silent ? Fault.swallow() : Fault.outage());
        rig.constraints.constraint("waiting", type, "");
        rig.start();
        rig.site.shop("a").open();
        rig.converge(AT_HOME);
        eventually().until(rig.serai()::isReady);
        assertThat(rig.serai().admin(LIVE).statusCode()).isEqualTo(200);
        assertThat(rig.admit().items()).isNotEmpty();
        assertThat(rig.site.targets("waiting")).isEmpty();

        rig.heal();
        assertThat(rig.converge()).containsKey("target " + type + " waiting");
    }

    @Test
    @Execution(CONCURRENT)
    void aSilentHomeClusterShowsInReadinessMetricsAndTheConsoleButNotInLiveness() {
        rig.witnessed();
        assertThat(gateways("serai_cache_readable")).isEqualTo(1);
        assertThat(consoleDoubtsGateways()).isFalse();

        rig.home.inject(Fault.swallow());
        eventually().until(() -> gateways("serai_cache_readable") == 0);
        double lastContact = gateways("serai_cache_last_contact_timestamp_seconds");
        eventually().until(() -> !rig.serai().isReady());
        assertThat(rig.serai().admin(LIVE).statusCode()).isEqualTo(200);
        assertThat(rig.admit().items()).isNotEmpty();
        assertThat(gateways("serai_cache_last_contact_timestamp_seconds")).isEqualTo(lastContact);
        assertThat(consoleDoubtsGateways()).isTrue();

        rig.heal();
        eventually().until(() -> rig.serai().isReady() && gateways("serai_cache_readable") == 1);
        assertThat(gateways("serai_cache_last_contact_timestamp_seconds")).isGreaterThan(lastContact);
        assertThat(consoleDoubtsGateways()).isFalse();
    }

    private boolean consoleDoubtsGateways() {
        return JsonText.parse(rig.serai().console("/api/overview").body()).get("caches").items().stream()
                .anyMatch(cache -> cache.get("scope").text().startsWith("Gateway." + Shop.GATEWAY_API));
    }

    private double gateways(String metric) {
        return rig.serai()
                .admin("/observe/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(metric + "{") && line.contains("kind=\"Gateway." + Shop.GATEWAY_API))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .findFirst()
                .orElseThrow();
    }
}
