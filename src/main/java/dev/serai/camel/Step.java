package dev.serai.camel;

import dev.serai.camel.Clusters.Followed;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultProducer;

/** A {@code cluster:} step. While its route runs it keeps the cache that it declares, so a standby's are warm too. */
abstract class Step extends DefaultProducer {
    final Options options;
    final ClusterComponent component;
    final String cluster;

    private final List<Access> declared;
    private final Map<Kind, Followed> kept = new ConcurrentHashMap<>();

    Step(ClusterEndpoint endpoint) {
        super(endpoint);
        this.options = endpoint.options();
        this.component = endpoint.component();
        this.cluster = options.constant(Option.CLUSTER);
        this.declared = endpoint.access();
    }

    abstract void process(Exchange exchange, Pass pass) throws Exception;

    @Override
    public final void process(Exchange exchange) throws Exception {
        Pass pass = Pass.of(exchange);
        process(exchange, pass != null ? pass : component.passOutsideWatch(exchange));
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        declared.stream().filter(access -> !access.wholeGroup()).forEach(access -> keep(access.scope()));
    }

    @Override
    protected void doStop() throws Exception {
        kept.values().forEach(component.clusters()::unfollow);
        kept.clear();
        super.doStop();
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
        List<Resource> found = record(pass, kind, query, asked).cache().find(query);
        found.forEach(pass.trace()::guard);
        return found;
    }

    /** Makes a change to the answer queue the pass again. */
    final Followed record(Pass pass, Kind kind, Query query, boolean asked) throws InterruptedException {
        Followed followed = kept.get(kind);
        if (followed == null) {
            // The cache of a kind that is named at run time lasts as long as some key's last pass has read it.
            Scope scope = new Scope(kind, scope().namespace(), scope().name(), scope().selector());
            followed = component.clusters().follow(cluster, scope);
            if (!pass.borrow(followed)) {
                keep(scope);
                component.clusters().unfollow(followed);
            }
        }
        followed.started();
        pass.willRead(followed, query, asked);
        return followed;
    }

    private void keep(Scope scope) {
        kept.computeIfAbsent(scope.kind(), kind -> component.clusters().follow(cluster, scope));
    }

    /** The namespace of the option, or else that of the object that the message is about. */
    final String namespace(Exchange exchange, Pass pass) {
        String given = options.text(Option.NAMESPACE, exchange);
        return given.isEmpty() ? pass.trace().namespace() : given;
    }
}
