package dev.serai.console;

import dev.serai.camel.Access;
import dev.serai.camel.ClusterComponent;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Text;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** {@code /api/passes}, {@code /api/history} and {@code /api/rerun}. All take the parts of a {@link PassFilter}. */
final class TraceApi {
    static final int MOST_READERS = 16;

    private final ClusterComponent component;
    private final Supplier<Optional<Leader>> leader;
    private final String process = UUID.randomUUID().toString();
    private final Semaphore readers = new Semaphore(MOST_READERS);

    TraceApi(ClusterComponent component, Supplier<Optional<Leader>> leader) {
        this.component = component;
        this.leader = leader;
    }

    /** Also takes {@code tail}, {@code follow}, {@code running}, {@code unsure} and {@code standby}. Fails only before anything is sent. */
    Future<?> passes(Context context, Parameters asked, HttpServerResponse response) {
        int tail = asked.count("tail", Integer.MAX_VALUE);
        return context.executeBlocking(() -> filter(asked), false).map(filter -> {
            if (!readers.tryAcquire()) {
                throw new Refusal(429, MOST_READERS + " traces are open already; close one.");
            }
            StreamNotices notices = new StreamNotices(component, leader, filter, asked);
            new TraceStream(context, response, notices, asked.text("follow").equals("true"))
                    .start(component.traces(), filter, tail, readers::release);
            return filter;
        });
    }

    /** Also takes {@code tail}, {@code after} and {@code before}. */
    PassHistory history(Parameters asked) {
        return PassHistory.of(component, process, filter(asked), asked);
    }

    Map<String, Integer> rerun(Parameters asked) {
        PassFilter filter = filter(asked);
        if (!filter.picksObjects() && filter.route().isEmpty()) {
            throw new Refusal(400, "Say what to rerun: an object, a namespace or a route.");
        }
        if (!component.leading()) {
            throw new Refusal(409, Leader.standby(leader.get()));
        }
        int queued = component.rerun(filter.route(), filter::picks, filter.rerunCause());
        if (queued == 0) {
            throw new Refusal(404, "No watch holds such an object; check its name, its namespace and the route.");
        }
        return Map.of("queued", queued);
    }

    private PassFilter filter(Parameters asked) {
        String route = asked.text("route");
        Set<String> routes = PassHistory.routes(component);
        if (!route.isEmpty() && !routes.contains(route)) {
            throw new Refusal(
                    404,
                    "There is no route " + Text.quote(route) + "; choose among " + String.join(", ", routes) + ".");
        }
        String kind = asked.text("kind");
        return new PassFilter(
                route,
                kind.isEmpty() ? Set.of() : kindsCalled(kind),
                asked.text("namespace"),
                asked.text("name"),
                asked.text("subject").strip(),
                asked.text("outcome"),
                asked.text("wrote").equals("true"));
    }

    private Set<Kind> kindsCalled(String typed) {
        Set<KindInfo> known = new HashSet<>(KnownKinds.all());
        component
                .clusters()
                .followed()
                .forEach(each ->
                        known.add(describe(each.cluster(), each.cache().scope().kind())));
        component.admissions().hooks().forEach(hook -> known.add(describe(Access.HOME, hook.kind())));
        Set<Kind> meant = new HashSet<>();
        known.stream().filter(info -> info.isCalled(typed)).forEach(info -> meant.add(info.kind()));
        if (meant.isEmpty()) {
            throw new Refusal(404, "No route knows a kind " + Text.quote(typed) + "; write it as kubectl takes it.");
        }
        return meant;
    }

    // A trace is most wanted when the cluster is in trouble, and then the kind's own name has to do.
    private KindInfo describe(String clusterName, Kind kind) {
        Cluster cluster = component.clusters().named(clusterName);
        KindInfo bare = new KindInfo(kind, "", kind.name(), true, false, List.of(), "");
        try {
            Optional<KindInfo> served = cluster.describe(kind);
            return served.orElse(bare);
        } catch (ClusterException e) {
            return bare;
        }
    }
}
