package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.camel.pass.Place;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Query;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import dev.serai.resource.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** {@code cluster:apply}: makes an object as the body says, and sends nothing if it is so already. */
final class Apply extends ObjectStep {
    private static final int ATTEMPTS = 3;
    private static final List<String> SERVER_OWNED =
            List.of("resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "managedFields");

    private final List<String> whole;
    private final boolean owned;

    Apply(ClusterEndpoint endpoint) {
        super(endpoint);
        this.whole = options.list(Option.WHOLE);
        this.owned = options.flag(Option.OWNED);
        if (owned) {
            options.constant(Option.KIND);
            options.require(Option.KIND);
            options.refuse("does not go with owned", Option.SELECTOR);
        }
    }

    @Override
    void write(Exchange exchange, Pass pass, Writer writer) throws InterruptedException {
        Json body = body(exchange);
        if (!body.exists()) {
            throw new IllegalArgumentException(options + " needs an object as the body, but there is none");
        }
        Ref named = ref(exchange, pass, body);
        Query query = Query.named(named.namespace(), named.name());
        Optional<Resource> cached =
                find(pass, named.kind(), query, false).stream().findFirst();
        KindInfo info = writer.port()
                .describe(named.kind())
                .orElseThrow(() -> new ClusterException(
                        ClusterException.NOT_FOUND, named.kind() + " is not installed in the " + cluster + " cluster"));
        Ref ref = declared(named, info);
        Map<String, Object> object = normalized(body, ref, info);
        if (owned) {
            requireAwaited(exchange);
            if (!Ownership.mark(object, pass, cluster)) {
                return;
            }
        }
        pass.wants(cluster, ref);
        try {
            Resource stored = reconcile(exchange, pass, writer, new Desired(Json.of(object), whole, info), cached);
            exchange.getMessage().setBody(stored == null ? null : stored.toMap());
        } catch (NameTakenException e) {
            writer.warn(e.namesake, "NameTaken", String.valueOf(e.getMessage()));
            ClusterException refusal = new ClusterException(ClusterException.FORBIDDEN, String.valueOf(e.getMessage()));
            Place place = Place.find(exchange);
            if (!owned || place == null || !place.isBranch()) {
                throw refusal;
            }
            // Failing here would keep the other branches' objects from being pruned for as long as the namesake stays.
            pass.clashed(refusal);
        }
    }

    private @Nullable Resource reconcile(
            Exchange exchange, Pass pass, Writer writer, Desired desired, Optional<Resource> cached) {
        Ref ref = Ref.of(desired.object());
        String uid = desired.object().get("metadata", "uid").text();
        Optional<Resource> seen = pass.seen(cluster, ref);
        Optional<Resource> current = seen != null ? seen : cached;
        // A narrowed cache cannot show what stands in the way, and a retry should not knock on it again.
        if (current.isEmpty()
                && seen == null
                && pass.trace().isRetry()
                && !scope().selector().equals(Selector.ALL)) {
            current = writer.port().fetch(ref);
        }
        for (int attempt = 1; ; attempt++) {
            if (!uid.isEmpty() && !current.map(Resource::uid).orElse("").equals(uid)) {
                pass.supersede(exchange);
                return null;
            }
            try {
                Resource over = current.orElse(null);
                return over == null
                        ? send(exchange, writer, desired, null)
                        : over.whileParsed(() -> send(exchange, writer, desired, over));
            } catch (ClusterException e) {
                boolean stale = e.code() == ClusterException.CONFLICT || current.isPresent() && Writer.isStale(e);
                if (!stale) {
                    throw e;
                }
                // The route decided from what it saw, so it must decide again.
                if (seen != null || attempt == ATTEMPTS) {
                    pass.supersede(exchange);
                    return null;
                }
            }
            current = writer.port().fetch(ref);
        }
    }

    private Resource send(Exchange exchange, Writer writer, Desired desired, @Nullable Resource current) {
        Json before = current == null ? Json.ABSENT : current.json();
        requireWithinAccess(current, desired.object());
        if (current != null && isOnMember() && writer.hasJustWritten(current, desired.object())) {
            exchange.getMessage().setHeader(Headers.WRITTEN, true);
            return desired.isMetBy(before) ? current : accept(writer, desired, current, before);
        }
        if (current != null && desired.isMetBy(before)) {
            return current;
        }
        Json wanted = desired.over(before);
        Resource stored = current == null
                ? writer.create(wanted, desired.object())
                : writer.update(current, wanted, desired.object());
        exchange.getMessage().setHeader(Headers.WRITTEN, true);
        Json after = stored.json();
        return desired.isMetBy(after) ? stored : accept(writer, desired, stored, after);
    }

    private static Resource accept(Writer writer, Desired desired, Resource stored, Json after) {
        try {
            return writer.complete(stored, desired.accepting(after), desired.object());
        } catch (ClusterException e) {
            // Whoever wrote in between, such as Gatekeeper with a status, has queued the next pass.
            if (Writer.isStale(e)) {
                return stored;
            }
            throw e;
        }
    }

    private Map<String, Object> normalized(Json body, Ref ref, KindInfo info) {
        Map<String, Object> object = JsonText.reparsed(body.value()).toMap();
        String apiVersion = body.get("apiVersion").text(info.apiVersion());
        if (!apiVersion.equals(info.apiVersion())) {
            throw new IllegalArgumentException(options + " writes " + ref.kind().name() + " as " + info.apiVersion()
                    + ", not " + Text.quote(apiVersion) + "; use that version, or leave apiVersion out");
        }
        Map<String, Object> metadata = Json.of(object).get("metadata").toMap();
        metadata.keySet().removeAll(SERVER_OWNED);
        metadata.remove("namespace");
        metadata.put("name", ref.name());
        if (info.namespaced()) {
            metadata.put("namespace", ref.namespace());
        }
        if (metadata.get("annotations") instanceof Map<?, ?> annotations) {
            annotations.remove(Desired.APPLIED);
        }
        if (info.hasStatus()) {
            object.remove("status");
        }
        object.put("apiVersion", apiVersion);
        object.put("kind", ref.kind().name());
        object.put("metadata", metadata);
        return object;
    }

    // What someone else made is never taken over, since it would later be deleted.
    private void requireWithinAccess(@Nullable Resource current, Json desired) {
        Selector selector = scope().selector();
        if (current == null) {
            if (!selector.equals(Selector.ALL)
                    && !selector.matches(Resource.of(Ref.of(desired).kind(), desired))) {
                throw new IllegalArgumentException(options + " declares the selector " + selector
                        + ", but the labels of the new object do not match it");
            }
        } else if (owned ? !Ownership.isOurs(current.json(), desired) : !selector.matches(current)) {
            throw new NameTakenException(
                    current, owned ? "was not made by this route" : "lacks the labels of the selector " + selector);
        }
    }

    private static final class NameTakenException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Resource namesake;

        NameTakenException(Resource namesake, String why) {
            super(namesake.ref() + " exists and " + why + "; delete it or choose another name");
            this.namesake = namesake;
        }
    }
}
