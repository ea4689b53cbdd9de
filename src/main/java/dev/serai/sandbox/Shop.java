package dev.serai.sandbox;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.ManifestPaths;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Metadata;
import dev.serai.resource.Patch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The packed copy of {@code examples/shop}. */
final class Shop {
    private static final String FOLDER = "examples/shop";
    private static final Kind CONSTRAINT = Kind.parse("Constraint.kubermatic.k8c.io");

    private Shop() {}

    /** Namespaces first, and the rest by name. They are addressed to a Serai with these two settings. */
    static List<Json> objects(String controllerName, String constraintNamespace) {
        Map<Kind, Map<String, Object>> addressed = Map.of(
                GatewayApi.GATEWAY_CLASS,
                Map.of("spec", Map.of("controllerName", controllerName)),
                CONSTRAINT,
                Map.of("metadata", Map.of("namespace", constraintNamespace)));
        byte[] text = text().getBytes(StandardCharsets.UTF_8);
        return new ManifestPaths(List.of("-"), new ByteArrayInputStream(text), "default")
                .read().all().stream()
                        .sorted(Comparator.comparing(
                                (Manifest manifest) -> !manifest.ref().kind().equals(Kind.NAMESPACE)))
                        .map(manifest -> isVendorsClass(manifest)
                                ? manifest.json()
                                : Json.of(MergePatch.apply(
                                        manifest.json(),
                                        Json.of(addressed.getOrDefault(
                                                manifest.ref().kind(), Map.of())))))
                        .map(Shop::asKubectlLeavesIt)
                        .toList();
    }

    // Without this record, the user's first kubectl apply warns about each object.
    static Json asKubectlLeavesIt(Json object) {
        Map<String, Object> recorded = object.toMap();
        Patch.set(object, List.of("metadata", "annotations", Metadata.LAST_APPLIED), JsonText.write(object.value()))
                .applyTo(recorded);
        return Json.of(recorded);
    }

    private static String text() {
        try {
            Path classes = Path.of(Shop.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (Files.isDirectory(classes)) {
                return joined(classes.resolve(FOLDER));
            }
            try (FileSystem jar = FileSystems.newFileSystem(classes)) {
                return joined(jar.getPath(FOLDER));
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("Cannot read the packed " + FOLDER, e);
        }
    }

    private static String joined(Path folder) throws IOException {
        StringJoiner documents = new StringJoiner("\n---\n");
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".yaml")).toList()) {
                documents.add(Files.readString(file));
            }
        }
        return documents.toString();
    }

    private static boolean isVendorsClass(Manifest manifest) {
        return manifest.ref().kind().equals(GatewayApi.GATEWAY_CLASS)
                && !manifest.json().get("spec", "controllerName").text().startsWith("serai.dev/");
    }
}
