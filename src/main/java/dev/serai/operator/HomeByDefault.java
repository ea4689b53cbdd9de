package dev.serai.operator;

import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.Set;
import org.apache.camel.Endpoint;
import org.apache.camel.component.kubernetes.AbstractKubernetesEndpoint;
import org.apache.camel.component.kubernetes.KubernetesConfiguration;
import org.apache.camel.spi.InterceptSendToEndpoint;
import org.apache.camel.support.LifecycleStrategySupport;

/**
 * Gives the home cluster's client to a camel-kubernetes endpoint that names neither a client nor a server. It would
 * make one of its own, which knows nothing of {@code --kubeconfig} and drops the kubeconfig's impersonation.
 */
final class HomeByDefault extends LifecycleStrategySupport {
    private static final Set<String> NO_SERVER = Set.of("local", "client", "/");

    @Override
    public void onEndpointAdd(Endpoint endpoint) {
        Endpoint real = endpoint instanceof InterceptSendToEndpoint wrapped ? wrapped.getOriginalEndpoint() : endpoint;
        if (real instanceof AbstractKubernetesEndpoint kubernetes) {
            KubernetesConfiguration settings = kubernetes.getConfiguration();
            if (settings.getKubernetesClient() == null && NO_SERVER.contains(settings.getMasterUrl())) {
                settings.setKubernetesClient(
                        endpoint.getCamelContext().getRegistry().lookupByNameAndType("home", KubernetesClient.class));
            }
        }
    }
}
