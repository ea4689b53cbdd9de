package dev.serai.cli;

import static org.awaitility.Awaitility.await;

import dev.serai.camel.ClusterComponent;
import dev.serai.camel.routes.RouteLoader;
import dev.serai.camel.trace.PassRecord;
import dev.serai.operator.Server;
import dev.serai.resource.Finding;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** {@code serai run} in this JVM, on free ports. A flag that is given again overrides the one given here. */
public final class RunningSerai implements AutoCloseable {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final Server server;

    private RunningSerai(Server server) {
        this.server = server;
    }

    /** Returns once it is ready. The operator namespace is serai-system unless a flag names another, which must exist. */
    public static RunningSerai start(TestCluster cluster, String... flags) {
        cluster.namespace("serai-system");
        List<String> arguments =
                new ArrayList<>(List.of("--kubeconfig", cluster.kubeconfig().toString()));
        arguments.addAll(List.of(flags));
        return start(arguments.toArray(String[]::new));
    }

    public static RunningSerai start(String... flags) {
        RunningSerai serai = launch(flags);
        try {
            await().atMost(Duration.ofSeconds(90))
                    .pollInterval(Duration.ofMillis(20))
                    .until(serai::isReady);
            return serai;
        } catch (RuntimeException e) {
            serai.close();
            throw e;
        }
    }

    /** Returns once its ports are open, ready or not. */
    public static RunningSerai launch(String... flags) {
        List<String> arguments =
                new ArrayList<>(List.of("run", "--webhook-port=0", "--admin-port=0", "--console-port=0"));
        arguments.addAll(List.of(flags));
        var parsed = Serai.commandLine().parseArgs(arguments.toArray(String[]::new));
        try {
            return new RunningSerai(
                    ((RunCommand) parsed.subcommand().commandSpec().userObject()).start());
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public boolean isReady() {
        return admin("/observe/health/ready").statusCode() == 200;
    }

    public HttpResponse<String> admin(String path) {
        return get(server.ports().admin(), path);
    }

    public HttpResponse<String> console(String path) {
        return get(consolePort(), path);
    }

    private static HttpResponse<String> get(int port, String path) {
        URI uri = URI.create("http://127.0.0.1:" + port + path);
        try {
            return HTTP.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public int webhookPort() {
        return server.ports().webhook();
    }

    public int consolePort() {
        return server.ports().console();
    }

    /** Waits until no pass is running or queued. An event that is still on its way from the server is not waited for. */
    public void awaitRest() {
        try {
            server.operator().awaitRest();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public List<PassRecord> passes(String route) {
        return component().traces().recent().stream()
                .filter(pass -> pass.route().equals(route))
                .toList();
    }

    public List<Finding> findings() {
        return server.operator().findings();
    }

    public ClusterComponent component() {
        return server.operator().component();
    }

    public RouteLoader routes() {
        return server.operator().routes();
    }

    @Override
    public void close() {
        server.close();
    }
}
