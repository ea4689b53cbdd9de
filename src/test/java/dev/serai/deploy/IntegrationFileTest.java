package dev.serai.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.Invocation;
import dev.serai.resource.Json;
import dev.serai.testing.Documents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An Integration as the one place where a team edits its routes. */
class IntegrationFileTest {
    @TempDir
    Path folder;

    private String printed;
    private Path file;

    @BeforeEach
    void print() throws IOException {
        printed = TeamRoutes.integration(Files.createDirectory(folder.resolve("routes")), "no", "serai:1", "# 🙂\r\n");
        file = Files.writeString(folder.resolve("serai.yaml"), printed);
    }

    @Test
    void itHoldsTheRoutesAsWrittenAndNoNameOfAnotherInstall() {
        assertThat(printed)
                .contains(
                        "# Each team's namespace gets a quota.",
                        "uri: \"{{scheme:cluster}}:watch\"",
                        "to: {uri: \"{{scheme:kamelet}}:pods\", parameters:",
                        "content: |");
        assertThat(Documents.parse(printed))
                .allSatisfy(object -> assertThat(
                                object.get("metadata", "namespace").text().equals("no")
                                        || object.get("metadata", "name").text().startsWith("serai.no"))
                        .as(object.toString())
                        .isTrue());
    }

    @Test
    void validateRbacAndTestReadItWithItsSettings() throws IOException {
        Invocation validated = Invocation.of("routes", "validate", file);
        assertThat(validated.out().lines())
                .containsExactly("ok       " + file + " (pods.kamelet)", "ok       " + file + " (quota)");

        assertThat(Invocation.of("routes", "validate", folder).out()).contains("it is an Integration; name the file");

        List<Json> roles = Documents.parse(Invocation.of("routes", "rbac", file).out());
        assertThat(roles).hasSizeGreaterThan(4).isSubsetOf(Documents.parse(printed));

        Files.writeString(folder.resolve("quota.test.yaml"), """
                routes: serai.yaml
                manifests: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {example.com/team: shop}}}
                expect:
                  objects: {kind: ResourceQuota, metadata: {namespace: shop, name: pods}, spec: {hard: {pods: "7"}}}
                """);
        Invocation tested = Invocation.of("test", folder);
        assertThat(tested.out() + tested.err()).endsWith("1 passed, 0 failed\n");
    }

    @Test
    void aFaultIsToldByItsLineInThatFile() throws IOException {
        long line = printed.substring(0, printed.indexOf("}}:deny")).lines().count();

        Files.writeString(file, printed.replace("}}:deny", "}}:dney"));
        assertThat(Invocation.of("routes", "validate", file).out())
                .contains("error    " + file + ":" + line + ": there is no endpoint cluster:dney");

        Files.writeString(file, printed.replace("{{scheme:cluster}}:deny", "cluster:deny"));
        assertThat(Invocation.of("routes", "validate", file).out())
                .contains("warning  " + file + ":" + line + ": Camel K 2.10 refuses this scheme");
    }

    @Test
    void flowsCountTooAndASourceThatCannotBeReadIsAFault() throws IOException {
        Files.writeString(file, """
                kind: Integration
                spec:
                  sources: [{name: Mine.java, content: class Mine}]
                  flows:
                    - from:
                        uri: timer:tick
                        steps:
                          - to: direct:nowhere
                """);

        assertThat(Invocation.of("routes", "validate", file).out())
                .contains(":3: this source cannot be read", ":8: no route starts from direct:nowhere");
    }
}
