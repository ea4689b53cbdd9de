package dev.serai.cluster.kubeconfig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.operator.EventLoops;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.sandbox.ControlPlane;
import dev.serai.sandbox.Programs;
import dev.serai.testing.TestCluster;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;

/**
 * An API server that takes client certificates, and a way to ask it with kubectl and with Serai. The tokens of alice,
 * bob and carol are their names, and those three may do anything.
 */
final class SideBySide implements AutoCloseable {
    /** JWTs in form alone, which the server knows as alice's and bob's. */
    static final String ALICE_JWT = jwt("alice", 4_000_000_000L);

    static final String BOB_JWT = jwt("bob", 4_000_000_000L);

    private static SideBySide shared;

    final TestAuthority authority = new TestAuthority("clients");
    final ControlPlane plane;
    final Vertx vertx = EventLoops.start();
    private final Path folder = Files.createTempDirectory("serai-kubeconfigs");
    private int asked;

    /** What kubectl or Serai is started with. There is always a file or a KUBECONFIG. */
    record Start(Path file, String context, Map<String, String> variables) {
        static Start of(Path file) {
            return new Start(file, null, Map.of());
        }
    }

    private SideBySide() throws IOException {
        Programs real = TestCluster.programs();
        for (String program : List.of("etcd", "kubectl")) {
            Files.createSymbolicLink(folder.resolve(program), real.folder().resolve(program));
        }
        script(
                folder.resolve("kube-apiserver"),
                "exec '%s' \"$@\" --client-ca-file='%s' --token-auth-file='%s'"
                        .formatted(
                                real.folder().resolve("kube-apiserver"),
                                Files.writeString(folder.resolve("clients.crt"), authority.certificate()),
                                folder.resolve("tokens.csv")));
        plane = new ControlPlane(new Programs(folder));
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        Map<String, String> tokens = Map.of(
                plane.token(ControlPlane.User.ADMIN),
                "admin",
                ALICE_JWT,
                "alice",
                BOB_JWT,
                "bob",
                "alice",
                "alice",
                "bob",
                "bob",
                "carol",
                "carol");
        Files.write(
                folder.resolve("tokens.csv"),
                tokens.entrySet().stream()
                        .map(token -> "%s,%s,%<s,system:masters".formatted(token.getKey(), token.getValue()))
                        .toList());
        plane.start();
    }

    static synchronized SideBySide shared() throws IOException {
        if (shared == null) {
            shared = new SideBySide();
        }
        return shared;
    }

    static String jwt(String user, long expiry) {
        return Stream.of("{\"alg\":\"none\"}", "{\"sub\":\"%s\",\"exp\":%d}".formatted(user, expiry), "unsigned")
                .map(part ->
                        Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(StandardCharsets.UTF_8)))
                .collect(Collectors.joining("."));
    }

    static Path script(Path file, String body) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    /** The fields of a cluster that is reached directly. */
    String cluster() {
        return "server: '%s', certificate-authority: '%s'".formatted(plane.server(), plane.certificate());
    }

    /** @param cluster its fields in flow YAML, like the user's */
    static String kubeconfig(String cluster, String user) {
        return """
                apiVersion: v1
                kind: Config
                current-context: main
                contexts: [{name: main, context: {cluster: main, user: main}}]
                clusters: [{name: main, cluster: {%s}}]
                users: [{name: main, user: {%s}}]
                """.formatted(cluster, user);
    }

    /** Who the audit log says asked, which must be the same for kubectl, Serai's own client and camel-kubernetes's. */
    String whoAsks(Start start) throws IOException, InterruptedException {
        String name = "asked-" + ++asked;
        String printed = kubectl(start, name);
        assertThat(printed).as("kubectl").containsAnyOf("NotFound", "Forbidden");
        String expected = audited(event -> uri(event).contains("/namespaces/" + name + "-kubectl"), 0);
        try (ApiServer server = serai(start)) {
            assertThat(whoAsks(server)).as("Serai's own client").isEqualTo(expected);
            assertThat(whoAsksByBean(server)).as("camel-kubernetes's client").isEqualTo(expected);
        }
        return expected;
    }

    ApiServer serai(Start start) {
        return new ApiServer(KubeconfigSearch.open(start.file, start.context, environment(start)), vertx);
    }

    String whoAsks(ApiServer server) throws IOException {
        long since = Files.size(plane.auditLog());
        server.checked();
        return audited(
                event -> uri(event).equals("/api")
                        && event.get("userAgent").text().equals("serai")
                        && event.get("responseStatus", "code").integer(0) == 200,
                since);
    }

    String whoAsksByBean(ApiServer server) {
        String name = "asked-" + ++asked + "-bean";
        try {
            bean(server).namespaces().withName(name).get();
        } catch (KubernetesClientException e) {
            assertThat(e.getCode()).as(e.toString()).isEqualTo(403);
        }
        return audited(
                event -> uri(event).endsWith("/" + name)
                        && event.get("responseStatus", "code").integer(0) != 401,
                0);
    }

    static KubernetesClient bean(ApiServer server) {
        CamelContext context = new DefaultCamelContext(false);
        server.register(context, "home");
        return context.getRegistry().lookupByNameAndType("home", KubernetesClient.class);
    }

    /** What kubectl prints when it is asked for a namespace that does not exist. */
    String kubectl(Start start, String name) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                folder.resolve("kubectl").toString(), "get", "--raw", "/api/v1/namespaces/" + name + "-kubectl"));
        if (start.file != null) {
            command.add("--kubeconfig=" + start.file);
        }
        if (start.context != null) {
            command.add("--context=" + start.context);
        }
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment(start));
        Process process = builder.start();
        process.getOutputStream().close();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        process.waitFor();
        return printed;
    }

    private Map<String, String> environment(Start start) {
        Map<String, String> environment =
                new HashMap<>(Map.of("HOME", folder.toString(), "PATH", System.getenv("PATH")));
        environment.putAll(start.variables);
        return environment;
    }

    /** The events from that byte of the log on. */
    List<Json> audit(long since) throws IOException {
        byte[] log = Files.readAllBytes(plane.auditLog());
        String text = new String(log, (int) since, log.length - (int) since, StandardCharsets.UTF_8);
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .filter(line -> line.startsWith("{\"kind\":\"Event\""))
                .map(JsonText::parse)
                .toList();
    }

    private String audited(Predicate<Json> wanted, long since) {
        List<Json> events = await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(5))
                .until(() -> audit(since).stream().filter(wanted).toList(), found -> !found.isEmpty());
        return asker(events.get(events.size() - 1));
    }

    /** Such as {@code alice as dave uid=7 [dev] {team=[a]}}. */
    static String asker(Json event) {
        Json as = event.get("impersonatedUser");
        TreeSet<String> groups = new TreeSet<>(as.get("groups").texts());
        groups.remove("system:authenticated");
        return event.get("user", "username").text()
                + (as.exists() ? " as " + as.get("username").text() : "")
                + (as.get("uid").exists() ? " uid=" + as.get("uid").text() : "")
                + (groups.isEmpty() ? "" : " " + groups)
                + (as.get("extra").exists() ? " " + as.get("extra").value() : "");
    }

    private static String uri(Json event) {
        return event.get("requestURI").text();
    }

    @Override
    public void close() {
        plane.close();
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
