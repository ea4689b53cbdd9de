package dev.serai.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.serai.cli.Invocation;
import dev.serai.resource.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

/** An editor accepts what Serai does, and marks the slips that Serai would refuse. */
class SchemasTest {
    private static final Map<String, JsonSchema> SCHEMAS = new HashMap<>();

    @BeforeAll
    static void write(@TempDir Path folder) throws IOException {
        for (String file :
                Invocation.of("routes", "schema", folder).out().lines().toList()) {
            SCHEMAS.put(
                    Path.of(file).getFileName().toString().replace(".schema.json", ""),
                    JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
                            .getSchema(Files.readString(Path.of(file))));
        }
    }

    @ParameterizedTest
    @CsvSource({"route, .camel.yaml", "test, .test.yaml", "catalogue, .catalogue.yaml"})
    void everyShippedFileFitsAndEveryExampleNamesItsSchema(String schema, String ending) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String folder : List.of("routes", "examples", "src/main/resources")) {
            try (Stream<Path> below = Files.walk(Path.of(folder))) {
                below.filter(file -> file.toString().endsWith(ending)).forEach(files::add);
            }
        }

        assertThat(files).isNotEmpty();
        for (Path file : files) {
            assertThat(faults(schema, Files.readString(file)))
                    .as(file.toString())
                    .isEmpty();
            if (file.startsWith("examples")) {
                assertThat(file)
                        .content()
                        .startsWith("# yaml-language-server: $schema="
                                + file.getParent().relativize(Path.of("schemas", schema + ".schema.json")));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            to: 'cluster:get?kind=Pod&name=a'                                  | true
            to: 'cluster:deny?message=this & that'                             | true
            to: 'cluster:deny?message=RAW(a&b=c)'                              | true
            to: {uri: '{{scheme:cluster}}:get', parameters: {live: '{{live}}'}} | true
            to: {uri: 'https://example.com', parameters: {anything: 1}}        | true
            to: cluster:gte                                                    | false
            to: cluster:watch                                                  | false
            to: 'cluster:get?kind=Pod&nmae=a'                                  | false
            to: {uri: cluster:gte}                                             | false
            to: {uri: cluster:get, parameters: {owned: true}}                  | false
            to: {uri: cluster:get, parameters: {live: maybe}}                  | false
            to: {uri: '{{scheme:cluster}}:get', parameters: {cluster: away}}   | false
            lgo: hello                                                         | false
            """)
    void aStepIsJudgedAsSeraiWould(String step, boolean fits) {
        assertThat(faults("route", "- from: {uri: cluster:watch, parameters: {kind: Pod}, steps: [{" + step + "}]}")
                        .isEmpty())
                .isEqualTo(fits);
    }

    @Test
    void soIsTheStartOfARoute() {
        for (String from : List.of("uri: cluster:get", "uri: cluster:admit, parameters: {workers: 2}")) {
            assertThat(faults("route", "- from: {" + from + ", steps: [log: a]}"))
                    .isNotEmpty();
            assertThat(faults("route", "- route: {from: {" + from + ", steps: [log: a]}}"))
                    .isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            serai | {exclude: [old/], variables: {a: 1}, localCharts: {a: b}, clusters: {a: b}, severity: {NotRead: off}} | true
            test  | {steps: [{user: {groups: [a]}, delete: Pod a/b, expect: {sends: none, events: {type: Warning}}}]} | true
            test  | {expect: {denial: none}}     | false
            test  | {expect: {requests: {url: a, protection: {authentication: maybe}}}} | false
            catalogue | [{group: a.example, kind: A, attach: targetRefs, protects: {authentication: {any: [jwt]}}}, {controller: a/b, is: c/d}] | true
            catalogue | [{group: a.example, kind: A, attach: [targetRefz]}] | false
            catalogue | [{group: a.example, kind: A, attach: [targetRefs], protects: {authentication: {anny: [jwt]}}}] | false
            catalogue | [{profile: mine, like: gateway-api, hosts: some}]   | false
            serai | {excludes: [old/]}           | false
            serai | {severity: {NotRead: fatal}} | false
            """)
    void soAreTheOtherFiles(String schema, String yaml, boolean fits) {
        assertThat(faults(schema, yaml).isEmpty())
                .as("%s", faults(schema, yaml))
                .isEqualTo(fits);
    }

    private static List<String> faults(String schema, String yaml) {
        return SCHEMAS.get(schema).validate(JsonText.write(new Yaml().load(yaml)), InputFormat.JSON).stream()
                .map(Object::toString)
                .toList();
    }
}
