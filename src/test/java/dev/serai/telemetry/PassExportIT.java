package dev.serai.telemetry;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.camel.trace.PassOutcome;
import dev.serai.camel.trace.PassRecord;
import dev.serai.camel.trace.Traces;
import dev.serai.cli.RunningSerai;
import dev.serai.resource.CannotRunException;
import dev.serai.testing.RouteDir;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status.StatusCode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassExportIT {
    private static final String SECRET = "hunter2-hunter2";
    private static final String ROUTES = """
            - route:
                id: copy
                from:
                  uri: cluster:watch
                  parameters: {kind: Secret, namespace: default}
                  steps:
                    - filter:
                        id: only-login
                        simple: ${body[metadata][name]} == 'login'
                        steps:
                          - to: {id: call, uri: "direct:tell"}
                    - throwException:
                        id: give-up
                        exceptionType: java.lang.IllegalStateException
                        message: "cannot use ${body[data][key]}"
            - route:
                id: tell
                from:
                  uri: direct:tell
                  steps:
                    - to: {id: note, uri: "cluster:event", parameters: {reason: Seen, message: "saw ${body[data][key]}"}}
            """;

    private final String encoded = Base64.getEncoder().encodeToString(SECRET.getBytes());
    private final List<Process> processes = new ArrayList<>();

    @TempDir
    Path folder;

    private Collector collector;
    private List<String> flags;

    @BeforeEach
    void aRouteThatFailsOverASecret() throws IOException {
        collector = new Collector();
        Path manifest = Files.writeString(
                folder.resolve("secret.yaml"),
                "{apiVersion: v1, kind: Secret, metadata: {name: login}, data: {key: %s}}".formatted(encoded));
        Path routes = RouteDir.write(folder, "copy", ROUTES);
        flags = List.of("-f", manifest.toString(), "--routes", routes.toString(), "--jobs=copy");
    }

    @AfterEach
    void stop() {
        processes.forEach(Process::destroyForcibly);
        collector.close();
    }

    @Test
    void theEnvironmentAsksForARedactedSpanForEachStepAndAStopFlushesThem() throws Exception {
        Process serai = run(Map.of(
                "OTEL_EXPORTER_OTLP_ENDPOINT", collector.address(),
                "OTEL_EXPORTER_OTLP_HEADERS", "x-tenant=blue",
                "OTEL_SERVICE_NAME", "hub",
                "OTEL_METRICS_EXPORTER", "prometheus",
                "OTEL_BSP_SCHEDULE_DELAY", "3600000"));
        assertThat(collector.requests).isEmpty();
        serai.destroy();
        assertThat(serai.waitFor(60, TimeUnit.SECONDS)).isTrue();

        assertThat(collector.requests).isNotEmpty().allSatisfy(request -> {
            assertThat(request.path()).isEqualTo("/v1/traces");
            assertThat(request.tenant()).isEqualTo("blue");
            assertThat(request.body().toString()).contains("\"hub\"").doesNotContain(SECRET, encoded);
        });
        Span pass = collector.spans().stream()
                .filter(span -> span.getParentSpanId().isEmpty())
                .findFirst()
                .orElseThrow();
        assertThat(tree(pass)).isEqualTo("copy![only-login[call[note[]]], give-up![]]");
        assertThat(pass.getStatus().getMessage()).isEqualTo("cannot use (hidden)");
        assertThat(pass.toString()).contains("secret:default/login", "saw (hidden)");
        assertThat(Files.readString(folder.resolve("classes"))).contains("io.opentelemetry");
    }

    @Test
    void withoutTheSettingsNoClassOfTheSdkIsLoaded() throws Exception {
        run(Map.of("OTEL_SERVICE_NAME", "hub", "OTEL_EXPORTER_OTLP_ENDPOINT", ""));

        assertThat(Files.readString(folder.resolve("classes")))
                .contains("PassExport")
                .doesNotContain("io.opentelemetry");
    }

    @Test
    void checkSendsNothing() throws Exception {
        Process check = start(Map.of("OTEL_EXPORTER_OTLP_ENDPOINT", collector.address()), List.of("check"));

        assertThat(check.waitFor(120, TimeUnit.SECONDS)).isTrue();
        assertThat(Files.readString(folder.resolve("log"))).contains("cannot use");
        assertThat(collector.requests).isEmpty();
    }

    @Test
    void aCollectorThatNeverAnswersHoldsUpNoPass() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
                RunningSerai serai = RunningSerai.start(
                        "-f",
                        "examples/shop",
                        "--jobs=gateway-class",
                        "-p",
                        "otel.exporter.otlp.endpoint=http://127.0.0.1:" + silent.getLocalPort(),
                        "-p",
                        "otel.exporter.otlp.timeout=1h",
                        "-p",
                        "otel.bsp.export.timeout=1h",
                        "-p",
                        "otel.bsp.max.queue.size=4",
                        "-p",
                        "otel.bsp.max.export.batch.size=2")) {
            for (int i = 0; i < 20; i++) {
                serai.component().rerun("gateway-class", ref -> true, "round " + i);
                serai.awaitRest();
            }

            assertThat(serai.passes("gateway-class"))
                    .anyMatch(pass -> pass.cause().contains("round 19"))
                    .noneMatch(pass -> pass.outcome() == PassOutcome.FAILED);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "otel.service.name, '', 1",
        "otel.traces.exporter, OTLP, 1",
        "otel.exporter.otlp.protocol, http/protobuf, 1",
        "otel.traces.sampler, always_off, 0",
        "otel.traces.exporter, none, 0",
        "otel.sdk.disabled, TRUE, 0"
    })
    void settingsSayWhetherAPassIsSent(String key, String value, int spans) {
        PassRecord pass = new Traces().begin("route", null, "start", 0).end(PassOutcome.DONE, null);

        PassExport.askedFor(with(key, value)).ifPresent(export -> {
            export.accept(pass);
            export.close();
        });

        assertThat(collector.spans()).hasSize(spans);
        assertThat(collector.requests)
                .allMatch(request -> request.body().toString().contains("\"serai\""));
    }

    @Test
    void settingsThatCannotBeUsedAreLoggedAndKeepNoPassFromRunning() throws IOException {
        run(Map.of("OTEL_EXPORTER_OTLP_ENDPOINT", collector.address(), "OTEL_EXPORTER_OTLP_PROTOCOL", "grpc"));

        assertThat(folder.resolve("log")).content().contains("No spans are exported. OTEL_EXPORTER_OTLP_PROTOCOL is");
    }

    @ParameterizedTest
    @CsvSource({
        "otel.exporter.otlp.protocol, grpc, 'OTEL_EXPORTER_OTLP_PROTOCOL is \"grpc\", which Serai does not support; use http/protobuf'",
        "otel.exporter.otlp.traces.protocol, http/json, OTEL_EXPORTER_OTLP_TRACES_PROTOCOL",
        "otel.traces.exporter, zipkin, set it to otlp or none",
        "otel.traces.sampler, sometimes, sometimes",
        "otel.bsp.max.queue.size, -1, OTEL_*",
        "otel.exporter.otlp.certificate, /nowhere.pem, /nowhere.pem",
        "otel.exporter.otlp.endpoint, 127.0.0.1:1, endpoint",
        "otel.exporter.otlp.headers, X-Key hunter2, name=value"
    })
    void whatIsNotSupportedIsRefusedInOneSentence(String key, String value, String words) {
        assertThatThrownBy(() -> PassExport.askedFor(with(key, value)))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("hunter2");
    }

    private Map<String, String> with(String key, String value) {
        Map<String, String> settings = new HashMap<>(Map.of("otel.exporter.otlp.endpoint", collector.address()));
        settings.put(key, value);
        return settings;
    }

    /** The name, a ! if it failed, and the spans inside, each of which must lie within its time. */
    private String tree(Span span) {
        List<Span> inside = collector.spans().stream()
                .filter(each -> each.getParentSpanId().equals(span.getSpanId()))
                .toList();
        assertThat(inside).allSatisfy(each -> {
            assertThat(each.getTraceId()).isEqualTo(span.getTraceId());
            assertThat(each.getStartTimeUnixNano()).isGreaterThan(span.getStartTimeUnixNano());
            assertThat(each.getEndTimeUnixNano()).isBetween(each.getStartTimeUnixNano(), span.getEndTimeUnixNano());
        });
        return span.getName()
                + (span.getStatus().getCode() == StatusCode.STATUS_CODE_ERROR ? "!" : "")
                + inside.stream().map(this::tree).toList();
    }

    /** Returns once a pass has failed. */
    private Process run(Map<String, String> environment) throws IOException {
        Process serai = start(
                environment,
                List.of("run", "--bind=127.0.0.1", "--webhook-port=0", "--admin-port=0", "--console-port=0"));
        eventually()
                .untilAsserted(() ->
                        assertThat(Files.readString(folder.resolve("log"))).contains("cannot use", "Ready"));
        return serai;
    }

    private Process start(Map<String, String> environment, List<String> command) throws IOException {
        List<String> java = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xlog:class+load:file=" + folder.resolve("classes"),
                "-cp",
                System.getProperty("java.class.path"),
                "dev.serai.cli.Serai");
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.of(java, command, flags).flatMap(List::stream).toList())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("OTEL_"));
        builder.environment().putAll(environment);
        processes.add(builder.start());
        return processes.get(processes.size() - 1);
    }
}
