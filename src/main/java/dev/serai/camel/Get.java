package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.cluster.ObjectStore;
import dev.serai.cluster.Query;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.LazyObject;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import java.util.Optional;
import org.apache.camel.Exchange;

/** {@code cluster:get}: one object, or null if it is confirmed absent. */
final class Get extends Step {
    private final boolean live;

    Get(ClusterEndpoint endpoint) {
        super(endpoint);
        this.live = options.flag(Option.LIVE);
        options.constant(Option.SELECTOR);
        if (!options.has(Option.NAME)) {
            options.require(Option.NAME);
        }
    }

    @Override
    void process(Exchange exchange, Pass pass) throws InterruptedException {
        String name = options.text(Option.NAME, exchange);
        if (name.isEmpty() || declaresNothing()) {
            exchange.getMessage().setBody(null);
            return;
        }
        Kind kind = kind(exchange, "");
        Query query = Query.named(namespace(exchange, pass), name);
        record(pass, kind, query, true);
        Optional<Resource> answer = live ? fetch(pass, kind, query) : cached(pass, kind, query);

        // A cluster-scoped object is not in the namespace that the look-up assumed.
        Query shown =
                answer.map(found -> Query.named(found.ref().namespace(), name)).orElse(query);
        trace(pass, kind, shown, (answer.isPresent() ? "found" : "absent") + (live ? " (live)" : ""));
        answer.ifPresent(pass.trace()::guard);
        exchange.getMessage()
                .setBody(answer.map(object -> new LazyObject(object, ignored)).orElse(null));
    }

    // A later write must be guarded by the version that the route decided from, so the pass keeps its first answer.
    private Optional<Resource> cached(Pass pass, Kind kind, Query query) throws InterruptedException {
        Optional<Resource> found = find(pass, kind, query, true).stream().findFirst();
        if (!scope().selector().equals(Selector.ALL)) {
            return found;
        }
        Ref ref = found.map(Resource::ref).orElseGet(() -> ref(pass, kind, query));
        Optional<Resource> earlier = pass.seen(cluster, ref);
        if (earlier != null) {
            return earlier;
        }
        pass.saw(cluster, ref, found);
        return found;
    }

    private Optional<Resource> fetch(Pass pass, Kind kind, Query query) {
        Ref ref = ref(pass, kind, query);
        Optional<Resource> found = port(pass).fetch(ref);
        Pass.Subject subject = pass.subject();
        // The watched object is written only from the version that the message brought.
        if (subject == null
                || !subject.cluster().equals(cluster)
                || !subject.object().ref().equals(ref)) {
            pass.saw(cluster, ref, found);
        }
        return found.filter(scope().selector()::matches);
    }

    private Ref ref(Pass pass, Kind kind, Query query) {
        boolean namespaced = query.namespace().isEmpty()
                || port(pass).describe(kind).map(KindInfo::namespaced).orElse(true);
        return new Ref(kind, namespaced ? query.namespace() : "", query.name());
    }

    private ObjectStore port(Pass pass) {
        return component.clusters().named(cluster, pass);
    }
}
