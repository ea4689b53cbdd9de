package dev.serai.cluster.kubeconfig;

import static dev.serai.cluster.kubeconfig.TestAuthority.base64;
import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Scope;
import dev.serai.cluster.WriteTimer;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.members.Directory;
import dev.serai.cluster.members.FleetSettings;
import dev.serai.cluster.members.FleetSource;
import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Selector;
import dev.serai.testing.SeraiProcess;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a member is signed in to, from a cluster Secret of Argo CD's. */
class MemberLoginIT {
    private static final String API = "client.authentication.k8s.io/v1";
    private static final String ANSWER =
            "echo '{\"kind\": \"ExecCredential\", \"apiVersion\": \"" + API + "\", \"status\": {\"token\": \"bob\"}}'";

    private final SideBySide both = SideBySide.shared();
    private final String server = both.plane.server().toString();
    private final String authority = base64(Files.readString(both.plane.certificate()));
    private final long since = Files.size(both.plane.auditLog());
    private final ManifestCluster hub = new ManifestCluster("the hub");

    @TempDir
    private Path folder;

    MemberLoginIT() throws IOException {}

    @Test
    void keysAreReadInAnyLetterCaseAndTheLastCounts() throws IOException {
        enrol("m", """
                {"bearerToken": "alice", "BearerToken": "carol", "BEARERTOKEN": null,
                 "TLSClientConfig": {"CAData": "%s"}, "tlsclientconfig": {"servername": "kubernetes"}}""".formatted(authority));

        try (Directory members = connected()) {
            eventually().until(() -> members.served("m").isPresent());
            eventually()
                    .untilAsserted(
                            () -> assertThat(askers("namespaces", "list")).containsOnly("carol"));
        }
    }

    @Test
    void aPluginIsToldOfItsCluster() throws IOException {
        Path plugin = plugin("printf %s \"$KUBERNETES_EXEC_INFO\" > \"$Told\"");
        Path told = folder.resolve("told");
        enrol(
                "m",
                exec(
                        plugin,
                        Map.of(
                                "provideClusterInfo",
                                true,
                                "env",
                                Map.of("Told", told.toString()),
                                "config",
                                Map.of("ARGS", 1))));

        try (Directory members = connected(plugin.toString())) {
            eventually().until(() -> members.served("m").isPresent());
        }

        Json cluster = JsonText.parse(Files.readString(told)).get("spec", "cluster");
        assertThat(cluster.get("server").text()).isEqualTo(server);
        assertThat(cluster.get("certificate-authority-data").text()).isNotEmpty();
        assertThat(cluster.get("config", "ARGS").integer(0)).isEqualTo(1);
    }

    @Test
    void onlyAFewPluginsRunAtOnceAndEachGetsItsTurn() throws IOException {
        Path running = Files.createDirectory(folder.resolve("running"));
        Path counts = Files.createFile(folder.resolve("counts"));
        Path plugin = plugin("cd '%s'; touch $$; sleep 0.5; ls | wc -l >> '%s'; rm $$".formatted(running, counts));
        IntStream.range(0, 24).forEach(i -> enrol("m" + i, exec(plugin, Map.of())));

        try (Directory members = connected(plugin.toString())) {
            eventually().until(() -> members.census().equals(Map.of("Ready", 1L, "Duplicate", 23L)));
        }

        assertThat(Files.readAllLines(counts)).hasSize(24).allMatch(count -> Integer.parseInt(count.strip()) <= 8);
    }

    @Test
    void aRotatedTokenIsUsedAtOnceAndKeepsTheCaches() throws IOException {
        enrol("m", token("alice"));
        try (Directory members = connected()) {
            eventually().until(() -> members.served("m").isPresent());
            Cache cache = members.served("m")
                    .orElseThrow()
                    .cluster()
                    .follow(new Scope(Kind.CONFIG_MAP, "default", "rotated", Selector.ALL));
            both.plane.admin().apply(rotated("before"));
            eventually()
                    .until(() ->
                            cache.size() == 1 && !askers("configmaps", "watch").isEmpty());

            enrol("m", token("bob"));

            eventually()
                    .untilAsserted(
                            () -> assertThat(askers("configmaps", "watch")).contains("bob"));
            both.plane.admin().apply(rotated("after"));
            eventually().until(() -> cache.lastSeen().get(0).json().toString().contains("after"));
            assertThat(askers("", "list")).containsOnly("alice");

            enrol("m", token("revoked"));
            eventually().until(() -> members.census().equals(Map.of("Unauthorized", 1L)));
        }
    }

