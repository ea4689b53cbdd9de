package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.cluster.Query;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.Exchange;

/** {@code cluster:list}: the matching objects, by namespace and name. */
final class ListStep extends Step {
    private final String field;

    ListStep(ClusterEndpoint endpoint) {
        super(endpoint);
        this.field = options.constant(Option.FIELD);
        if (options.has(Option.FIELD) || options.has(Option.VALUE)) {
            options.require(Option.FIELD, Option.VALUE);
        }
    }

    @Override
    void process(Exchange exchange, Pass pass) throws InterruptedException {
        Kind kind = kind(exchange, "");
        Query query = new Query(
                options.text(Option.NAMESPACE, exchange),
                "",
                // A constant selector has narrowed the cache already.
                options.varies(Option.SELECTOR)
                        ? Selector.parse(options.text(Option.SELECTOR, exchange))
                        : Selector.ALL,
                field,
                options.text(Option.VALUE, exchange));
        List<Resource> found = find(pass, kind, query, true);
        pass.trace().read(cluster, kind, query, found.size() + " found");
        exchange.getMessage()
                .setBody(new ArrayList<>(found.stream().map(Resource::toMap).toList()));
    }
}
