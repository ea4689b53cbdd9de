package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.cluster.Query;
import dev.serai.resource.Json;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.Optional;
import org.apache.camel.Exchange;

/** {@code cluster:delete}: deletes the object in the body, if there is one. With a UID, it spares a namesake. */
final class Delete extends ObjectStep {
    Delete(ClusterEndpoint endpoint) {
        super(endpoint);
    }

    @Override
    void write(Exchange exchange, Pass pass, Writer writer) throws InterruptedException {
        Json body = body(exchange);
        if (!body.exists()) {
            return;
        }
        Ref named = ref(exchange, pass, body);
        Query query = Query.named(named.namespace(), named.name());
        record(pass, named.kind(), query, false);
        Optional<KindInfo> info = writer.port().describe(named.kind());
        Ref ref = info.map(served -> declared(named, served)).orElse(named);
        Optional<Resource> seen = pass.seen(cluster, ref);
        Optional<Resource> current = seen != null
                ? seen
                : find(pass, ref.kind(), query, false).stream().findFirst();
        String uid = body.get("metadata", "uid").text();
        if (current.isPresent() && (uid.isEmpty() || uid.equals(current.get().uid()))) {
            exchange.getMessage().setHeader(Headers.WRITTEN, writer.delete(current.get(), scope().selector()::matches));
        }
    }
}
