package dev.serai.camel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.camel.trace.Traces;
import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.constraint.ConstraintSteps;
import dev.serai.fleet.FleetSteps;
import dev.serai.gatewayclass.GatewayClassSteps;
import dev.serai.mesh.MeshSteps;
import dev.serai.readers.gatewayapi.AttachmentSteps;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.tlspolicy.TlsPolicySteps;
import dev.serai.topology.TopologySteps;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;

/** What editors and the manual say of the component is what it takes. */
class ReferenceTest {
    @Test
    void camelFindsMetadataWithEveryOperationOptionAndHeader() throws Exception {
        Json metadata;
        try (DefaultCamelContext context = new DefaultCamelContext()) {
            ManifestCluster files = new ManifestCluster("none");
            context.addComponent(
                    "cluster",
                    new ClusterComponent(new Clusters(files, files), Mode.MANIFESTS, new Traces(), () -> true));
            metadata = JsonText.parse(context.getComponentParameterJsonSchema("cluster"));
        }

        assertThat(metadata.get("properties", "operation", "enum").texts()).isEqualTo(names(Operation.values()));
        assertThat(metadata.get("properties").fields().keySet().stream().skip(1))
                .containsExactlyInAnyOrderElementsOf(names(Option.values()));
        assertThat(metadata.get("headers").fields().keySet()).containsExactlyInAnyOrderElementsOf(headers());
        for (Option option : Option.values()) {
            Json fallback = metadata.get("properties", option.toString(), "defaultValue");
            assertThat(fallback.exists() ? fallback.value().toString() : "").isEqualTo(option.fallback());
        }
    }

    @Test
    void theReferencePageNamesEveryEndpointOptionHeaderAndStep() throws IOException, IllegalAccessException {
        List<String> names = new ArrayList<>(headers());
        names.addAll(names(Option.values()));
        names(Operation.values()).forEach(operation -> names.add("cluster:" + operation));
        Stream.of(
                        TopologySteps.class,
                        AttachmentSteps.class,
                        GatewayClassSteps.class,
                        TlsPolicySteps.class,
                        ConstraintSteps.class,
                        FleetSteps.class,
                        MeshSteps.class)
                .flatMap(bean -> Arrays.stream(bean.getDeclaredMethods()))
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .forEach(method -> names.add(method.getName()));

        assertThat(Files.readString(Path.of("docs/reference.md")))
                .contains(names.stream().map(name -> "`" + name + "`").toList());
    }

    private static List<String> headers() throws IllegalAccessException {
        List<String> headers = new ArrayList<>();
        for (Field field : Headers.class.getFields()) {
            headers.add((String) field.get(null));
        }
        return headers;
    }

    private static List<String> names(Object[] values) {
        return Arrays.stream(values).map(Object::toString).toList();
    }
}
