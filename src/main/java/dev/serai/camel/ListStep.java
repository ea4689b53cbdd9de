package dev.serai.camel;

import dev.serai.camel.Clusters.Followed;
import dev.serai.camel.pass.MemberPort;
import dev.serai.camel.pass.Pass;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.LazyObject;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;

/** {@code cluster:list}: the matching objects, by namespace and name. */
final class ListStep extends Step {
    private final String field;
    private final boolean live;

    ListStep(ClusterEndpoint endpoint) {
        super(endpoint);
        this.field = options.constant(Option.FIELD);
        this.live = options.flag(Option.LIVE);
        if (!isOnMember()) {
            options.refuse("needs cluster: member", Option.LIVE);
        }
        if (options.has(Option.FIELD) || options.has(Option.VALUE)) {
            options.require(Option.FIELD, Option.VALUE);
        }
    }

    @Override
    void process(Exchange exchange, Pass pass) throws InterruptedException {

        Query query = new Query(
                options.text(Option.NAMESPACE, exchange),
                "",
                // A constant selector has narrowed the cache already.
                options.varies(Option.SELECTOR)
                        ? Selector.parse(options.text(Option.SELECTOR, exchange))
                        : Selector.ALL,
                field,
                options.text(Option.VALUE, exchange));
        List<Kind> kinds = options.has(Option.KIND) ? List.of(kind(exchange, "")) : group(pass, query);
        List<Map<String, Object>> objects = new ArrayList<>();
        for (Kind kind : kinds) {
            List<Resource> found = live ? ask(pass, kind, query) : find(pass, kind, query, true);
            if (isOnMember() && !live && query.equals(Query.ALL) && scope(kind).equals(Scope.all(kind))) {
                pass.sawAll(cluster, kind, found);
            }
            trace(pass, kind, query, found.size() + " found" + (live ? " (live)" : ""));
            found.forEach(object -> objects.add(new LazyObject(object, ignored)));
        }
        exchange.getMessage().setBody(objects);
    }

    /** The custom kinds in the declared group. */
    private List<Kind> group(Pass pass, Query query) throws InterruptedException {
        if (isOnMember()) {
            return groupOnMember(pass, query);
        }
        Query inGroup =
                new Query("", "", Selector.ALL, "spec.group", scope().kind().group());
        Followed definitions = component.clusters().follow(cluster, Scope.all(Kind.CRD));
        boolean leased = pass.lease(() -> component.clusters().unfollow(definitions));
        try {
            pass.willRead(definitions.started(), inGroup, true);
            return definitions.cache().find(inGroup).stream()
                    .map(crd -> KindInfo.definedBy(crd.json()))
                    .toList();
        } finally {
            if (!leased) {
                component.clusters().unfollow(definitions);
            }
        }
    }

    /** All their caches are opened before the pass waits for any. */
    private List<Kind> groupOnMember(Pass pass, Query query) throws InterruptedException {
        MemberPort member = pass.member();
        Cache definitions = member.follow(Scope.all(Kind.CRD));
        pass.willRead(definitions, Query.ALL, true);
        // An unknown cache throws here, and must not pass for a group without kinds.
        member.started(definitions).find(Query.named("", scope().kind().group()));
        List<Kind> kinds = List.copyOf(member.kindsOf(scope().kind().group()));
        for (Kind kind : kinds) {
            record(pass, kind, query, true);
        }
        return kinds;
    }

    private List<Resource> ask(Pass pass, Kind kind, Query query) throws InterruptedException {
        record(pass, kind, query, true);
        List<Resource> found =
                pass.member().list(scope(kind)).stream().filter(query::matches).toList();
        found.forEach(pass.trace()::guard);
        return found;
    }
}
