package dev.serai.camel;

import dev.serai.camel.pass.IgnoredFields;
import dev.serai.camel.pass.MemberWaitException;
import dev.serai.camel.pass.Pass;
import dev.serai.camel.pass.Place;
import dev.serai.camel.pass.Reads.Read;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.resource.Kind;
import dev.serai.resource.Redaction;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import dev.serai.resource.Text;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultProducer;

/** A {@code cluster:} step. While its route runs it keeps the cache that it declares, so a standby's are warm too. */
abstract class Step extends DefaultProducer {
    final Options options;
    final ClusterComponent component;
    final String cluster;

    private final List<Access> declared;
    private final StepCaches caches;
    final IgnoredFields ignored;

    Step(ClusterEndpoint endpoint) {
        super(endpoint);
        this.options = endpoint.options();
        this.component = endpoint.component();
        this.cluster = options.constant(Option.CLUSTER);
        this.declared = endpoint.access();
        this.ignored = options.ignored();
        this.caches = new StepCaches(component.clusters(), cluster);
    }

    abstract void process(Exchange exchange, Pass pass) throws Exception;

    @Override
    public final void process(Exchange exchange) throws Exception {
        Place place = Place.find(exchange);
        try {
            if (place != null && isOnMember()) {
                place.requireAwaited(options + " on a member");
            }
            process(exchange, place != null ? place.pass() : component.passOutsideWatch(exchange));
        } catch (MemberWaitException e) {
            exchange.setRouteStop(true);
        }
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        openCaches();
    }

    void openCaches() {
        declared.stream()
                .filter(access -> !access.wholeGroup() && !isOnMember())
                .forEach(access -> caches.keep(access.scope()));
    }

    @Override
    protected void doStop() throws Exception {
        closeCaches();
        super.doStop();
    }

    void closeCaches() {
        caches.close();
    }

    final boolean isOnMember() {
        return cluster.equals(Access.MEMBER);
    }

    final void requireAdmission(Pass pass) {
        if (!pass.trace().isAdmission()) {
            throw new IllegalStateException(options + " answers a webhook, so its route must start from cluster:admit");
        }
    }

    final Scope scope() {
        return declared.get(0).scope();
    }

    final boolean declaresNothing() {
        return declared.isEmpty();
    }

    /** The kind for this message: the declared one, or one of the declared group. */
    final Kind kind(Exchange exchange, String otherwise) {
        if (!declared.get(0).wholeGroup()) {
            return scope().kind();
        }
        String text = options.has(Option.KIND) ? options.text(Option.KIND, exchange) : otherwise;
        String group = scope().kind().group();
        Kind kind = Kind.parse(text.contains(".") ? text : text + "." + group);
        if (!kind.group().equals(group)) {
            throw options.bad(Option.KIND, "is " + Text.quote(text) + ", outside the declared group " + group);
        }
        return kind;
    }

    /** A recorded look-up in the cache. */
    final List<Resource> find(Pass pass, Kind kind, Query query, boolean asked) throws InterruptedException {
        if (isOnMember()) {
            List<Resource> there = pass.member()
                    .started(recordOnMember(pass, kind, query, asked))
                    .find(query);
            there.forEach(pass.trace()::guard);
            return there;
        }
        List<Resource> found = caches.read(pass, scope(kind), cache -> {
            pass.willRead(new Read(cache, query, asked, ignored));
            return cache.find(query);
        });
        found.forEach(pass.trace()::guard);
        return found;
    }

    /** Makes a change to the answer queue the pass again, without needing the answer. */
    final void record(Pass pass, Kind kind, Query query, boolean asked) throws InterruptedException {
        if (isOnMember()) {
            recordOnMember(pass, kind, query, asked);
            return;
        }
        caches.read(pass, scope(kind), cache -> {
            pass.willRead(new Read(cache, query, asked, ignored));
            return List.of();
        });
    }

    private Cache recordOnMember(Pass pass, Kind kind, Query query, boolean asked) {
        Cache cache = pass.member().follow(scope(kind));
        pass.willRead(new Read(cache, query, asked, ignored));
        return cache;
    }

    final Scope scope(Kind kind) {
        return new Scope(kind, scope().namespace(), scope().name(), scope().selector());
    }

    /** The look-up as its answer must be read: with the constant selector that has narrowed the cache. */
    private Query narrowed(Query query) {
        return query.selector().equals(Selector.ALL)
                ? new Query(query.namespace(), query.name(), scope().selector(), query.field(), query.value())
                : query;
    }

    /** Puts a look-up into the trace. What it asked for stays out if a Secret may have gone into that. */
    final void trace(Pass pass, Kind kind, Query query, String answer) {
        boolean hidden = pass.trace().isVeiled()
                && options.operation().options().stream().anyMatch(options::varies);
        pass.trace().read(cluster, kind, hidden ? Query.named("", Redaction.HIDDEN) : narrowed(query), answer);
    }

    /** The namespace of the option, or else that of the object that the message is about. */
    final String namespace(Exchange exchange, Pass pass) {
        String given = options.text(Option.NAMESPACE, exchange);
        return given.isEmpty() ? pass.trace().namespace() : given;
    }
}
