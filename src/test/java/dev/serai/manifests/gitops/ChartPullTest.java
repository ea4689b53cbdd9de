package dev.serai.manifests.gitops;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.serai.manifests.Fetching;
import dev.serai.manifests.Program;
import dev.serai.testing.Installed;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Charts and remote files from a server of the test's own, on loopback. */
class ChartPullTest {
    private static final String RELEASE = "apps/wiki/release.yaml";

    @TempDir
    private Path home;

    private final List<String> asked = new CopyOnWriteArrayList<>();
    private Repo repo;
    private HttpServer server;
    private String url;

    @BeforeEach
    void serveTheChart() throws IOException {
        repo = Repo.flux(home);
        Path served = Files.createDirectory(home.resolve("served"));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        url = "http://127.0.0.1:" + server.getAddress().getPort();
        server.createContext("/", exchange -> {
            Path file = served.resolve(exchange.getRequestURI().getPath().substring(1));
            asked.add(file.getFileName().toString());
            byte[] body = Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0];
            exchange.sendResponseHeaders(body.length == 0 ? 404 : 200, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        repo.write("charts/web/values.schema.json", "{\"$ref\": \"" + url + "/schema.json\"}");
        Program helm = Installed.require("helm").isolated(home);
        assertThat(helm.run(
                                "helm",
                                served,
                                List.of(
                                        "package",
                                        repo.folder.resolve("charts/web").toString()))
                        .complaint())
                .isEmpty();
        assertThat(helm.run("helm", served, List.of("repo", "index", ".")).succeeded())
                .isTrue();
        Files.writeString(served.resolve("route.yaml"), Repo.ROUTE.formatted("remote"));
        asked.clear();
    }

    @AfterEach
    void stop() {
        if (server != null) {
            server.stop(0);
        }
    }

    private void useTheServersChart(String version) {
        repo.edit(RELEASE, "./charts/web", "web\n      version: " + version)
                .edit(RELEASE, "GitRepository, name: flux-system", "HelmRepository, name: charts")
                .write(
                        "infrastructure/charts.yaml",
                        "{apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: charts, namespace: flux-system}, spec: {url: '"
                                + url + "'}}");
    }

    @Test
    void aVersionIsPulledOnceAndThenServesOffline() {
        useTheServersChart("1.0.0");
        assertThat(repo.read().unread())
                .singleElement()
                .matches(unread -> unread.because().contains("not in the cache"));
        assertThat(asked).isEmpty();

        repo.offline = false;
        assertThat(Repo.hosts(repo.read())).containsExactly("wiki.example.com");
        repo.read();
        repo.offline = true;

        assertThat(Repo.hosts(repo.read())).containsExactly("wiki.example.com");
        assertThat(asked).containsExactly("index.yaml", "web-1.0.0.tgz");
    }

    @Test
    void aRangeIsAskedForInEachRunAndAMissingVersionIsNotRead() {
        useTheServersChart("1.x");
        repo.offline = false;

        assertThat(Repo.hosts(repo.commit().compare().get(0).change())).hasSize(1);
        assertThat(Repo.hosts(repo.read())).hasSize(1);
        assertThat(asked).filteredOn("index.yaml"::equals).hasSize(2);
        assertThat(repo.edit(RELEASE, "1.x", "2.0.0").editsUnread()).isTrue();
    }

    @Test
    void dependenciesArePulledOrTakenFromTheirFolder() {
        repo.offline = false;
        repo.edit(RELEASE, "./charts/web", "./charts/all")
                .edit(RELEASE, "route:\n      host: wiki.${DOMAIN}", "web: {route: {host: a}}")
                .write("charts/more/Chart.yaml", "{apiVersion: v2, name: more, version: 1.0.0}")
                .write("charts/more/templates/route.yaml", Repo.ROUTE.formatted("more"))
                .write("charts/all/Chart.yaml", """
                        {apiVersion: v2, name: all, version: 1.0.0, dependencies: [
                          {name: web, version: 1.0.0, repository: '%s'}, {name: more, version: 1.0.0, repository: 'file://../more'}]}
                        """.formatted(url));

        assertThat(Repo.names(repo.read(), "HTTPRoute")).containsExactly("apps/more", "apps/wiki");
        assertThat(repo.folder.resolve("charts/all/charts")).doesNotExist();
    }

    @Test
    void aRemoteResourceIsFetchedUnlessOffline() {
        repo.write("apps/wiki/kustomization.yaml", "resources: [release.yaml, '" + url + "/route.yaml']");
        assertThat(Repo.names(repo.read(), "HTTPRoute")).containsExactly("apps/wiki");
        assertThat(asked).isEmpty();

        repo.offline = false;

        assertThat(Repo.names(repo.read(), "HTTPRoute")).containsExactly("apps/remote", "apps/wiki");
    }

    @Test
    void aHostThatTheBaseDoesNotNameIsAskedWithNoneOfTheUsersVariables() {
        Fetching fetching = new Fetching(false);
        Program helm = Installed.require("helm");
        fetching.asking("oci://registry.example.com/charts", helm, home);
        fetching.distrustNewHosts();
        Function<String, Map<String, String>> variables = address -> {
            Map<String, String> own = new HashMap<>(
                    Map.of("HOME", "/home/me", "DOCKER_CONFIG", "/home/me/.docker", "SSH_AUTH_SOCK", "agent"));
            fetching.asking(address, helm, home).environment().accept(own);
            return own;
        };

        assertThat(variables.apply("oci://registry.example.com/other"))
                .containsEntry("HOME", "/home/me")
                .containsKey("DOCKER_CONFIG");
        assertThat(List.of(
                        "oci://registry.example.org",
                        "oci://registry.example.com@example.org/a",
                        "http://registry.example.com"))
                .allSatisfy(address -> assertThat(variables.apply(address))
                        .containsEntry("HOME", home.toString())
                        .doesNotContainKeys("DOCKER_CONFIG", "SSH_AUTH_SOCK"));
    }
}
