package dev.serai.cluster.kubeconfig;

import static dev.serai.cluster.kubeconfig.SideBySide.kubeconfig;
import static dev.serai.cluster.kubeconfig.TestAuthority.base64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.kubeconfig.SideBySide.Start;
import dev.serai.resource.CannotRunException;
import dev.serai.testing.TestCluster;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each form of kubeconfig, given to kubectl and to Serai. The API server's audit log says who asked. */
class KubeconfigIT {
    private final SideBySide both = SideBySide.shared();

    @TempDir
    private Path folder;

    KubeconfigIT() throws IOException {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            token: alice                                              | alice
            token: alice, as: dave                                    | alice as dave
            token: alice, as: dave, as-uid: '7', as-groups: [a, 'b,c'] | alice as dave uid=7 [a, b,c]
            token: alice, as: 'Zoë 山田', as-groups: [équipe]          | alice as Zoë 山田 [équipe]
            token: alice, as: dave, as-user-extra: {a.b/c%é: [x, z]}  | alice as dave {a.b/c%é=[x, z]}
            token: alice, as: '', as-user-extra: {}, exec: null       | alice
            tokenFile: sub/token                                      | bob
            tokenFile: sub/token, token: alice                        | bob
            tokenFile: sub/token, as: dave                            | bob as dave
            token: alice, extensions: [{name: a, extension: {b: c}}]  | alice
            """)
    void aUser(String user, String expected) throws Exception {
        write("sub/token", "bob\r\n");

        assertThat(both.whoAsks(start(both.cluster(), user))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"RSA", "EC", "Ed25519"})
    void aClientCertificate(String algorithm) throws Exception {
        TestAuthority.Client client = both.authority.issue("erin", algorithm);
        write("both.pem", "A note\n" + client.key() + client.certificate());

        assertThat(both.whoAsks(start(both.cluster(), client.inline()))).isEqualTo("erin");
        assertThat(both.whoAsks(
                        start(both.cluster(), "client-certificate: both.pem, client-key: both.pem, token: bob")))
                .isEqualTo("erin");
    }

    @Test
    void aCertificateOfAnotherIssuerIsRefusedAndNotHeldBack() throws Exception {
        Start start = start(
                both.cluster(), new TestAuthority("others").issue("erin", "EC").inline());

        assertBothFail(start, "Unauthorized", "(401)");
    }

    @Test
    void theServersCertificateIsCheckedAsTheClusterSays() throws Exception {
        String byName = both.cluster().replace("127.0.0.1", "localhost");
        String bare = "server: '" + both.plane.server() + "/'";
        String inline = ", certificate-authority-data: " + base64(Files.readString(both.plane.certificate()));
        String foreign = ", certificate-authority-data: " + base64(both.authority.certificate());

        for (String cluster : List.of(
                byName + ", tls-server-name: kubernetes",
                byName + ", tls-server-name: 10.96.0.1",
                bare + inline + ", disable-compression: true",
                bare + ", insecure-skip-tls-verify: true, tls-server-name: other.test")) {
            assertThat(both.whoAsks(start(cluster, "token: alice"))).as(cluster).isEqualTo("alice");
        }
        assertBothFail(start(both.cluster() + ", tls-server-name: other.test", "token: alice"), "x509", "other.test");
        assertBothFail(start(both.cluster() + ", tls-server-name: 10.0.0.9", "token: alice"), "x509", "10.0.0.9");
        assertBothFail(start(bare + foreign, "token: alice"), "x509", "certification path");
        assertBothFail(start(bare, "token: alice"), "x509", "certification path");
    }

    @ParameterizedTest
    @CsvSource({"SSL_CERT_FILE, roots/bundle.pem", "SSL_CERT_DIR, roots"})
    void withoutAnAuthorityTheSystemsCount(String variable, String path) throws Exception {
        String damaged = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
        write("roots/bundle.pem", "# Ours\n" + damaged + Files.readString(both.plane.certificate()));
        write("roots/README", "No certificate");
        Map<String, String> variables = Map.of(variable, folder.resolve(path).toString());
        String bare = "server: '" + both.plane.server() + "'";
        String foreign = ", certificate-authority-data: " + base64(both.authority.certificate());

        assertThat(both.whoAsks(new Start(start(bare, "token: alice").file(), null, variables)))
                .isEqualTo("alice");
        assertBothFail(
                new Start(start(bare + foreign, "token: alice").file(), null, variables), "x509", "certification path");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            proxy-url   | http://%s                | cluster.test:6443
            proxy-url   | http://me:a%%3Ab+c@%s    | me:a:b+c@cluster.test:6443
            proxy-url   | http://me@%s/            | me:@cluster.test:6443
            proxy-url   | socks5://%s              | cluster.test:6443
            proxy-url   | socks5://me:secret@%s    | me:secret@cluster.test:6443
            HTTPS_PROXY | http://%s                | cluster.test:6443
            https_proxy | %s                       | cluster.test:6443
            """)
    void aProxy(String place, String url, String tunnel) throws Exception {
        try (TestProxy proxy = new TestProxy(both.plane.server())) {
            String address = url.formatted(proxy.address());
            String cluster = "server: 'https://cluster.test:6443', tls-server-name: kubernetes, certificate-authority: "
                    + both.plane.certificate() + (place.equals("proxy-url") ? ", proxy-url: '" + address + "'" : "");
            // NO_PROXY has no say over a proxy-url.
            String exempt =
                    place.equals("proxy-url") ? "*" : "*.corp.test, 127.0.0.1, my_host, .cluster.test, ster.test";
            Start start =
                    new Start(start(cluster, "token: alice").file(), null, Map.of(place, address, "NO_PROXY", exempt));

            assertThat(both.whoAsks(start)).isEqualTo("alice");
            assertThat(proxy.tunnels()).hasSizeGreaterThanOrEqualTo(3).containsOnly(tunnel);
        }
    }

