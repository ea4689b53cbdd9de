package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.testing.RouteDir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestCommandTest {
    private static final String ROUTE = """
            - route:
                id: mine
                from:
                  uri: cluster:watch?kind=ServiceAccount&deletions=false
                  steps:
                    - filter:
                        jq: .metadata.name == "broken"
                        steps:
                          - throwException: {exceptionType: java.io.IOException, message: planted}
                    - to: cluster:event?reason=Seen&message=It is here
                    - setBody: {id: build-copy, jq: '{metadata: {name: .metadata.name}, data: {a: "1", b: "2"}}'}
                    - to: cluster:apply?kind=ConfigMap&owned=true
                    - setBody: {jq: '{copied: .metadata.name, keys: (.data | keys)}'}
                    - marshal: {json: {}}
                    - to: https://chat.example.com/hook
            - from:
                uri: cluster:admit?kind=ServiceAccount&path=/a
                steps:
                  - filter:
                      jq: .metadata.name == "root"
                      steps:
                        - to: cluster:deny?message=No root
            """;
    private static final String HEAD = """
            routes: .
            jobs: [mine, topology]
            manifests:
              - {apiVersion: v1, kind: ServiceAccount, metadata: {namespace: shop, name: a}}
            """;

    @TempDir
    Path folder;

    @Test
    void eachExampleRouteHasATestThatPasses() throws IOException {
        Invocation ran = Invocation.of("test", "examples/routes");

        assertThat(ran.status()).as(ran.out() + ran.err()).isZero();
        try (Stream<Path> files = Files.list(Path.of("examples/routes"))) {
            assertThat(files.map(Path::toString).filter(name -> name.endsWith(".camel.yaml")))
                    .isNotEmpty()
                    .allSatisfy(
                            route -> assertThat(ran.out()).contains("ok     " + route.replace(".camel.", ".test.")));
        }
    }

    @Test
    void whatHoldsPasses() throws IOException {
        Invocation ran = test("""
                expect:
                  objects: {kind: ConfigMap, metadata: {namespace: shop, name: a}, data: {a: "1", c: null}}
                  absent: [ConfigMap shop/b, Namespace nowhere]
                  events: {object: ServiceAccount shop/a, type: Normal, reason: Seen, message: is here}
                  sends: {to: chat.example.com, route: mine, body: {keys: [a, b]}}
                  findings: none
                  requests: {url: "https://shop.example.com/", outcome: no-listener}
                """);

        assertThat(ran.out() + ran.err()).endsWith("1 passed, 0 failed\n");
        assertThat(ran.status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            objects: {kind: ConfigMap, metadata: {namespace: shop, name: a}, data: {a: "2"}}  | data.a is "1", not "2"
            objects: {kind: ConfigMap, metadata: {namespace: shop, name: a}, data: {b: null}} | data.b is "2", not missing
            objects: {kind: ConfigMap, metadata: {namespace: shop, name: a}, data: {}}        | not {}
            objects: {kind: ConfigMap, metadata: {namespace: shop, name: z}}                  | no such object
            absent: ConfigMap shop/a                                                          | it exists
            events: none                                                                      | It is here
            events: [{reason: Seen}, {reason: Seen}]                                          | no other events
            findings: {reason: Conflicted}                                                    | no other findings
            denials: {object: ServiceAccount shop/a}                                          | no other denials
            sends: {body: {keys: [a]}}                                                        | chat.example.com/hook
            requests: {url: "https://shop.example.com/", protection: {authentication: off}}   | authentication is missing
            """)
    void whatDoesNotHoldFailsAtItsLine(String expectation, String got) throws IOException {
        Invocation ran = test("expect:\n  " + expectation);

        assertThat(ran.out()).as(ran.err()).contains("FAIL", "mine.test.yaml:6", "expected", got);
        assertThat(ran.status()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            expects: {findings: none}                                          | write expect
            expect: {finding: none}                                            | write findings
            expect: {}                                                         | expect is empty
            expect:                                                            | expect is empty
            expect: {findings: []}                                             | or write none
            expect: {findings: [{}]}                                           | is empty
            expect: {events: {reason: Seen, mesage: x}}                        | write message
            expect: {events: {message: ""}}                                    | message is empty
            expect: {absent: ConfigMpa shop/a}                                 | no kind ConfigMpa
            expect: {absent: ConfigMap a}                                      | NAMESPACE/NAME
            expect: {objects: {kind: ConfigMap}}                               | needs the key name
            expect: {requests: {url: "https://a.example.com/"}}                | expects nothing
            expect: {requests: {url: "https://a/", protection: {authn: on}}}   | authn is not known
            expect: {requests: {url: "https://a/", protection: {rateLimit: x}}} | must be one of
            steps: [{name: nothing}]                                           | expects nothing
            steps: [{delete: ServiceAccount shop/b, expect: {sends: none}}]    | no ServiceAccount shop/b
            """)
    void aSlipIsAnErrorAndNeverAPass(String rest, String cause) throws IOException {
        Invocation ran = test(rest);

        assertThat(ran.err()).contains("mine.test.yaml:", cause);
        assertThat(ran.status()).isEqualTo(2);
    }

    @Test
    void aDenialOrAFailedPassThatNobodyExpectedFailsWithItsTraceAlsoInJUnit() throws Exception {
        Path report = folder.resolve("report.xml");
        Invocation ran = test("""
                steps:
                  - name: "<root> & \\e"
                    apply: {apiVersion: v1, kind: ServiceAccount, metadata: {namespace: shop, name: root}}
                  - expect: {denials: none}
                  - apply: {apiVersion: v1, kind: ServiceAccount, metadata: {namespace: shop, name: broken}}
                """, "--junit", report);

        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.out())
                .contains(
                        "no denials",
                        "No root",
                        "no failed pass",
                        "mine  serviceaccount/shop/broken  failed",
                        "2 passed, 2 failed");
        org.w3c.dom.Document xml =
                DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(report.toFile());
        XPath path = XPathFactory.newDefaultInstance().newXPath();
        assertThat(path.evaluate("concat(/testsuites/@tests, ' ', //testsuite/@failures)", xml))
                .isEqualTo("4 2");
        assertThat(path.evaluate("//testcase[failure][1]/@name", xml)).isEqualTo("<root> & \\u001b");
        assertThat(path.evaluate("//testcase[4]/failure", xml)).contains("planted");
    }

    @Test
    void aFolderWithoutTestsIsAnErrorAndARouteFileMayStillBeCalledTest() throws IOException {
        assertThat(Invocation.of("test", folder).status()).isEqualTo(2);

        Files.writeString(folder.resolve("old.test.yaml"), "# A route.\n---\n" + ROUTE);
        assertThat(Invocation.of("routes", "rbac", folder).out()).contains("serviceaccounts");
    }

    private Invocation test(String rest, Object... flags) throws IOException {
        RouteDir.write(folder, "mine", ROUTE);
        Files.writeString(folder.resolve("mine.test.yaml"), HEAD + rest);
        return Invocation.of(
                Stream.concat(Stream.of("test", folder), Stream.of(flags)).toArray());
    }
}
