package dev.serai.gatewayclass;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.serai.resource.Finding;
import dev.serai.resource.Finding.Severity;
import dev.serai.resource.Json;
import dev.serai.testing.RouteFileSupport;
import java.util.List;
import org.apache.camel.spi.Registry;
import org.junit.jupiter.api.Test;

class GatewayClassRouteTest extends RouteFileSupport {
    private static final String CLASS = """
            ---
            apiVersion: gateway.networking.k8s.io/v1
            kind: GatewayClass
            metadata: {name: %s}
            spec:
              controllerName: %s
              parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: infra, name: %1$s}
            """;
    private static final String PARAMETERS = """
            ---
            apiVersion: projectcontour.io/v1alpha1
            kind: ContourDeployment
            metadata: {namespace: infra, name: %s}
            spec: {envoy: {logLevel: %s}}
            """;

    GatewayClassRouteTest() {
        super("gateway-class");
    }

    @Override
    protected void bindToRegistry(Registry beans) {
        beans.bind("gatewayClass", new GatewayClassSteps("example.com/ours", List.of("v1.3"), true));
    }

    @Test
    void withoutTheCrdThereIsNoSupportedVersion() throws InterruptedException {
        run(CLASS.formatted("edge", "example.com/ours") + PARAMETERS.formatted("edge", "info"));

        assertThat(conditions("edge"))
                .extracting(each ->
                        each.get("type").text() + "=" + each.get("status").text())
                .containsExactly("Accepted=True");
    }

    @Test
    void aBadValueIsAnErrorAnAbsentObjectAWarningAndAnotherControllersClassNeither() throws InterruptedException {
        run(CLASS.formatted("bad", "example.com/ours")
                + PARAMETERS.formatted("bad", "loud")
                + CLASS.formatted("dangling", "example.com/ours")
                + CLASS.formatted("foreign", "example.com/Ours"));

        assertThat(component.findings())
                .extracting(finding -> finding.object().name(), Finding::severity)
                .containsExactly(tuple("bad", Severity.ERROR), tuple("dangling", Severity.WARNING));
        assertThat(conditions("foreign")).isEmpty();
    }

    private List<Json> conditions(String name) {
        return get("GatewayClass.gateway.networking.k8s.io", "", name)
                .get("status", "conditions")
                .items();
    }
}
