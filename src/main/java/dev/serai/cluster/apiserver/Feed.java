package dev.serai.cluster.apiserver;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.KindInfo;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The list-and-watch loop that fills one cache, on a thread of its own, until that is interrupted. */
final class Feed implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger("cluster");

    // The server ends each watch in time, so a longer silence means a dead connection.
    private static final Duration WATCH = Duration.ofSeconds(8);
    private static final Duration SILENCE = WATCH.plusSeconds(3);

    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);
    private static final Duration ABSENT_PAUSE = Duration.ofSeconds(30);
    private static final int PAGE = 500;
    private static final int CRD_PAGE = 50;

    private final Connection connection;
    private final Discovery discovery;
    private final Cache cache;
    private final Kind kind;
    private long version;
    private int failures;
    private boolean complained;

    Feed(Connection connection, Discovery discovery, Cache cache) {
        this.connection = connection;
        this.discovery = discovery;
        this.cache = cache;
        this.kind = cache.scope().kind();
    }

    @Override
    public void run() {
        try {
            while (!Thread.interrupted()) {
                try {
                    follow();
                } catch (ClusterException e) {
                    Thread.sleep(failed(e).toMillis());
                } catch (RuntimeException e) {
                    Thread.sleep(failed(new ClusterException(500, e.toString())).toMillis());
                }
            }
        } catch (InterruptedException e) {
            LOG.debug("No longer following {}", cache.scope());
        }
    }

    private void follow() throws InterruptedException {
        Optional<KindInfo> info = discovery.describe(kind);
        if (info.isEmpty()) {
            cache.sawAbsence();
            recovered();
            discovery.awaitDefinition(kind, ABSENT_PAUSE);
            return;
        }
        list(info.get());
        while (discovery.describe(kind).equals(info)) {
            long began = System.nanoTime();
            watch(info.get());
            // A server that is shutting down ends each watch at once.
            Thread.sleep(Math.max(
                    0, FIRST_PAUSE.minusNanos(System.nanoTime() - began).toMillis()));
        }
    }

    private void list(KindInfo info) {
        cache.listing();
        List<Resource> objects = new ArrayList<>();
        String first = ApiPaths.query(info, cache.scope()) + "limit=" + (kind.equals(Kind.CRD) ? CRD_PAGE : PAGE);
        String next = "";
        do {
            String path = next.isEmpty() ? first : first + "&continue=" + ApiPaths.escaped(next);
            Json metadata = connection.get(
                    path, Connection.JSON, Connection.READ_PATIENCE, page -> readPage(page, info, objects));
            version = Resource.version(metadata);
            next = metadata.get("continue").text();
        } while (!next.isEmpty());
        cache.sawList(objects, version, info.revision());
    }

    // Item by item, so that no more than one object is ever held parsed. Returns the page's metadata.
    private Json readPage(JsonParser page, KindInfo info, List<Resource> objects) throws IOException {
        Json metadata = Json.ABSENT;
        page.nextToken();
        for (String field = page.nextFieldName(); field != null; field = page.nextFieldName()) {
            if (page.nextToken() == JsonToken.START_ARRAY && field.equals("items")) {
                while (page.nextToken() != JsonToken.END_ARRAY) {
                    objects.add(cache.shared(resource(info, JsonText.next(page))));
                }
            } else {
                Json value = JsonText.next(page);
                metadata = field.equals("metadata") ? value : metadata;
            }
        }
        if (!metadata.get("resourceVersion").exists()) {
            throw new IOException("what came is not a list");
        }
        return metadata;
    }

    private void watch(KindInfo info) {
        String path = ApiPaths.query(info, cache.scope()) + "watch=true&allowWatchBookmarks=true&timeoutSeconds="
                + WATCH.toSeconds() + "&resourceVersion=" + version;
        connection.get(path, Connection.JSON, SILENCE, events -> {
            while (events.nextToken() != null) {
                take(info, JsonText.next(events));
                recovered();
            }
            recovered();
            return version;
        });
    }

    private void take(KindInfo info, Json event) {
        Json object = event.get("object");
        switch (event.get("type").text()) {
            case "ADDED", "MODIFIED" -> cache.saw(resource(info, object));
            case "DELETED" -> cache.sawDeletion(resource(info, object));
            case "BOOKMARK" -> {}
            default ->
                throw new ClusterException(
                        (int) object.get("code").integer(500),
                        object.get("message").text("the watch failed"));
        }
        version = Resource.version(object.get("metadata"));
    }

    private Resource resource(KindInfo info, Json object) {
        if (object.get("kind").exists() && !kind.equals(Kind.CRD)) {
            return Resource.of(kind, object);
        }
        // The items of a built-in list do not say what they are.
        Map<String, Object> whole = new LinkedHashMap<>();
        whole.put("apiVersion", info.apiVersion());
        whole.put("kind", kind.name());
        object.fields().forEach((key, member) -> whole.put(key, member.value()));
        if (kind.equals(Kind.CRD)) {
            dropSchemas(object);
        }
        return Resource.of(kind, Json.of(whole));
    }

    // They are most of a cluster's CRD bytes, and nothing reads them.
    private static void dropSchemas(Json crd) {
        for (Json served : crd.get("spec", "versions").items()) {
            if (served.value() instanceof Map<?, ?> fields) {
                fields.remove("schema");
            }
        }
        if (crd.get("metadata", "annotations").value() instanceof Map<?, ?> annotations) {
            annotations.remove(Metadata.LAST_APPLIED);
        }
    }

    private void recovered() {
        cache.sawContact();
        failures = 0;
        if (complained) {
            complained = false;
            LOG.info("{} can be read again", cache.scope());
        }
    }

    /** Returns how long to wait before listing again. */
    private Duration failed(ClusterException failure) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        boolean moved = failure instanceof Connection.NoSuchPath;
        if (moved) {
            discovery.forget(kind);
        }
        // An expired watch, or a CRD in the act of coming or going, is routine the first time.
        boolean routine = ++failures == 1 && (moved || failure.code() == ClusterException.GONE);
        if (!routine) {
            boolean forbidden = failure.code() == ClusterException.FORBIDDEN;
            String reason = failure.getMessage() + (forbidden ? "; " + missingRule() : "");
            cache.sawFailure(failure.code(), reason);
            // The server answers 429 until it has filled its own cache of a new kind.
            if (!complained && (failures > 2 || failure.code() != ClusterException.TOO_MANY_REQUESTS)) {
                complained = true;
                LOG.warn("Cannot read {} on {}: {}", cache.scope(), connection.address(), Text.line(reason));
            }
        }
        long pause = Math.min(LONGEST_PAUSE.toMillis(), FIRST_PAUSE.toMillis() << Math.min(failures - 1, 10));
        long jittered = ThreadLocalRandom.current().nextLong(pause / 2, pause);
        return Duration.ofMillis(Math.max(jittered, failure.retryAfter().toMillis()));
    }

    private String missingRule() {
        String plural;
        try {
            plural = discovery.describe(kind).map(KindInfo::plural).orElse(kind.name());
        } catch (ClusterException e) {
            return "grant the discovery API (the role system:discovery)";
        }
        return "grant {apiGroups: [" + Text.quote(kind.group()) + "], resources: [" + plural
                + "], verbs: [list, watch]}";
    }
}
