package dev.serai.cli.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.policy.Rulebook;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.testing.Documents;
import dev.serai.topology.Topology;
import dev.serai.topology.explain.Subject;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubjectTest {
    private static final Topology TOPOLOGY = Topology.of(
            Snapshot.of(
                    Documents.parse("""
                    - {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: istio}}
                    - apiVersion: gateway.networking.k8s.io/v1
                      kind: Gateway
                      metadata: {namespace: infra, name: edge}
                      spec: {listeners: [{name: http}, {name: https}]}
                    - {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {namespace: shop, name: cart}}
                    - {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {namespace: shop, name: web}}
                    - {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {namespace: blog, name: web}}
                    - {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {namespace: blog, name: api}}
                    - {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {namespace: usual, name: api}}
                    """).get(0).items().stream()
                            .map(Resource::of)
                            .toList(),
                    Set.of()),
            "ops",
            Rulebook.PACKED);

    private static Subject find(String typed, String namespace) {
        return Subject.find(
                Subject.Typed.parse(List.of(typed.split(" ")), Optional.ofNullable(namespace)),
                TOPOLOGY,
                KnownKinds.all(),
                "usual");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HTTPRoute/cart                                | shop | HTTPRoute shop/cart
            httproutes cart                               | shop | HTTPRoute shop/cart
            httproute/cart                                |      | HTTPRoute shop/cart
            httproute/api                                 |      | HTTPRoute usual/api
            httproute/blog/web                            | shop | HTTPRoute blog/web
            httproute.gateway.networking.k8s.io:shop/web  |      | HTTPRoute shop/web
            gateways.v1.gateway.networking.k8s.io/edge    |      | Gateway infra/edge
            GTW/edge#https                                |      | Gateway infra/edge
            gc/istio                                      | shop | GatewayClass istio
            """)
    void takesNamesAsKubectlDoes(String typed, String namespace, String found) {
        assertThat(find(typed, namespace).object()).hasToString(found);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cart             |      | "cart" names no object; write KIND/NAME, such as httproute/cart.
            httprute/cart    |      | The topology has no kind "httprute"; try HTTPRoute.
            httproute/crat   | shop | There is no HTTPRoute "crat" in namespace shop; try cart -n shop.
            httproute/cart   | blog | There is no HTTPRoute "cart" in namespace blog; try cart -n shop.
            httproute/ledger |      | There is no HTTPRoute "ledger"; `serai topology` shows what there is.
            gateway/edge#tcp |      | Gateway infra/edge has no listener or rule "tcp"; choose http or https.
            httproute/web    |      | That could be httproute.gateway.networking.k8s.io:blog/web or httproute.gateway.networking.k8s.io:shop/web; give one of these, or -n.
            """)
    void saysWhatIsNearWhenThereIsNoSuchThing(String typed, String namespace, String message) {
        assertThatThrownBy(() -> find(typed, namespace))
                .isInstanceOf(CannotRunException.class)
                .hasMessage(message);
    }
}
