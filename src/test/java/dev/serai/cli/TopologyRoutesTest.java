package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.testing.RouteDir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The topology's beans, as a user's edit or a second route calls them. */
class TopologyRoutesTest {
    @TempDir
    Path routes;

    @Test
    void anotherRouteThatBuildsAGraphTakesNothingFromExplain() {
        RouteDir.write(routes, "zebra", """
                - from:
                    uri: cluster:watch
                    parameters: {batch: true, kinds: "ConfigMap, GatewayClass.gateway.networking.k8s.io"}
                    steps:
                      - delay: {constant: 300, asyncDelayed: false}
                      - bean: {ref: topology, method: build}
                """);
        Json alone = Invocation.of("explain", "httproute/checkout", "-f", "examples/shop", "-o", "json")
                .json();

        assertThat(alone.get("paths").items()).isNotEmpty();
        assertThat(Invocation.of(
                                "explain",
                                "httproute/checkout",
                                "-f",
                                "examples/shop",
                                "-o",
                                "json",
                                "--routes",
                                routes)
                        .json())
                .isEqualTo(alone);
    }

    @Test
    void theConfigMapHasTheNameThatTheRouteFileGivesIt() throws IOException {
        String shipped = Files.readString(Path.of("routes/topology.camel.yaml"));
        RouteDir.write(routes, "topology", shipped.replace(" name: topology\n", " name: atlas\n"));

        Checked checked = Checked.run("-f", "examples/shop", "--routes", routes, "-o", "json");

        assertThat(checked.object("ConfigMap serai-system/atlas")
                        .get("data", "topology")
                        .text())
                .contains("shop/checkout");
        assertThat(checked.findings())
                .isEqualTo(Checked.run("-f", "examples/shop", "-o", "json").findings());
    }
}
