package dev.serai.telemetry;

import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs one line when the collector stops taking spans, and one when it takes them again. */
final class LoggedExporter implements SpanExporter {
    private static final Logger LOG = LoggerFactory.getLogger("spans");

    private final SpanExporter exporter;
    private final String collector;
    private final AtomicBoolean failing = new AtomicBoolean();

    LoggedExporter(SpanExporter exporter, String collector) {
        this.exporter = exporter;
        this.collector = collector;
    }

    @Override
    public CompletableResultCode export(Collection<SpanData> spans) {
        CompletableResultCode result = exporter.export(spans);
        return result.whenComplete(() -> {
            boolean failed = !result.isSuccess();
            if (failing.getAndSet(failed) == failed) {
                return;
            }
            if (failed) {
                LOG.warn("Spans are being lost, since {} {}", collector, cause(result.getFailureThrowable()));
            } else {
                LOG.info("{} takes spans again", collector);
            }
        });
    }

    // Only the type, since a message may quote a header.
    private static String cause(@Nullable Throwable failure) {
        if (failure == null || failure.getCause() == null) {
            return "refuses them; check the endpoint's path and the headers";
        }
        Throwable cause = failure.getCause();
        while (cause instanceof RuntimeException && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return "cannot be sent to (" + cause.getClass().getSimpleName() + "); check it, and the OTEL_* settings";
    }

    @Override
    public CompletableResultCode flush() {
        return exporter.flush();
    }

    @Override
    public CompletableResultCode shutdown() {
        return exporter.shutdown();
    }
}
