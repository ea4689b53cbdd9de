package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.testing.RouteDir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibsTest {
    @TempDir
    Path routes;

    @TempDir
    Path libs;

    @TempDir
    Path build;

    @Test
    void aComponentLoadsFromAFolderOfJars() throws IOException {
        Path source = Files.writeString(
                build.resolve("Pager.java"),
                "public class Pager extends org.apache.camel.component.log.LogComponent {}");
        Path services = Files.createDirectories(build.resolve("META-INF/services/org/apache/camel/component"));
        Files.writeString(services.resolve("pager"), "class=Pager");
        tool("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString());
        tool("jar", "cf", libs.resolve("pager.jar").toString(), "-C", build.toString(), ".");
        RouteDir.write(routes, "page", """
                - from:
                    uri: cluster:watch?kind=Gateway.gateway.networking.k8s.io
                    steps:
                      - to: pager:on-call
                """);

        assertThat(Invocation.of("routes", "validate", routes).out()).containsPattern("error .*:4: .*pager");
        assertThat(Checked.run("-f", "examples/shop", "--routes", routes, "--libs", libs, "--jobs", "page")
                        .out())
                .containsPattern("pager:(//)?on-call");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
