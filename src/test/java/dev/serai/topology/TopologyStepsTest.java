package dev.serai.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Key;
import dev.serai.model.Node;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.resource.UnreadableException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What is published when kinds cannot be read. */
class TopologyStepsTest {
    private static final Kind ISSUER = Kind.parse("Issuer.cert-manager.io");
    private static final UnreadableException FORBIDDEN = new UnreadableException("forbidden", true);
    private static final UnreadableException OUTAGE = new UnreadableException("no answer", false);

    private final TopologySteps steps = new TopologySteps("ops");

    private static Snapshot without(Kind kind, UnreadableException failure) {
        List<Resource> readable = Sketch.objects(Sketch.PLATFORM);
        readable.removeIf(object -> object.ref().kind().equals(kind));
        return new Snapshot(Sketch.snapshot(readable).objects(), Map.of(kind, failure), Set.of(), Set.of(), List.of());
    }

    private static Map<String, Object> publishedWith(String sketch) {
        TopologySteps earlier = new TopologySteps("ops");
        Snapshot snapshot = Sketch.snapshot(Sketch.objects(Sketch.PLATFORM, Sketch.yaml(sketch)));
        return earlier.configMap(earlier.render(earlier.build(snapshot, null)));
    }

    @Test
    void aForbiddenKindThatWasNeverPublishedIsLeftOutAndNotCalledMissing() {
        Topology topology = steps.build(without(Kind.SERVICE, FORBIDDEN), null);

        assertThat(topology.graph().nodes())
                .map(Node::kind)
                .contains("HTTPRoute")
                .doesNotContain("Service");
        assertThat(topology.findings()).isEmpty();
    }

    @Test
    void anOutageOrAForbiddenCoreKindPublishesNothing() {
        assertThatThrownBy(() -> steps.build(without(ISSUER, OUTAGE), null)).isSameAs(OUTAGE);
        assertThatThrownBy(() -> steps.build(without(GatewayApi.GATEWAY, FORBIDDEN), null))
                .isSameAs(FORBIDDEN);
        assertThat(steps.latest()).isEmpty();
    }

    @Test
    void theLastTopologyStaysEvenIfTheConfigMapIsGone() {
        Topology whole = steps.build(Sketch.snapshot(Sketch.objects(Sketch.PLATFORM)), null);

        assertThatThrownBy(() -> steps.build(without(Kind.SERVICE, FORBIDDEN), null))
                .isSameAs(FORBIDDEN);
        assertThat(steps.latest()).containsSame(whole);
    }

    @Test
    void afterARestartTheConfigMapTellsWhatWasPublishedEvenOfKindsThatAreNotDrawn() {
        Map<String, Object> granted = publishedWith("ReferenceGrant n/g: {}");
        Map<String, Object> labelled = publishedWith("RetryPolicy.example.com n/p: {}");

        assertThatThrownBy(() -> steps.build(without(GatewayApi.REFERENCE_GRANT, FORBIDDEN), granted))
                .isSameAs(FORBIDDEN);
        assertThatThrownBy(() -> steps.build(without(Kind.CRD, FORBIDDEN), labelled))
                .isSameAs(FORBIDDEN);
        assertThat(steps.build(without(Kind.CRD, FORBIDDEN), granted).model().find(Key.ROUTES))
                .hasSize(2);
    }

    @Test
    void aGraphThatKuadrantPublishedIsNotShrunkEither() {
        Map<String, Object> kuadrants = Map.of("data", Map.of("topology", "n1[label=\"Issuer\\nn/ca\"];"));

        assertThatThrownBy(() -> steps.build(without(ISSUER, FORBIDDEN), kuadrants))
                .isSameAs(FORBIDDEN);
        assertThat(steps.build(without(Kind.parse("ClusterIssuer.cert-manager.io"), FORBIDDEN), kuadrants)
                        .model()
                        .find(Key.ROUTES))
                .hasSize(2);
    }
}
