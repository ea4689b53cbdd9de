package dev.serai.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.model.Node;
import dev.serai.model.PolicyPath;
import dev.serai.policy.Rulebook;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.topology.explain.Reach;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TopologyTest {
    private static final Json TEAMS = Sketch.yaml("""
            GatewayClass c: {}
            Gateway infra/edge:
              gatewayClassName: c
              listeners: [{name: http, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]
            AuthPolicy infra/all: {targetRef: {kind: Gateway, name: edge}}
            HTTPRoute shop/cart: {parentRefs: [{namespace: infra, name: edge}], rules: [{backendRefs: [{name: s, port: 80}]}]}
            HTTPRoute shop/pay: {rules: [{backendRefs: [{name: s, port: 80}]}]}
            Service shop/s: {ports: [{name: web, port: 80}]}
            AuthPolicy shop/rule: {targetRef: {kind: HTTPRoute, name: cart, sectionName: rule-1}}
            HTTPRoute blog/posts:
              parentRefs: [{namespace: infra, name: edge}]
              rules: [{matches: [{path: {value: /posts}}], backendRefs: [{name: gone}]}]
            """);

    @Test
    void aNamespaceComesWithWhatItHangsFrom() {
        View view = Sketch.topology(TEAMS).inNamespace("blog");

        assertThat(view.graph().nodes())
                .map(Node::toString)
                .containsExactlyInAnyOrder(
                        "GatewayClass c",
                        "Gateway infra/edge",
                        "Listener infra/edge#http",
                        "AuthPolicy infra/all",
                        "HTTPRoute blog/posts",
                        "HTTPRouteRule blog/posts#rule-1");
        assertThat(view.graph().edges()).hasSize(5);
        assertThat(view.findings()).map(Finding::reason).containsExactly("BackendNotFound");
    }

    @Test
    void theSurroundingsOfARouteLeaveOutItsNeighbours() {
        View view = Sketch.topology(TEAMS).around(Sketch.ref("HTTPRoute shop/cart"));

        assertThat(view.graph().nodes())
                .map(Node::toString)
                .containsExactlyInAnyOrder(
                        "GatewayClass c",
                        "Gateway infra/edge",
                        "Listener infra/edge#http",
                        "AuthPolicy infra/all",
                        "HTTPRoute shop/cart",
                        "HTTPRouteRule shop/cart#rule-1",
                        "AuthPolicy shop/rule",
                        "Service shop/s",
                        "ServicePort shop/s#web");
        assertThat(view.findings()).isEmpty();
    }

    @Test
    void aRebuildReadsOnlyWhatChangedAndGivesWhatAFreshBuildWould() {
        List<Resource> objects = Sketch.objects(TEAMS);
        Topology before = Topology.of(Sketch.snapshot(objects), "ops", Rulebook.PACKED);
        Ref edited = Sketch.ref("HTTPRoute shop/cart");
        Ref kept = Sketch.ref("HTTPRoute blog/posts");
        objects.replaceAll(object -> object.ref().equals(edited) ? Sketch.object(edited, Json.ABSENT) : object);

        Topology after = before.next(Sketch.snapshot(objects), Rulebook.PACKED);

        assertThat(after.graph())
                .isEqualTo(Topology.of(Sketch.snapshot(objects), "ops", Rulebook.PACKED)
                        .graph())
                .isNotEqualTo(before.graph());
        assertThat(after.model().part(kept)).isSameAs(before.model().part(kept));
    }

    @Test
    void aKindBecomesAPolicyWhenItsCrdIsLabelled() {
        List<Resource> objects =
                Sketch.objects(Sketch.PLATFORM, Sketch.yaml("RetryPolicy.example.com n/p: {targetRef: {name: g}}"));
        Topology plain = Topology.of(Snapshot.of(objects, Set.of()), "ops", Rulebook.PACKED);

        assertThat(plain.graph().edges()).noneMatch(Edge::attachesPolicy);
        assertThat(plain.next(Sketch.snapshot(objects), Rulebook.PACKED).graph().edges())
                .anyMatch(Edge::attachesPolicy);
    }

    @Test
    void equalPathsShareOneResult() {
        Topology topology = Sketch.topology(
                Sketch.PLATFORM, Sketch.yaml("RateLimitPolicy n/p: {targetRef: {name: g}, limits: {a: 1}}"));

        List<PolicyPath> paths = new Reach(topology).paths(Sketch.ref("HTTPRoute n/h"));

        assertThat(paths)
                .hasSize(4)
                .allSatisfy(path -> assertThat(path.policies())
                        .isSameAs(paths.get(path.listener().equals(paths.get(0).listener()) ? 0 : 3)
                                .policies()));
    }

    @Test
    void aMalformedObjectKeepsThePathOfItsField() {
        Topology topology = Sketch.topology(Sketch.yaml("HTTPRoute n/r: {hostnames: [1]}"));

        assertThat(topology.malformed())
                .map(Finding::subject)
                .containsExactly(new FieldRef(Sketch.ref("HTTPRoute n/r"), "spec.hostnames[0]"));
    }
}
