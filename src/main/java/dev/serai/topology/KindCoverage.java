package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.policy.Catalogue;
import dev.serai.readers.Readers;
import dev.serai.readers.core.CoreReader;
import dev.serai.resource.Kind;
import dev.serai.resource.Snapshot;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Decides whether a graph may be published although some kinds could not be read. It must never shrink for that. */
final class KindCoverage {
    private static final List<Kind> REQUIRED =
            List.of(GatewayApi.GATEWAY_CLASS, GatewayApi.GATEWAY, GatewayApi.HTTP_ROUTE);

    private KindCoverage() {}

    /**
     * @param published whether the graph has drawn on a kind
     * @throws UnreadableException unless each unreadable kind is optional, forbidden and not in the graph
     */
    static void require(Snapshot snapshot, Predicate<Kind> published) {
        new TreeMap<>(snapshot.unreadable()).forEach((kind, failure) -> {
            if (!failure.forbidden() || REQUIRED.contains(kind) || published.test(kind)) {
                throw failure;
            }
        });
    }

    /** The kinds that have objects, and CRDs if one of those kinds is known only by its CRD's label. */
    static Set<Kind> drawnOn(Snapshot snapshot) {
        Set<Kind> kinds = new HashSet<>();
        snapshot.objects().forEach((kind, objects) -> {
            // The graph's own ConfigMap must change nothing by coming to exist, and pods are not drawn.
            if (!objects.isEmpty() && !CoreReader.PODS.contains(kind) && !kind.equals(Kind.CONFIG_MAP)) {
                kinds.add(kind);
            }
        });
        if (kinds.stream()
                .anyMatch(kind -> snapshot.labelled().contains(kind)
                        && !Readers.KINDS.contains(kind)
                        && Catalogue.packed().find(kind) == null)) {
            kinds.add(Kind.CRD);
        }
        return kinds;
    }
}
