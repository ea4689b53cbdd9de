package dev.serai.telemetry;

import dev.serai.camel.trace.PassRecord;
import dev.serai.resource.CannotRunException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Sends finished passes to an OpenTelemetry collector. This type names no class of the SDK, so asking loads none. */
public interface PassExport extends Consumer<PassRecord>, AutoCloseable {
    /**
     * Empty unless an endpoint or an exporter is named.
     *
     * @param settings Serai's own, which come before the environment and the system properties
     * @throws CannotRunException if they ask for what is not supported
     */
    static Optional<PassExport> askedFor(Map<String, String> settings) {
        Map<String, String> otel = new HashMap<>();
        Stream.<Map<?, ?>>of(System.getProperties(), System.getenv(), settings)
                .forEach(source -> source.forEach((key, value) -> {
                    String name = key.toString().toLowerCase(Locale.ROOT).replaceAll("[_-]", ".");
                    if (name.startsWith("otel.") && !value.toString().isBlank()) {
                        otel.put(name, value.toString().strip());
                    }
                }));
        boolean asked = Stream.of(
                        "otel.traces.exporter", "otel.exporter.otlp.endpoint", "otel.exporter.otlp.traces.endpoint")
                .anyMatch(otel::containsKey);
        boolean off = "true".equalsIgnoreCase(otel.get("otel.sdk.disabled"))
                || "none".equalsIgnoreCase(otel.get("otel.traces.exporter"));
        return asked && !off ? Optional.of(OtlpExport.start(otel)) : Optional.empty();
    }

    /** Sends what is still queued, but waits only a few seconds for that. */
    @Override
    void close();
}
