package dev.serai.gatewayclass;

import dev.serai.camel.Staged;
import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Readings;
import java.util.List;
import java.util.Map;
import org.apache.camel.Body;
import org.apache.camel.Exchange;

/** The steps of {@code gateway-class.camel.yaml}. The body is the GatewayClass throughout. */
public final class GatewayClassSteps {
    private final String controllerName;
    private final Readings<Condition> versions;
    private final boolean fromManifests;

    /** @param minors the supported releases of Gateway API, such as {@code v1.3} */
    public GatewayClassSteps(String controllerName, List<String> minors, boolean fromManifests) {
        this.controllerName = controllerName;
        this.versions = new Readings<>(new SupportedVersions(minors)::judge);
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
        Object crd = exchange.getVariable("crd");
        if (crd != null || !fromManifests) {
            Staged.condition(exchange, versions.of(crd));
        }
    }

    private static Json body(Exchange exchange) {
        return Json.of(exchange.getMessage().getBody());
    }
}
