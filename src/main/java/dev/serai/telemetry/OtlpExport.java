package dev.serai.telemetry;

import dev.serai.camel.trace.PassRecord;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Redaction;
import dev.serai.resource.Text;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The SDK, set up from the standard settings. Its batch processor drops what it has no room for, so no pass ever waits. */
final class OtlpExport implements PassExport {
    private static final Logger LOG = LoggerFactory.getLogger("spans");

    /** It would repeat each failure with a stack trace. Held here, since a logger that is collected loses its level. */
    private static final java.util.logging.Logger SDK_LOG = java.util.logging.Logger.getLogger("io.opentelemetry");

    private static final String PROTOCOL = "http/protobuf";
    private static final int FLUSH_SECONDS = 5;

    private final SdkTracerProvider provider;
    private final PassSpans spans;

    private OtlpExport(SdkTracerProvider provider) {
        this.provider = provider;
        this.spans = new PassSpans(provider.get("dev.serai"));
    }

    /** @param given keyed as {@code otel.service.name} is */
    static PassExport start(Map<String, String> given) {
        require(given, "otel.traces.exporter", "otlp", "set it to otlp or none");
        require(
                given,
                given.containsKey("otel.exporter.otlp.traces.protocol")
                        ? "otel.exporter.otlp.traces.protocol"
                        : "otel.exporter.otlp.protocol",
                PROTOCOL,
                "use " + PROTOCOL + ", which collectors take on port 4318");
        Map<String, String> settings = new HashMap<>(given);
        // A start passes over every object at once.
        settings.putIfAbsent("otel.bsp.max.queue.size", "8192");
        settings.putAll(Map.of(
                "otel.sdk.disabled", "false",
                "otel.traces.exporter", "otlp",
                "otel.exporter.otlp.traces.protocol", PROTOCOL,
                "otel.metrics.exporter", "none",
                "otel.logs.exporter", "none",
                "otel.propagators", "none"));
        SDK_LOG.setLevel(Level.OFF);
        String collector = Text.line(Redaction.text(given.getOrDefault(
                "otel.exporter.otlp.traces.endpoint",
                given.getOrDefault("otel.exporter.otlp.endpoint", "http://localhost:4318"))));
        try {
            SdkTracerProvider provider = AutoConfiguredOpenTelemetrySdk.builder()
                    .disableShutdownHook()
                    .addPropertiesCustomizer(ambient -> settings)
                    .addResourceCustomizer((resource, config) -> named(resource))
                    .addSpanExporterCustomizer((exporter, config) -> new LoggedExporter(exporter, collector))
                    .build()
                    .getOpenTelemetrySdk()
                    .getSdkTracerProvider();
            LOG.info("Passes go as spans to {}", collector);
            return new OtlpExport(provider);
        } catch (ConfigurationException e) {
            throw refusal(e);
        }
    }

    private static void require(Map<String, String> given, String key, String supported, String remedy) {
        String value = given.getOrDefault(key, supported);
        if (!value.equalsIgnoreCase(supported)) {
            throw new CannotRunException(key.toUpperCase(Locale.ROOT).replace('.', '_') + " is " + Text.quote(value)
                    + ", which Serai does not support; " + remedy + ".");
        }
    }

    private static Resource named(Resource resource) {
        AttributeKey<String> name = AttributeKey.stringKey("service.name");
        return String.valueOf(resource.getAttribute(name)).startsWith("unknown_service")
                ? resource.toBuilder().put(name, "serai").build()
                : resource;
    }

    // The SDK quotes a setting that it cannot parse, and headers hold credentials.
    private static CannotRunException refusal(ConfigurationException failure) {
        String cause = String.valueOf(failure.getMessage());
        if (cause.contains("header")) {
            return new CannotRunException(
                    "The headers of the OTEL_* settings cannot be read; write them as name=value,name=value.");
        }
        if (failure.getCause() != null) {
            cause += ": " + failure.getCause().getMessage();
        }
        return new CannotRunException(
                "The OTEL_* settings cannot be used (" + Text.line(Redaction.text(cause)) + "); correct them.");
    }

    @Override
    public void accept(PassRecord pass) {
        spans.record(pass);
    }

    @Override
    public void close() {
        if (!provider.shutdown().join(FLUSH_SECONDS, TimeUnit.SECONDS).isDone()) {
            LOG.warn("The last spans are lost, since the collector did not take them within {} s", FLUSH_SECONDS);
        }
    }
}