    @Test
    void theEnvironmentsProxyLeadsToAMember() throws IOException {
        both.plane.admin().apply(TestCluster.yaml("{apiVersion: v1, kind: Namespace, metadata: {name: proxied}}"));
        both.plane.admin().apply(TestCluster.yaml("""
                {apiVersion: v1, kind: Secret, metadata: {namespace: proxied, name: m, labels: {argocd.argoproj.io/secret-type: cluster}},
                 stringData: {server: 'https://member.test:6443',
                   config: '{"bearerToken": "carol", "tlsClientConfig": {"caData": "%s", "serverName": "kubernetes"}}'}}""".formatted(authority)));
        Path home = Files.writeString(folder.resolve("home"), SideBySide.kubeconfig(both.cluster(), "token: alice"));

        try (TestProxy proxy = new TestProxy(both.plane.server());
                SeraiProcess serai = SeraiProcess.start(
                        Map.of("HTTPS_PROXY", "http://" + proxy.address(), "NO_PROXY", "other.test"),
                        home,
                        "--operator-namespace=proxied",
                        "--fleet=argocd",
                        "--fleet-namespace=proxied",
                        "--jobs=fleet-sync")) {
            serai.awaitReady();
            eventually()
                    .untilAsserted(() -> assertThat(askers("namespaces", "list"))
                            .as(serai.log())
                            .contains("carol"));
            assertThat(proxy.tunnels()).containsOnly("member.test:6443");
        }
    }

    private static Json rotated(String value) {
        return TestCluster.yaml(
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: rotated}, data: {a: " + value + "}}");
    }

    private Path plugin(String first) throws IOException {
        return SideBySide.script(folder.resolve("plugin"), first + "\n" + ANSWER);
    }

    private String token(String token) {
        return JsonText.write(Map.of("bearerToken", token, "tlsClientConfig", Map.of("caData", authority)));
    }

    private String exec(Path plugin, Map<String, Object> more) {
        Map<String, Object> exec = Json.of(more).toMap();
        exec.putAll(Map.of("command", plugin.toString(), "apiVersion", API));
        return JsonText.write(Map.of("execProviderConfig", exec, "tlsClientConfig", Map.of("caData", authority)));
    }

    private void enrol(String name, String config) {
        Json secret = TestCluster.yaml("""
                {apiVersion: v1, kind: Secret, metadata: {namespace: argocd, name: %s, labels: {argocd.argoproj.io/secret-type: cluster}},
                 data: {server: '%s', config: '%s'}}""".formatted(name, base64(server), base64(config)));
        hub.fetch(Ref.of(secret))
                .ifPresentOrElse(
                        held -> {
                            Map<String, Object> next = held.json().toMap();
                            next.put("data", secret.get("data").value());
                            hub.update(held, Json.of(next));
                        },
                        () -> hub.create(secret));
    }

    private Directory connected(String... commands) {
        FleetSettings settings =
                new FleetSettings(List.of(FleetSource.ARGOCD), "", "serai-system", List.of(commands), "hub", false);
        Directory members =
                new Directory(hub, settings, context -> ApiServer.member(context, both.vertx, WriteTimer.UNELECTED));
        members.start();
        members.connect();
        return members;
    }

    /** @param resource empty for all */
    private List<String> askers(String resource, String verb) throws IOException {
        return both.audit(since).stream()
                .filter(event -> event.get("userAgent").text().equals("serai")
                        && event.get("verb").text().equals(verb))
                .filter(event -> resource.isEmpty()
                        || event.get("objectRef", "resource").text().equals(resource))
                .map(SideBySide::asker)
                .toList();
    }
}
