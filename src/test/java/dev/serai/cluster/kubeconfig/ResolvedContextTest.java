package dev.serai.cluster.kubeconfig;

import static dev.serai.cluster.kubeconfig.SideBySide.kubeconfig;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.resource.CannotRunException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here connects: resolving only decides. */
class ResolvedContextTest {
    private static final String SERVER = "server: 'https://api.corp.test'";
    private static final String PLUGIN = "apiVersion: client.authentication.k8s.io/v1beta1";
    private static final Permissions ALL = Permissions.all(Map.of());

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            server: 'https://a.test', certificate-authority: ca  | token: t                          | certificate-authority names a file
            server: 'https://a.test', insecure-skip-tls-verify: true | token: t                      | insecure-skip-tls-verify is
            server: 'http://127.0.0.1'                           | token: t                          | server is plain HTTP
            server: 'https://a.test'                             | tokenFile: token                  | tokenFile names a file
            server: 'https://a.test'                             | tokenFile: token, token: t        | tokenFile names a file
            server: 'https://a.test'                             | client-certificate: c             | client-certificate names a file
            server: 'https://a.test'                             | client-key: k                     | client-key names a file
            server: 'https://a.test'                             | exec: {command: plugin}           | exec runs
            server: 'https://a.test'                             | exec: {command: plugin}, token: t | exec runs
            server: 'https://a.test'                             | auth-provider: {name: oidc}       | auth-provider is
            """)
    void someoneElsesKubeconfigUsesNothingButItsOwnText(String cluster, String user, String refusal) {
        assertThatThrownBy(() -> resolve(kubeconfig(cluster, user), Permissions.NONE))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContainingAll("kubeconfig config", refusal, "not allowed here");
    }

    @Test
    void inlineFieldsNeedNoAllowance() {
        TestAuthority authority = new TestAuthority("clients");
        TestAuthority.Client client = authority.issue("erin", "EC");

        ResolvedContext resolved = resolve(
                kubeconfig(
                        "server: 'HTTPS://my_api.test.:8443/k8s/c-1/?x', proxy-url: 'socks5://proxy.test', "
                                + "certificate-authority-data: " + TestAuthority.base64(authority.certificate()),
                        client.inline() + ", token: s3cret"),
                Permissions.NONE);

        assertThat(resolved.destination().server()).hasToString("https://my_api.test.:8443/k8s/c-1");
        assertThat(resolved.destination().authorities().named()).hasSize(1);
        assertThat(resolved.destination().proxy().orElseThrow().options().getPort())
                .isEqualTo(1080);
        assertThat(resolved.login().obtain().authorization()).isEqualTo("Bearer s3cret");
        assertThat(resolved.login().toString()).doesNotContain("s3cret");
    }

    @Test
    void anAllowedPluginIsNotRunByResolving(@TempDir Path folder) {
        Path trace = folder.resolve("ran");
        String text = kubeconfig(SERVER, "exec: {command: touch, args: ['%s'], %s}".formatted(trace, PLUGIN));

        ResolvedContext resolved = resolve(text, new Permissions(false, "touch"::equals, false, Map.of()));
        new Session(resolved);

        assertThat(trace).doesNotExist();
        assertThatThrownBy(resolved.login()::obtain).hasMessageContaining("output is empty");
        assertThat(trace).exists();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            server: 'https://a.test'                         | token: s3cret, as-group: [a]       | as-group is not a field
            server: 'https://a.test', tls-name: a            | token: s3cret                      | tls-name is not a field
            server: 'https://a.test'                         | token: s3cret, as: ' '             | as is blank
            server: 'https://a.test'                         | token: s3cret, as: a, as-groups: b | as-groups must be a list
            server: 'https://a.test'                         | token: s3creté                     | token must hold one line
            server: 'https://a.test'                         | exec: {command: a}                 | exec.apiVersion is missing
            server: 'https://a.test'                         | exec: {command: a, cwd: b}         | exec.cwd is not a field
            server: 'https://a.test'                         | client-key-data: s3cret!           | client-key-data is not base64
            server: 'https://a.test', tls-server-name: 'a b' | token: s3cret                      | tls-server-name is not a host
            server: 'https://a.test', proxy-url: 'https://me:s3cret@p.test' | token: t            | proxy-url asks for TLS
            server: 'https://a.test', certificate-authority-data: YQ== | token: s3cret            | holds no PEM certificate
            server: 'https://me:s3cret@a.test'               | token: t                           | server holds a user name
            server: 'a.test:6443'                            | token: s3cret                      | server is not a URL
            server: 'https://a.test:99999'                   | token: s3cret                      | server is not a URL
            server: ''                                       | token: s3cret                      | server is missing
            server: 'http://a.test'                          | token: s3cret                      | in the clear
            server: 'http://localhost', proxy-url: 'http://p.test' | token: s3cret                | in the clear
            """)
    void whatCannotBeHonouredIsRefusedByName(String cluster, String user, String refusal) {
        assertThatThrownBy(() -> resolve(kubeconfig(cluster, user), ALL))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContainingAll("\"main\" of the kubeconfig config", refusal)
                .hasMessageNotContaining("s3cret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            user: main}}          | user: mian}}               | user "mian" is not among the users
            cluster: main,        | cluster: mian,             | cluster "mian" is not among the clusters
            cluster: main,        | namespace: a,              | names no server
            current-context: main | current-context: ''        | has no current context; choose one of [main]
            users: [              | users: [{name: main},      | users has two entries named "main"
            kind: Config          | kind: Secret               | kind must be Config
            token: s3cret         | token: s3cret, token: b    | (line 6: "token" was given another value
            token: s3cret         | token: 's3cret             | is not a valid kubeconfig (line
            """)
    void nothingFallsBackToAnotherServerOrUser(String part, String edit, String refusal) {
        assertThatThrownBy(() -> resolve(kubeconfig(SERVER, "token: s3cret").replace(part, edit), ALL))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining(refusal)
                .hasMessageNotContaining("s3cret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            api.corp.test      | *                            | true
            api.corp.test      | a_b, *.corp.test, 127.0.0.1  | true
            api.corp.test      | .corp.test                   | true
            api.corp.test      | CORP.test                    | true
            api.corp.test      | api.corp.test:443            | true
            api.corp.test      | api.corp.test:6443           | false
            api.corp.test      | .api.corp.test               | false
            api.corp.test      | *.api.corp.test              | false
            api.corp.test      | orp.test,,                   | false
            api.corp.test      | api.*                        | false
            api.corp.test      | a.test api.corp.test         | false
            api.corp.test      | https://api.corp.test        | false
            10.96.0.1          | 10.96.0.0/12                 | true
            10.112.0.1         | 10.96.0.0/12                 | false
            10.96.0.1:6443     | 10.96.0.1:6443               | true
            10.96.0.1          | 10.96.0.11, 10.96.0.0/99     | false
            [fd00::1]          | fd00::/8                     | true
            [fd00::1]          | [fd00:0::1]:443              | true
            [fd00::1]          | fd00::1                      | true
            [fd00::1]          | 0.0.0.0/0                    | false
            localhost          | other.test                   | true
            127.0.0.2          | other.test                   | true
            [::1]              | other.test                   | true
            """)
    void noProxyIsReadAsGoReadsIt(String server, String noProxy, boolean direct) {
        Permissions allowance = Permissions.all(Map.of("HTTPS_PROXY", "proxy.test:3128", "no_proxy", noProxy));

        ResolvedContext resolved = resolve(kubeconfig("server: 'https://" + server + "'", ""), allowance);

        assertThat(resolved.destination().proxy().isEmpty()).isEqualTo(direct);
    }

    @Test
    void onlyTheVariableForTheServersSchemeCountsAndABadOneIsNamed() {
        Permissions others = Permissions.all(Map.of("HTTP_PROXY", "a b", "ALL_PROXY", "p.test", "HTTPS_PROXY", ""));
        assertThat(resolve(kubeconfig(SERVER, ""), others).destination().proxy())
                .isEmpty();

        assertThatThrownBy(() -> resolve(kubeconfig("server: 'http://a.test'", ""), others))
                .hasMessage("HTTP_PROXY is not a URL; write it as http://HOST:PORT, or add a.test to NO_PROXY.");
    }

    static ResolvedContext resolve(String text, Permissions allowance) {
        return ResolvedContext.resolve(
                List.of(KubeconfigFile.parse("config", text.getBytes(StandardCharsets.UTF_8))), null, allowance);
    }
}
