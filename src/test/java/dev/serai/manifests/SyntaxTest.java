package dev.serai.manifests;

import static dev.serai.manifests.ManifestText.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SyntaxTest {
    private static final String HEAD = "apiVersion: v1\nkind: Service\nmetadata: {name: a}\n";
    private static final String A = HEAD + "spec:\n  note: café\n  ports:\n    - port: 80\n";
    private static final String B = A.replace("name: a", "name: b");
    private static final String CLEAN = A + "---\n" + B;
    private static final String JSON_A = """
            {"apiVersion":"v1","kind":"Service","metadata":{"name":"a"},"spec":{"note":"café","ports":[{"port":80}]}}""";
    private static final String JSON_B = JSON_A.replace("\"a\"", "\"b\"");

    static Stream<Named<byte[]>> spellings() {
        return Stream.of(
                form("other order", B + "---\n" + A),
                form("helm template", "---\n# Source: a\n" + A + "---\n# Source: off\n\n---\n---\n" + B + "...\n"),
                form("a directive", "%YAML 1.1\n---\n" + CLEAN),
                form("BOM and CRLF", "\uFEFF" + CLEAN.replace("\n", "\r\n")),
                named("UTF-16, as PowerShell redirects", ("\uFEFF" + CLEAN).getBytes(UTF_16LE)),
                form("trailing blanks", CLEAN.replace("\n", " \t\n")),
                form("a tab after the colon", CLEAN.replace("port: ", "port:\t")),
                form("the same object twice", CLEAN + "---\n" + A.replace("name: a", "name: a, namespace: default")),
                form("the same key twice", CLEAN + "kind: Service\n"),
                form("JSON values as jq prints them", JSON_A + "\n" + JSON_B.replace(",", ",\n\t")),
                form("JSON with a BOM", "\uFEFF" + JSON_A + JSON_B),
                form("JSON among YAML", JSON_A + "\n---\n" + B),
                form("kind: List", "apiVersion: v1\nitems:\n- " + JSON_A + "\n- " + JSON_B + "\nkind: List\n"),
                form("an empty List", "apiVersion: v1\nitems: []\nkind: List\n---\n" + CLEAN),
                form(
                        "a typed list",
                        "{\"kind\":\"ServiceList\",\"apiVersion\":\"v1\",\"items\":["
                                + (JSON_A + "," + JSON_B).replace("\"apiVersion\":\"v1\",\"kind\":\"Service\",", "")
                                + "]}"),
                form("anchors and merge keys", """
                        kind: List
                        items:
                          - &a
                            apiVersion: v1
                            kind: &kind Service
                            metadata: {name: a}
                            spec: {note: café, ports: [{port: 80}]}
                          - <<: [*a, {spec: {}}]
                            kind: *kind
                            metadata: {name: b}
                        """));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void everySpellingReadsAsTheCleanFile(byte[] text) {
        assertThat(objects(read(text))).hasSize(2).isEqualTo(objects(read(CLEAN)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            no                   | false
            On                   | true
            y                    | true
            'yes'                | "yes"
            !!str 5              | "5"
            !!int "5"            | 5
            ~                    | null
            010                  | 8
            0o17                 | 15
            0x1F                 | 31
            08                   | 8
            1_000                | 1000
            1.0                  | 1
            1e3                  | 1000
            0.10                 | 0.1
            9007199254740993     | 9007199254740993
            12e45678             | "12e45678"
            1:30                 | "1:30"
            1.2.3                | "1.2.3"
            2026-01-31T12:00:00Z | "2026-01-31T12:00:00Z"
            {80: a, on: b}       | {"80":"a","true":"b"}
            """)
    void scalarsReadAsKubectlReadsThem(String yaml, String json) {
        assertThat(objects(read(HEAD + "value: " + yaml)).get(0).get("value")).hasToString(json);
    }

    static Stream<Arguments> faults() {
        StringBuilder laughs = new StringBuilder(HEAD + "a0: &a0 lol\n");
        for (int i = 1; i < 30; i++) {
            laughs.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(9)));
        }
        return Stream.of(
                fault("bad indentation", A + " x: 1\n", "<stdin>:8: syntax error"),
                fault("a tab that indents", HEAD + "spec:\n\ta: 1\n", "<stdin>:5: syntax error"),
                fault("an open quote", HEAD + "a: \"b\nc: d\n", "that starts on line 4"),
                fault("cut JSON", JSON_A.substring(0, 50), "<stdin>:1: syntax error"),
                fault("a forgotten ---", A + B, "<stdin>:10: \"metadata\" was given another value on line 3"),
                fault("a stray ---", HEAD + "---\nspec: {}\n", "<stdin>:5: this is not a Kubernetes object"),
                fault("a template", HEAD + "spec: {{ .Values.spec }}\n", "<stdin>:4: a key must be text"),
                fault("a bare wildcard", HEAD + "host: *.example.com\n", "<stdin>:4: "),
                fault("a late merge", HEAD + "a: 1\n<<: {a: 2}\n", "<stdin>:5: kubectl lets this << replace \"a\""),
                fault("no apiVersion", "\nkind: Service\nmetadata: {name: a}", "<stdin>:2: apiVersion is missing"),
                fault("no name", HEAD.replace("name", "nam"), "<stdin>:3: metadata.name is missing"),
                fault(
                        "an unquoted label",
                        HEAD.replace(" {name: a}", "\n  name: a\n  labels:\n    a.b/c: yes"),
                        "<stdin>:6: metadata.labels.a.b/c must be a string, but is a boolean; quote it."),
                fault(
                        "two definitions",
                        A + "---\n" + A.replace("80", "81"),
                        "<stdin>:9: Service default/a is also defined at <stdin>:1, with another spec.ports[0].port"),
                fault("deep YAML", HEAD + "a: " + "[".repeat(100_000), "nested more than 200 deep"),
                fault("deep JSON", "[".repeat(100_000), "nested more than 200 deep"),
                fault("an alias of itself", HEAD + "a: &a [*a]", "<stdin>:4: no anchor &a"),
                fault("a billion laughs", laughs.toString(), "aliases make this file"),
                fault("an endless scalar", HEAD + "a: " + "x".repeat(9 << 20), "larger than 8 MiB"),
                arguments(named("Latin-1", A.getBytes(ISO_8859_1)), "not UTF-8"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultIsNamedByFileAndLine(byte[] text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aFieldIsFoundByItsPathOrByTheNearestOneAbove() {
        Manifest second = List.copyOf(read(CLEAN).all()).get(1);

        assertThat(second.source()).hasToString("<stdin>:9");
        assertThat(second.source("spec.ports[0].port must be a string").line()).isEqualTo(15);
        assertThat(second.source("spec.ports[3].name").line()).isEqualTo(14);
        assertThat(second.source("spec.notes").line()).isEqualTo(12);
    }

    @Test
    void twoReadingsShareTheObjectOfAnEqualTextAndKeepTheirOwnLines() {
        List<Manifest> base = List.copyOf(read(CLEAN).all());
        System.gc();
        List<Manifest> change = List.copyOf(
                read("# more\r\n" + A.replace("80", "81") + "---\n" + B).all());

        assertThat(change.get(0).json()).isNotEqualTo(base.get(0).json());
        assertThat(change.get(1).json()).isSameAs(base.get(1).json());
        assertThat(base.get(1).source("spec.note").line()).isEqualTo(13);
        assertThat(change.get(1).source("spec.note").line()).isEqualTo(14);
    }

    @Test
    void numbersEqualThoseOfParsedJson() {
        Json object = objects(read(HEAD + "values: [0, -1, 80, 0x1F, 1e3, 0.5, 4294967296, 1e20]"))
                .get(0);

        assertThat(object).isEqualTo(JsonText.reparsed(object.value()));
    }

    @Test
    void aListMayBeLargerThanAnyObject() {
        String note = "\uD83D\uDE00".repeat(50_000) + " x".repeat(200_000);
        StringBuilder dump = new StringBuilder("items:\n");
        for (int i = 0; i < 20; i++) {
            dump.append("- {apiVersion: v1, kind: Pod, metadata: {name: p%d}, note: %s}\n".formatted(i, note));
        }

        assertThat(read(dump + "kind: List\n").all())
                .hasSize(20)
                .allMatch(pod -> pod.json().get("note").text().equals(note));
    }

    private static List<Json> objects(Manifests manifests) {
        return manifests.all().stream().map(Manifest::json).toList();
    }

    private static Named<byte[]> form(String name, String text) {
        return named(name, text.getBytes(UTF_8));
    }

    private static Arguments fault(String name, String text, String message) {
        return arguments(form(name, text), message);
    }
}
