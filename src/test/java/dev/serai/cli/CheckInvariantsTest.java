package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckInvariantsTest {
    private static final Path EXAMPLE = Path.of("examples/envoy-gateway");
    private static final String LOGIN = "{require: {protections: [authentication]}}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {require: {protections: [authentication]}}                                  | error InvariantBroken app/admin
            {require: {protections: [rateLimit]}}                                       |
            {require: {protections: [backendTLS]}}                                      | error InvariantBroken app/web
            {requests: {backends: [app/admin]}, require: {protections: [backendTLS]}}   |
            {except: [{paths: [/admin/]}], require: {protections: [authentication]}}    |
            {except: [{paths: [/admin], methods: [GET]}], require: {protections: [authentication]}} | error InvariantBroken app/admin
            {requests: {paths: [/administer]}, require: {protections: [authentication]}} |
            {requests: {hosts: [App.example.com], paths: [/cart]}, require: {namespaces: [shop]}} | error InvariantBroken app/web
            {require: {namespaces: [shop, app]}}                                        |
            {requests: {paths: [/admin/debug]}, require: {unserved: true}}              | error InvariantBroken app/admin
            {requests: {hosts: [db.example.com]}, require: {unserved: true}}            |
            {requests: {hosts: [db.exmple.com]}, require: {unserved: true}}             | warning SelectsNothing rule
            {requests: {gateways: [edge/pubic]}, require: {protections: [rateLimit]}}   | warning SelectsNothing rule
            {requests: {backends: [app/admn]}, require: {unserved: true}}               | warning SelectsNothing rule
            """)
    void withoutABaseAnyBreachIsAnError(String spec, String expected) throws IOException {
        Checked checked = Checked.run("-f", EXAMPLE, "-f", invariant("new", spec), "-ojson");

        assertThat(checked.findings())
                .containsExactlyElementsOf(Stream.ofNullable(expected).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {except: [{path: [/healthz]}], require: {unserved: true}}  | spec.except[0].path is not a field here
            {except: [{}], require: {unserved: true}}                  | spec.except[0] would except every request
            {requests: {hosts: []}, require: {unserved: true}}         | spec.requests.hosts is empty
            {requests: {paths: [/admin/*]}, require: {unserved: true}} | must be a plain prefix
            {require: {protections: [login]}}                          | must be one of authentication
            {require: {unserved: false}}                               | spec.require must have
            """)
    void oneThatCouldBeMisreadIsRefused(String spec, String complaint) throws IOException {
        Checked checked = Checked.run("-f", EXAMPLE, "-f", invariant("new", spec));

        assertThat(checked.status()).isEqualTo(2);
        assertThat(checked.err()).contains(complaint);
    }

    @Test
    void aChangeFailsWithAWitnessAndNoAnnotationAcceptsThat() throws IOException {
        Path rule = invariant("rule", LOGIN);
        String platform = Files.readString(EXAMPLE.resolve("platform.yaml"));
        Path accepting = Files.writeString(
                folder.resolve("platform.yaml"),
                platform.replaceFirst(
                        "\\{name: admin, namespace: app",
                        "$0, annotations: {serai.dev/accept: 'AuthPolicyLost=x,InvariantBroken=x'}"));

        Checked checked = Checked.run(
                "--base",
                EXAMPLE.resolve("platform.yaml"),
                "--base",
                rule,
                "-f",
                accepting,
                "-f",
                EXAMPLE.resolve("cors.yaml"),
                "-f",
                rule,
                "-ojson");

        assertThat(checked.status()).isEqualTo(1);
        assertThat(checked.json().get("findings").toString())
                .contains(
                        "GET https://app.example.com/admin breaks Invariant rule",
                        "have SecurityPolicy app/cors merge");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {require: {protections: [authentication]}}                               |
            {require: {protections: [authentication, rateLimit]}}                    |
            {require: {protections: [authentication, backendTLS]}}                   | error InvariantBroken app/web
            {require: {protections: [rateLimit]}}                                    | warning InvariantLoosened rule
            {require: {protections: [authentication]}, action: warn}                 | warning InvariantLoosened rule
            {require: {protections: [authentication]}, except: [{paths: [/admin]}]}  | warning InvariantLoosened rule
            {require: {protections: [authentication]}, requests: {methods: [POST]}}  | warning InvariantLoosened rule
                                                                                     | warning InvariantLoosened rule
            """)
    void anOldBreachFailsNoChangeAndALooserInvariantIsCalledOut(String spec, String expected) throws IOException {
        Checked checked = Checked.run(
                "--base",
                EXAMPLE,
                "--base",
                invariant("old", LOGIN),
                "-f",
                EXAMPLE,
                "-f",
                spec == null ? EXAMPLE : invariant("new", spec),
                "-ojson");

        assertThat(checked.findings())
                .containsExactlyElementsOf(Stream.ofNullable(expected).toList());
    }

    private Path invariant(String file, String spec) throws IOException {
        return Files.writeString(
                folder.resolve(file + ".yaml"),
                "apiVersion: serai.dev/v1alpha1\nkind: Invariant\nmetadata: {name: rule}\nspec: " + spec + "\n");
    }
}
