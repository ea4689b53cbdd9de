package dev.serai.cluster.apiserver;

import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Event;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Ref;
import io.fabric8.kubernetes.api.model.MicroTime;
import io.fabric8.kubernetes.api.model.ObjectReferenceBuilder;
import io.fabric8.kubernetes.api.model.events.v1.EventBuilder;
import io.fabric8.kubernetes.api.model.events.v1.EventSeries;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelExecutionException;
import org.apache.camel.Endpoint;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.kubernetes.KubernetesConstants;
import org.jspecify.annotations.Nullable;

/**
 * Sends Events through camel-kubernetes. An Event's name follows from its content, so a repeat is counted on the first
 * one, across restarts too. Repeats are sent ever less often, down to one in ten minutes.
 */
final class Events {
    private static final DateTimeFormatter MICROS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'").withZone(ZoneOffset.UTC);
    private static final Duration FIRST_QUIET = Duration.ofSeconds(2);
    private static final Duration LONGEST_QUIET = Duration.ofMinutes(10);
    private static final int REMEMBERED = 4096;

    private final Connection connection;
    private final ProducerTemplate camel;
    private final Endpoint create;
    private final Endpoint update;
    private final Map<String, Repeats> repeats = new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<String, Repeats> eldest) {
            return size() > REMEMBERED;
        }
    };

    private record Repeats(int unsent, Instant quietUntil, Duration nextQuiet) {}

    Events(Connection connection, CamelContext context, String clientName) {
        this.connection = connection;
        this.camel = context.createProducerTemplate();
        // Resolved once, since Camel would make and keep a new endpoint for each send by URI.
        String uri = "kubernetes-events:///?kubernetesClient=#" + clientName + "&operation=";
        this.create = context.getEndpoint(uri + "createEvent");
        this.update = context.getEndpoint(uri + "updateEvent");
    }

    void record(Event event) {
        Ref about = event.about().ref();
        String stem = about.name().replaceAll("[^a-z0-9]+", "-").replaceAll("^-|(?<=.{200}).*", "");
        String name = (stem.isEmpty() ? "serai" : stem.replaceFirst("-$", "")) + "."
                + JsonText.digest(List.of(event.about().uid(), event.type(), event.reason(), event.message()));
        int count = due(name, Instant.now());
        if (count > 0) {
            try {
                // The API keeps the Events of cluster-scoped objects in "default".
                send(event, about.namespace().isEmpty() ? "default" : about.namespace(), name, count);
            } catch (ClusterException e) {
                forget(name);
                throw e;
            }
        }
    }

    /** How many occurrences to send now; none while the Event is held back. */
    private synchronized int due(String name, Instant now) {
        Repeats past = repeats.getOrDefault(name, new Repeats(0, now, FIRST_QUIET));
        if (now.isBefore(past.quietUntil)) {
            repeats.put(name, new Repeats(past.unsent + 1, past.quietUntil, past.nextQuiet));
            return 0;
        }
        Duration longer = past.nextQuiet.multipliedBy(4);
        repeats.put(
                name,
                new Repeats(0, now.plus(past.nextQuiet), longer.compareTo(LONGEST_QUIET) < 0 ? longer : LONGEST_QUIET));
        return past.unsent + 1;
    }

    private synchronized void forget(String name) {
        repeats.remove(name);
    }

    private void send(Event event, String namespace, String name, int count) {
        Json stored = stored(namespace, name);
        String now = MICROS.format(Instant.now());
        long total = count + (stored == null ? 0 : stored.get("series", "count").integer(1));
        Ref about = event.about().ref();
        // All but the series is immutable, so a repeat must send the rest as it was.
        EventBuilder body = new EventBuilder()
                .withEventTime(new MicroTime(
                        stored == null ? now : stored.get("eventTime").text()))
                .withSeries(total > 1 ? new EventSeries(Math.toIntExact(total), new MicroTime(now)) : null)
                .withType(event.type().name())
                .withReason(event.reason())
                .withNote(event.message())
                .withAction("Reconcile")
                .withReportingController("serai.dev/serai")
                .withReportingInstance(Connection.MANAGER)
                .withRegarding(new ObjectReferenceBuilder()
                        .withApiVersion(
                                stored == null
                                        ? event.about().json().get("apiVersion").text()
                                        : stored.get("regarding", "apiVersion").text())
                        .withKind(about.kind().name())
                        .withNamespace(about.namespace().isEmpty() ? null : about.namespace())
                        .withName(about.name())
                        .withUid(event.about().uid())
                        .build());
        try {
            camel.sendBodyAndHeaders(
                    stored == null ? create : update,
                    body,
                    Map.of(
                            KubernetesConstants.KUBERNETES_EVENT_NAME, name,
                            KubernetesConstants.KUBERNETES_NAMESPACE_NAME, namespace));
        } catch (CamelExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw cause instanceof KubernetesClientException refused && refused.getStatus() != null
                    ? new ClusterException(
                            refused.getCode(), refused.getStatus().getMessage())
                    : new ClusterException(ClusterException.NO_ANSWER, "cannot send an Event: " + cause.getMessage());
        }
    }

    private @Nullable Json stored(String namespace, String name) {
        try {
            return connection.get("/apis/events.k8s.io/v1/namespaces/" + namespace + "/events/" + name);
        } catch (ClusterException e) {
            if (e.code() == ClusterException.NOT_FOUND) {
                return null;
            }
            throw e;
        }
    }
}
