package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoutesCommandTest {
    private static final String WATCH = """
            - route:
                from:
                  uri: cluster:watch
                  parameters: {kind: %s}
                  steps:
                    - %s
            """;

    @TempDir
    Path folder;

    @Test
    void exportedRoutesAreTheShippedOnesAndValid() {
        Path routes = folder.resolve("new/routes");

        assertThat(Invocation.of("routes", "export", routes).out().lines()).hasSize(7);
        assertThat(routes.resolve("tls-policy.camel.yaml"))
                .hasSameBinaryContentAs(Path.of("routes/tls-policy.camel.yaml"));
        assertThat(Invocation.of("routes", "export", routes).status()).isZero();
        Invocation validated = Invocation.of("routes", "validate", routes);
        assertThat(validated.status()).isZero();
        assertThat(validated.out().lines()).hasSize(6).allMatch(line -> line.startsWith("ok"));
    }

    @Test
    void anEditedFileIsOverwrittenOnlyByForce() throws IOException {
        Path edited = Files.writeString(folder.resolve("mesh-webhook.yaml"), "[]");

        Invocation refused = Invocation.of("routes", "export", folder);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(edited.toString(), "--force");
        assertThat(folder.toFile().list()).containsExactly("mesh-webhook.yaml");
        assertThat(edited).hasContent("[]");

        assertThat(Invocation.of("routes", "export", folder, "--force").status())
                .isZero();
        assertThat(edited).hasSameBinaryContentAs(Path.of("routes/mesh-webhook.camel.yaml"));
        assertThat(folder.toFile().list()).hasSize(7);
    }

    @Test
    void exportingOntoAFileIsRefused() throws IOException {
        Invocation refused = Invocation.of("routes", "export", Files.createFile(folder.resolve("file")));

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).startsWith("serai: Cannot export to").hasLineCount(1);
    }

    @Test
    void everyBadFileIsNamedWithItsLineAndCause() throws IOException {
        Files.writeString(folder.resolve("good.yaml"), WATCH.formatted("Pod", "log: hello"));
        Files.writeString(folder.resolve("step.yaml"), WATCH.formatted("Pod", "lgo: hello"));
        Files.writeString(folder.resolve("uri.yaml"), WATCH.formatted("Pod", "to: cluster:staus"));

        Invocation validated = Invocation.of("routes", "validate", folder);

        assertThat(validated.status()).isEqualTo(1);
        assertThat(validated.out())
                .containsPattern("ok .*good.yaml")
                .containsPattern("error .*step.yaml:6: .*lgo")
                .containsPattern("error .*uri.yaml:6: .*cluster:staus");
    }

    @Test
    void anUnknownKindIsOnlyAWarningAndSettingsCanBeGiven() throws IOException {
        Files.writeString(folder.resolve("mine.yaml"), WATCH.formatted("Widget.example.com", "to: log:{{channel}}"));

        assertThat(Invocation.of("routes", "validate", folder).out()).containsPattern("error .*channel");
        Invocation validated = Invocation.of("routes", "validate", folder, "-p", "channel=widgets");
        assertThat(validated.status()).isZero();
        assertThat(validated.out()).containsPattern("warning .*mine.yaml:4: the kind Widget.example.com");
    }

    @Test
    void aFolderWithoutRoutesDoesNotPass() {
        assertThat(Invocation.of("routes", "validate", folder).status()).isEqualTo(2);
        assertThat(Invocation.of("routes", "validate", folder.resolve("typo")).status())
                .isEqualTo(2);
    }
}
