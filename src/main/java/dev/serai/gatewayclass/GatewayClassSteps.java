package dev.serai.gatewayclass;

import dev.serai.camel.Staged;
import dev.serai.resource.Json;
import java.util.List;
import java.util.Map;
import org.apache.camel.Body;
import org.apache.camel.Exchange;

/** The steps of {@code gateway-class.camel.yaml}. The body is the GatewayClass throughout. */
public final class GatewayClassSteps {
    private final String controllerName;
    private final SupportedVersions versions;
    private final boolean fromManifests;

    /** @param minors the supported releases of Gateway API, such as {@code v1.3} */
    public GatewayClassSteps(String controllerName, List<String> minors, boolean fromManifests) {
        this.controllerName = controllerName;
        this.versions = new SupportedVersions(minors);
        this.fromManifests = fromManifests;
    }

    public boolean namesOurController(@Body Map<String, Object> gatewayClass) {
        return Json.of(gatewayClass).get("spec", "controllerName").text().equals(controllerName);
    }

    /** Stages {@code Accepted}, given the ContourDeployment in variable {@code parameters}. */
    public void checkParameters(Exchange exchange) {
        Staged.condition(
                exchange,
                AcceptedCondition.of(body(exchange), Json.of(exchange.getVariable("parameters")), fromManifests));
    }

    /** Stages {@code SupportedVersion}, given the CRD in variable {@code crd}. Manifests need not hold the CRD. */
    public void checkVersion(Exchange exchange) {
        Json crd = Json.of(exchange.getVariable("crd"));
        if (crd.exists() || !fromManifests) {
            Staged.condition(exchange, versions.judge(crd));
        }
    }

    private static Json body(Exchange exchange) {
        return Json.of(exchange.getMessage().getBody());
    }
}
