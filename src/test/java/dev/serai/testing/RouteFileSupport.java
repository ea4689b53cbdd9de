package dev.serai.testing;

import dev.serai.camel.ClusterComponent;
import dev.serai.camel.Clusters;
import dev.serai.camel.Mode;
import dev.serai.camel.trace.Traces;
import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.manifests.ManifestPaths;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Properties;
import org.apache.camel.CamelContext;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.test.junit5.CamelTestSupport;

/** Runs one shipped route file in a plain Camel context, on manifests. The test binds the file's bean. */
public abstract class RouteFileSupport extends CamelTestSupport {
    protected final ManifestCluster cluster = new ManifestCluster("test");
    protected final ClusterComponent component =
            new ClusterComponent(new Clusters(cluster, cluster), Mode.MANIFESTS, new Traces(), this::mayWrite);

    private final String job;

    protected RouteFileSupport(String job) {
        this.job = job;
    }

    /** Asked before each write. */
    protected boolean mayWrite() {
        return true;
    }

    @Override
    protected CamelContext createCamelContext() throws Exception {
        CamelContext camel = super.createCamelContext();
        Properties settings = new Properties();
        settings.setProperty("operator-namespace", "serai-system");
        settings.setProperty("constraint-namespace", "default");
        settings.setProperty("cluster-name", "");
        camel.getPropertiesComponent().setInitialProperties(settings);
        camel.addComponent("cluster", component);
        return camel;
    }

    @Override
    protected RoutesBuilder[] createRouteBuilders() throws Exception {
        return PluginHelper.getRoutesLoader(context())
                .findRoutesBuilders(ResourceHelper.resolveResource(context(), "routes/" + job + ".camel.yaml"))
                .toArray(RoutesBuilder[]::new);
    }

    /** Makes these the manifests, as saving a file would, and runs a pass over everything. */
    protected final void run(String manifests) throws InterruptedException {
        component.lead(false);
        var text = new ByteArrayInputStream(manifests.getBytes(StandardCharsets.UTF_8));
        cluster.feed(new ManifestPaths(List.of("-"), text, "default").read(), component.admissions()::admit);
        component.lead(true);
        component.awaitRest();
    }

    /** {@link Json#ABSENT} if there is none. */
    protected final Json get(String kind, String namespace, String name) {
        return cluster.fetch(new Ref(Kind.parse(kind), namespace, name))
                .map(Resource::json)
                .orElse(Json.ABSENT);
    }
}
