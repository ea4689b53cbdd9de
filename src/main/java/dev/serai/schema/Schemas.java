package dev.serai.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.serai.manifests.gitops.RepositorySettings;
import dev.serai.policy.Catalogue;
import dev.serai.resource.Json;
import dev.serai.routetest.TestShape;
import java.util.Map;
import java.util.TreeMap;

/** Every schema, by the name of its file. */
public final class Schemas {
    private Schemas() {}

    public static Map<String, String> all() {
        Map<String, String> files = new TreeMap<>();
        files.put("route.schema.json", text("A route file of Serai", RouteSchema.json()));
        files.put("serai.schema.json", text("A repository's serai.yaml", Json.of(RepositorySettings.SHAPE.schema())));
        files.put("test.schema.json", text("A test of Serai's routes", Json.of(TestShape.FILE.schema())));
        files.put(
                "catalogue.schema.json",
                text("A catalogue file of Serai", Json.of(Catalogue.shape().schema())));
        return files;
    }

    // Sorted, so that two builds give the same bytes.
    private static String text(String title, Json schema) {
        Map<String, Object> whole = schema.toMap();
        whole.put("$schema", "http://json-schema.org/draft-07/schema#");
        whole.put("title", title);
        try {
            return new ObjectMapper()
                            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                            .writerWithDefaultPrettyPrinter()
                            .writeValueAsString(whole)
                    + "\n";
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }
}
