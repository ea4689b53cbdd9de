package dev.serai.checks.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.ManifestPaths;
import dev.serai.policy.Catalogue;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** Holds the known keys against the vendors' own CRDs, where {@code SERAI_TEST_CRDS} names them. */
class KeysTest {
    @Test
    void noFieldOfARealCrdIsTakenForASlip() {
        String folder = System.getenv("SERAI_TEST_CRDS");
        Assumptions.assumeTrue(folder != null, "SERAI_TEST_CRDS is not set");
        List<Finding> slips = new ArrayList<>();
        List<Kind> kinds = new ArrayList<>();
        for (Manifest manifest :
                new ManifestPaths(List.of(folder), System.in, "default").read().all()) {
            Json crd = manifest.json();
            KindInfo.of(crd).ifPresent(info -> {
                kinds.add(info.kind());
                Json everything = Json.of(filled(Schema.of(crd, info.version())));
                slips.addAll(UnknownFields.in(
                        new Ref(info.kind(), "", "a"),
                        everything,
                        Json.ABSENT,
                        Keys.of(info.kind(), Catalogue.packed())));
            });
        }

        assertThat(kinds).containsAll(GatewayApi.ROUTES);
        assertThat(slips).isEmpty();
    }

    private static Object filled(Json schema) {
        if (schema.get("items").exists()) {
            return List.of(filled(schema.get("items")));
        }
        Map<String, Object> members = new TreeMap<>();
        schema.get("properties").fields().forEach((key, property) -> members.put(key, filled(property)));
        if (schema.get("additionalProperties").isObject()) {
            members.put("anything", filled(schema.get("additionalProperties")));
        }
        return members;
    }
}