    @Test
    void loopbackTakesTheClustersProxyButNotTheEnvironments() throws Exception {
        try (TestProxy proxy = new TestProxy(both.plane.server())) {
            Path direct = start(both.cluster(), "token: alice").file();
            both.whoAsks(new Start(direct, null, Map.of("HTTPS_PROXY", proxy.address())));
            assertThat(proxy.tunnels()).isEmpty();

            both.whoAsks(start(both.cluster() + ", proxy-url: 'http://" + proxy.address() + "'", "token: alice"));
            assertThat(proxy.tunnels()).hasSizeGreaterThanOrEqualTo(3);
        }
    }

    @Test
    void aFileAsPeopleSaveIt() throws Exception {
        String text = kubeconfig(both.cluster(), "token: alice, as: dave");
        String flow = "{" + text.strip().replace("\n", ", ") + "}";
        String anchored = "x-login: &login {token: alice}\n" + kubeconfig(both.cluster(), "<<: *login, as: dave");
        List<byte[]> forms = List.of(
                flow.getBytes(StandardCharsets.UTF_8),
                TestCluster.yaml(text).toString().getBytes(StandardCharsets.UTF_8),
                ("\uFEFF---\r\n# mine\r\n" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_8),
                ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE),
                (text + "---\n" + kubeconfig(both.cluster(), "token: bob")).getBytes(StandardCharsets.UTF_8),
                text.replace("apiVersion: v1\nkind: Config\n", "").getBytes(StandardCharsets.UTF_8),
                anchored.getBytes(StandardCharsets.UTF_8));

