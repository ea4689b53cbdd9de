package dev.serai.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.Invocation;
import dev.serai.readers.Readers;
import dev.serai.resource.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class GuardRouteTest {
    @Test
    void theExampleTestPasses() {
        Invocation ran = Invocation.of("test", "examples/invariants/guard.test.yaml");

        assertThat(ran.status()).as(ran.out() + ran.err()).isZero();
    }

    @Test
    void theRouteHearsEachKindThatMovesOrGuardsRequests() throws IOException {
        String route = Files.readString(Path.of("routes/guard.camel.yaml"));

        assertThat(Readers.KINDS)
                .filteredOn(kind -> !route.contains(" " + kind + ",") && !route.contains(" " + kind + "\n"))
                .map(Kind::name)
                .containsExactlyInAnyOrder(
                        "Service", "Deployment", "StatefulSet", "Limitador", "Certificate", "Issuer", "ClusterIssuer");
    }
}
