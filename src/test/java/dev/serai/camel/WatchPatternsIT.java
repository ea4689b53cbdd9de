package dev.serai.camel;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.Metadata;
import dev.serai.testing.TestCluster;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each pattern round each step that a watch route can stage or write with. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WatchPatternsIT {
    private static final String KIND = "GatewayTLSPolicy.gateway.flomesh.io";
    private static final String BEFORE =
            "{setVariable: {name: round, simple: '${body[metadata][annotations][round]}'}}";
    private static final String INSIDE = """
            {to: 'cluster:finalizer?add=example.com/held'},
            {to: 'cluster:condition?type=Inner&status=True&reason=Staged&message=m'},
            {to: 'cluster:status'},
            {to: 'cluster:condition?type=Outer&status=True&reason=Staged&message=m'},
            {to: 'cluster:event?reason=Seen&message=m'},
            %s, {to: 'cluster:apply?kind=ConfigMap&namespace={{operator-namespace}}'},
            %s, {to: 'cluster:apply?kind=ConfigMap&namespace={{operator-namespace}}&owned=true'},
            %s, {to: 'cluster:delete?kind=ConfigMap&namespace={{operator-namespace}}'}""".formatted(
                    named("plain"), named("owned-${variable.round}"), named("doomed"))
            .replace('\n', ' ');

    private TestCluster cluster;
    private String namespace;
    private RunningSerai serai;

    @BeforeAll
    void start(@TempDir Path routes) {
        cluster = TestCluster.shared();
        namespace = cluster.newNamespace();
        List<String> jobs = new ArrayList<>();
        for (RoutePattern pattern : RoutePattern.values()) {
            String from = "cluster:watch?deletions=false&kind=" + KIND + "&namespace=" + namespace + "&name="
                    + pattern.slug();
            jobs.addAll(pattern.write(routes, from, BEFORE, INSIDE, "{to: 'cluster:status'}"));
            cluster.apply("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: %s-doomed}}"
                    .formatted(namespace, pattern.slug()));
            cluster.apply("""
                    {apiVersion: gateway.flomesh.io/v1alpha1, kind: GatewayTLSPolicy,
                     metadata: {namespace: %s, name: %s, annotations: {round: one}},
                     spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: any}, ports: [{port: 443}]}}""".formatted(namespace, pattern.slug()));
        }
        serai = RunningSerai.start(
                cluster, "--routes=" + routes, "--jobs=" + String.join(",", jobs), "--operator-namespace=" + namespace);
    }

    @AfterAll
    void stop() {
        if (serai != null) {
            serai.close();
        }
        for (RoutePattern pattern : RoutePattern.values()) {
            cluster.patch(KIND, namespace, pattern.slug(), "metadata: {finalizers: null}");
        }
        cluster.delete(KIND, namespace, "");
    }

    @ParameterizedTest
    @EnumSource
    void everyStepTakesEffectAndOnlyAWholePassPrunes(RoutePattern pattern) {
        String name = pattern.slug();
        boolean reachesTheEnd = !pattern.isAmong(RoutePattern.STOP, RoutePattern.ON_EXCEPTION);
        eventually().untilAsserted(() -> {
            assertThat(Metadata.of(cluster.get(KIND, namespace, name)).finalizers())
                    .containsExactly("example.com/held");
            assertThat(cluster.condition(KIND, namespace, name, "Inner").exists())
                    .isTrue();
            assertThat(cluster.condition(KIND, namespace, name, "Outer").exists())
                    .isEqualTo(reachesTheEnd);
            assertThat(cluster.list("Event.events.k8s.io", namespace))
                    .anyMatch(event -> event.get("regarding", "name").text().equals(name)
                            && event.get("reason").text().equals("Seen"));
            assertThat(configMapsOf(name)).containsExactlyInAnyOrder("plain", "owned-one");
        });

        cluster.patch(KIND, namespace, name, "metadata: {annotations: {round: two}}");

        if (pattern.isAmong(RoutePattern.DO_CATCH, RoutePattern.ON_EXCEPTION)) {
            eventually().until(() -> serai.passes(name).stream().anyMatch(pass -> pass.retry() > 0));
            assertThat(configMapsOf(name)).containsExactlyInAnyOrder("plain", "owned-one", "owned-two");
        } else {
            eventually()
                    .untilAsserted(
                            () -> assertThat(configMapsOf(name)).containsExactlyInAnyOrder("plain", "owned-two"));
        }
    }

    private List<String> configMapsOf(String owner) {
        return Stream.of("plain", "owned-one", "owned-two", "doomed")
                .filter(role ->
                        cluster.get("ConfigMap", namespace, owner + "-" + role).exists())
                .toList();
    }

    private static String named(String role) {
        return "{setBody: {language: {language: manifest, expression: 'metadata: {name: \"${header.CamelClusterName}-%s\"}'}}}"
                .formatted(role);
    }
}
