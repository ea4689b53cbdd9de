package dev.serai.console;

import dev.serai.camel.Access;
import dev.serai.camel.ClusterComponent;
import dev.serai.camel.ClusterComponent.Workload;
import dev.serai.camel.Clusters.Followed;
import dev.serai.camel.routes.RouteError;
import dev.serai.camel.routes.RouteLoader;
import dev.serai.camel.trace.PassOutcome;
import dev.serai.camel.trace.PassRecord;
import dev.serai.cluster.Scope;
import dev.serai.model.Invariant;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Prometheus metrics. They are fed by the record of each pass, so they outlive a reload. */
public final class Metrics {
    static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final ClusterComponent component;
    private final Histogram passSeconds = seconds("serai_pass_seconds", "How long a pass of a watch takes");
    private final Histogram webhookSeconds = seconds("serai_webhook_seconds", "How long an admission route takes");
    private final Counter passes = counter("serai_passes_total", "Finished passes", "route", "outcome");
    private final Counter errors = counter("serai_pass_errors_total", "Failed passes", "route");
    private final Counter retries = counter("serai_pass_retries_total", "Passes that followed a failure", "route");
    private final Counter writes = counter("serai_writes_total", "Writes of passes", "route", "cluster", "verb");
    /** Finding a series by its labels takes longer than counting in it. */
    private final Map<Ending, Series> series = new ConcurrentHashMap<>();

    private record Ending(String route, boolean admission, PassOutcome outcome) {}

    private record Series(DistributionDataPoint seconds, CounterDataPoint passes) {}

    public Metrics(ClusterComponent component, RouteLoader routes) {
        this.component = component;
        component.traces().listen(this::count);
        component
                .traces()
                .listenToWrites((route, write) ->
                        writes.labelValues(route, write.cluster(), write.verb()).inc());
        perRoute("serai_queue_depth", "Objects that wait for a pass", Workload::queued);
        perRoute("serai_queue_retrying", "Objects that wait to be retried", Workload::retrying);
        perRoute("serai_passes_running", "Passes and reviews that are running", Workload::running);
        perRoute(
                "serai_longest_pass_seconds",
                "Age of the oldest running pass or review",
                load -> load.longestPass().toMillis() / 1000.0);
        perCache(
                "serai_cache_objects",
                "Objects in a cache",
                each -> each.cache().size());
        perCache(
                "serai_cache_readable",
                "0 while a cache cannot be believed",
                each -> each.cache().state().phase().known() ? 1 : 0);
        perCache(
                "serai_cache_last_contact_timestamp_seconds",
                "When the cluster last confirmed a cache",
                each -> each.lastContact().toEpochMilli() / 1000.0);
        gauge(
                "serai_members",
                "Members of the fleet",
                out -> component.clusters().directory().census().forEach((state, count) -> out.call(count, state)),
                "state");
        registry.register(new SetMetrics(component));
        perInvariant(
                "serai_invariant_holds",
                "1 while an Invariant's status says that it holds",
                status -> status.get("conditions").items().stream()
                        .filter(each -> each.get("type").text().equals("Holds")
                                && each.get("status").text().equals("True"))
                        .count());
        perInvariant(
                "serai_invariant_violations",
                "Rules that break an Invariant, or may",
                status -> status.get("violations").integer(0));
        gauge("serai_leader", "1 while this replica runs the watches", out -> out.call(component.leading() ? 1 : 0));
        gauge(
                "serai_route_file_broken",
                "1 for a route file whose present text is refused",
                out -> routes.errors().stream().map(RouteError::job).distinct().forEach(job -> out.call(1, job)),
                "file");
        Runtime jvm = Runtime.getRuntime();
        gauge(
                "serai_heap_used_bytes",
                "Heap in use, garbage included",
                out -> out.call(jvm.totalMemory() - jvm.freeMemory()));
        CounterWithCallback.builder()
                .name("serai_reloads_total")
                .help("Edits of route files")
                .labelNames("result")
                .callback(out -> {
                    out.call(routes.reloads(), "loaded");
                    out.call(routes.refusals(), "refused");
                })
                .register(registry);
    }

    /** Findings are worked out when they are scraped, so that they never hold up the graph. */
    public Metrics counting(Supplier<List<Finding>> findings) {
        gauge(
                "serai_findings",
                "Findings about objects",
                out -> findings.get().stream()
                        .collect(Collectors.groupingBy(
                                finding -> List.of(
                                        finding.reason(), finding.severity().toString()),
                                Collectors.counting()))
                        .forEach((labels, count) -> out.call(count, labels.get(0), labels.get(1))),
                "reason",
                "severity");
        return this;
    }

    String scrape() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, registry.scrape());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(StandardCharsets.UTF_8);
    }

    private void count(PassRecord pass) {
        Series its = series.computeIfAbsent(new Ending(pass.route(), pass.admission(), pass.outcome()), this::open);
        its.seconds.observe(pass.nanos() / 1e9);
        its.passes.inc();
        if (pass.outcome() == PassOutcome.FAILED) {
            errors.labelValues(pass.route()).inc();
        }
        if (pass.retry() > 0) {
            retries.labelValues(pass.route()).inc();
        }
    }

    // Errors and retries start at 0, so that a rate over them sees the first.
    private Series open(Ending ending) {
        errors.initLabelValues(ending.route);
        if (!ending.admission) {
            retries.initLabelValues(ending.route);
        }
        return new Series(
                (ending.admission ? webhookSeconds : passSeconds).labelValues(ending.route),
                passes.labelValues(ending.route, ending.outcome.toString()));
    }

    private Histogram seconds(String name, String help) {
        return Histogram.builder()
                .name(name)
                .help(help)
                .labelNames("route")
                .classicOnly()
                .classicUpperBounds(0.0005, 0.002, 0.01, 0.05, 0.25, 1, 5, 30)
                .withoutExemplars()
                .register(registry);
    }

    private Counter counter(String name, String help, String... labels) {
        return Counter.builder()
                .name(name)
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .register(registry);
    }

    private void gauge(String name, String help, Consumer<GaugeWithCallback.Callback> read, String... labels) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames(labels)
                .callback(read)
                .register(registry);
    }

    private void perRoute(String name, String help, ToDoubleFunction<Workload> value) {
        gauge(
                name,
                help,
                out -> component.allWorkloads().forEach(load -> out.call(value.applyAsDouble(load), load.route())),
                "route");
    }

    /** From the stored status, of those that have one. */
    private void perInvariant(String name, String help, ToDoubleFunction<Json> value) {
        gauge(
                name,
                help,
                out -> component.clusters().followed().stream()
                        .filter(each -> each.cluster().equals(Access.HOME)
                                && each.cache().scope().equals(Scope.all(Invariant.KIND)))
                        .flatMap(each -> each.cache().lastSeen().stream())
                        .forEach(invariant -> Optional.of(invariant.json().get("status"))
                                .filter(Json::exists)
                                .ifPresent(status -> out.call(
                                        value.applyAsDouble(status),
                                        invariant.ref().name()))),
                "invariant");
    }

    private void perCache(String name, String help, ToDoubleFunction<Followed> value) {
        gauge(
                name,
                help,
                out -> component
                        .clusters()
                        .followed()
                        .forEach(each -> out.call(
                                value.applyAsDouble(each),
                                each.cluster(),
                                each.cache().scope().kind().toString(),
                                each.cache().scope().toString())),
                "cluster",
                "kind",
                "scope");
    }
}
