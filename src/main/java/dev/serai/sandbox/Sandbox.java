package dev.serai.sandbox;

import dev.serai.camel.Admissions;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import dev.serai.resource.UnreadableException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a running Serai finds round it in a real cluster: its webhooks registered, a gateway, and things to work on. */
public final class Sandbox {
    private static final Logger LOG = LoggerFactory.getLogger(Sandbox.class);
    private static final Kind MESH = Kind.parse("ServiceMeshControlPlane.maistra.io");

    private final ControlPlane plane;
    private final AdminClient admin;
    private final Webhooks webhooks;
    private final GatewayStandIn gateway;

    /** @param cluster the operator's view of the control plane, whose caches this shares */
    public Sandbox(
            ControlPlane plane, Cluster cluster, Admissions admissions, String operatorNamespace, int webhookPort) {
        this.plane = plane;
        this.admin = plane.admin();
        this.webhooks = new Webhooks(admin, cluster, admissions, operatorNamespace, webhookPort);
        this.gateway = new GatewayStandIn(cluster);
    }

    /** What must be there before Serai starts. */
    public static void furnish(ControlPlane plane, Collection<Json> crds, List<String> namespaces) {
        AdminClient admin = plane.admin();
        try {
            Crds.install(admin, crds);
        } catch (ClusterException e) {
            throw new CannotRunException(
                    Text.line("A CRD was refused (" + e.getMessage() + "); correct it, or leave it out of --crds."));
        }
        for (String name : namespaces) {
            admin.apply(Json.of(Map.of("apiVersion", "v1", "kind", "Namespace", "metadata", Map.of("name", name))));
        }
    }

    /** Registers the webhooks, and then loads the example through them. */
    public void openShop(String controllerName, String constraintNamespace) {
        webhooks.catchUp();
        webhooks.awaitAuthority();
        for (Json object : Shop.objects(controllerName, constraintNamespace)) {
            try {
                if (Kind.of(object).equals(MESH)) {
                    webhooks.awaitEffectOn(object);
                }
                Polling.await("the API server to trust the webhook", () -> isApplied(object));
            } catch (ClusterException e) {
                // The user's own CRDs and admission routes have a say.
                LOG.warn("The example goes without {}: {}", Ref.of(object), Text.line(String.valueOf(e.getMessage())));
            }
        }
        Polling.await("the Gateway's status", gateway::catchUp);
    }

    /** The API server takes up a webhook's CA a moment after storing it. */
    private boolean isApplied(Json object) {
        try {
            admin.apply(object);
            return true;
        } catch (ClusterException e) {
            if (String.valueOf(e.getMessage()).contains("x509")) {
                return false;
            }
            throw e;
        }
    }

    /**
     * To be called several times a second. It sends nothing unless something has changed.
     *
     * @throws CannotRunException if the control plane has died
     */
    public void catchUp() {
        plane.requireRunning();
        gateway.catchUp();
        try {
            webhooks.catchUp();
        } catch (ClusterException | UnreadableException e) {
            LOG.debug("The webhooks' registration must wait", e);
        }
    }
}
