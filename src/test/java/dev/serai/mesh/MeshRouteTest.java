package dev.serai.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Patch;
import dev.serai.resource.Ref;
import dev.serai.testing.CaseFiles;
import dev.serai.testing.RouteFileSupport;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.camel.spi.Registry;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A case is a request in API v2 and the watched namespace, unless it says otherwise. An update has an old object. */
class MeshRouteTest extends RouteFileSupport {
    private static final Kind MESH = Kind.parse("ServiceMeshControlPlane.maistra.io");

    MeshRouteTest() {
        super("mesh-webhook");
    }

    @Override
    protected void bindToRegistry(Registry beans) {
        beans.bind("mesh", new MeshSteps("istio-system", "v1.1", "v2.5", "default"));
    }

    @TestFactory
    Stream<DynamicTest> answers() throws IOException {
        return DynamicTest.stream(CaseFiles.in("mesh-webhook").stream(), this::assertAnswer);
    }

    private void assertAnswer(Json given) {
        AdmissionRequest request = new AdmissionRequest(
                new Ref(MESH, given.get("namespace").text("istio-system"), "basic"),
                given.get("api").text("v2"),
                given.get("oldObject").exists() ? "UPDATE" : "CREATE",
                given.get("object"),
                given.get("oldObject"));

        AdmissionAnswer answer =
                component.admissions().admit("/mutate-smcp", request).orElseThrow();

        if (given.get("refusal").exists()) {
            assertThat(answer).isInstanceOfSatisfying(AdmissionAnswer.Denied.class, denied -> {
                assertThat(denied.code()).isEqualTo(400);
                assertThat(denied.message()).startsWith(given.get("refusal").text());
            });
        } else {
            assertThat(answer)
                    .isInstanceOfSatisfying(
                            AdmissionAnswer.Allowed.class,
                            allowed -> assertThat(allowed.patches())
                                    .map(Patch::toString)
                                    .isEqualTo(given.get("patches").texts()));
        }
    }
}