        for (byte[] form : forms) {
            assertThat(both.whoAsks(Start.of(Files.write(folder.resolve("config"), form))))
                    .isEqualTo("alice as dave");
        }
    }

    @Test
    void theFilesOfKubeconfigAreMergedAndTheFirstWins() throws Exception {
        Path empty = write("empty", "");
        Path first = write("a/config", """
                current-context: second
                users: [{name: main, user: {tokenFile: token}}]
                contexts: [{name: second, context: {cluster: main, user: other}}]
                """);
        Path second = write("b/config", """
                current-context: main
                contexts: [{name: main, context: {cluster: main, user: main}}, {name: second, context: {user: main}}]
                clusters: [{name: main, cluster: {%s}}, {name: unused, cluster: {proxy-url: nonsense}}]
                users: [{name: main, user: {token: carol, as: dave}}, {name: other, user: {tokenFile: token}}]
                """.formatted(both.cluster()));
        write("a/token", "alice");
        write("b/token", "bob");
        Map<String, String> listed = Map.of(
                "KUBECONFIG",
                String.join(
                        File.pathSeparator, "", folder + "/missing", empty + "", first + "", second + "", first + ""));

        assertThat(both.whoAsks(new Start(null, null, listed))).isEqualTo("bob");
        assertThat(both.whoAsks(new Start(null, "main", listed))).isEqualTo("alice");
        assertThat(both.whoAsks(new Start(second, null, listed))).isEqualTo("carol as dave");
    }

    @Test
    void aPodsAccountComesLastAndItsTokenIsReadAgain() throws Exception {
        Path token = write("token", "expired");
        Map<String, String> pod = Map.of(
                "HOME", folder.toString(),
                "KUBERNETES_SERVICE_HOST", both.plane.server().getHost(),
                "KUBERNETES_SERVICE_PORT", String.valueOf(both.plane.server().getPort()),
                "KUBERNETES_CERTS_CA_FILE", both.plane.certificate().toString(),
                "KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN", token.toString());

        try (ApiServer server = both.serai(new Start(null, null, pod))) {
            Files.writeString(token, "carol");
            assertThat(both.whoAsks(server)).isEqualTo("carol");
        }
        assertThatThrownBy(() -> both.serai(new Start(write("empty", ""), null, pod)))
                .hasMessageContaining("has no current context");
        write(".kube/config", kubeconfig(both.cluster(), "token: bob"));
        assertThat(both.whoAsks(new Start(null, null, pod))).isEqualTo("bob");
    }

    @Test
    void aRotatedCertificateIsTakenUpAtTheFirstRefusal() throws Exception {
        Start start = start(
                both.cluster(), new TestAuthority("old").issue("erin", "EC").inline());
        try (ApiServer server = both.serai(start)) {
            start(both.cluster(), both.authority.issue("frank", "EC").inline());

            assertThat(both.whoAsks(server)).isEqualTo("frank");
            assertThat(both.whoAsksByBean(server)).isEqualTo("frank");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            insecure-skip-tls-verify: true   | token: alice                   | insecure flag   | insecure-skip-tls-verify is
            certificate-authority-data: YQ== | token: alice                   | both specified  | certificate-authority is
            proxy-url: 'ftp://127.0.0.1:1'   | token: alice                   | proxy-url       | proxy-url is
            disable-compression: false       | token: alice, as-groups: [a]   | impersonating   | as-groups is
            disable-compression: false       | token: alice, as-uid: a        | impersonating   | as-uid is
            disable-compression: false       | token: alice, username: a      | more than one   | token is
            disable-compression: false       | tokenFile: missing             | no such file    | tokenFile names
            disable-compression: false       | token: 7                       | unmarshal       | token must be
            disable-compression: false       | client-certificate-data: YQ==  | client-key      | client-key
            disable-compression: false       | auth-provider: {name: gcp}     | removed         | auth-provider is
            """)
    void whatKubectlRefusesIsRefusedByName(String cluster, String user, String kubectl, String serai) throws Exception {
        assertBothFail(start(both.cluster() + ", " + cluster, user), kubectl, serai);
    }

    private void assertBothFail(Start start, String kubectl, String serai) throws Exception {
        assertThat(both.kubectl(start, "refused").replace("logged in", "Unauthorized"))
                .contains(kubectl);
        assertThatThrownBy(() -> both.serai(start).checked())
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining(serai);
    }

    private Start start(String cluster, String user) throws IOException {
        return Start.of(write("config", kubeconfig(cluster, user)));
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
