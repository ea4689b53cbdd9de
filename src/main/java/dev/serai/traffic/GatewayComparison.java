package dev.serai.traffic;

import dev.serai.model.Backend;
import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Port;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.RuleHolder;
import dev.serai.model.UrlChange;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends witnesses of all that one gateway serves through another of the same model. */
public final class GatewayComparison {
    private static final List<String> FURTHER = List.of("/", "/any", "/any/more", "any");

    private final Model model;
    private final Router from;
    private final Router to;

    /** @param after null if the other gateway has no listener for it */
    public record Pair(Delivery before, @Nullable Delivery after) {}

    /** @param complete false if some requests may behave like none of these */
    public record HostPairs(String hostname, List<Pair> pairs, boolean complete) {}

    public GatewayComparison(Model model, Router from, Router to) {
        this.model = model;
        this.from = from;
        this.to = to;
    }

    /** @param asked hosts or wildcards; none for all */
    public void sweep(List<String> asked, Consumer<HostPairs> judge) {
        for (Port port :
                listeners(from).stream().map(Listener::port).distinct().sorted().toList()) {
            Set<String> hostnames = new TreeSet<>(asked);
            for (Router router : List.of(from, to)) {
                for (Listener listener : listeners(router)) {
                    if (listener.port().equals(port)) {
                        hostnames.add(listener.hostname());
                        router.hostnames(listener)
                                .forEach(name -> hostnames.add(Hostnames.narrower(listener.hostname(), name)));
                    }
                }
            }
            List<HostRegion> regions = hostnames.stream()
                    .filter(name ->
                            asked.isEmpty() || asked.stream().anyMatch(pattern -> Hostnames.covers(pattern, name)))
                    .map(name -> HostRegion.of(port, name, hostnames::contains))
                    .toList();
            Batches.map(regions, this::compare, judge);
        }
    }

    private static List<Listener> listeners(Router router) {
        return Stream.concat(router.gateway().listeners().stream(), router.gateway().neighbours().stream())
                .toList();
    }

    /** Whether a neighbour on its proxy serves the route in place of a listener of its own. */
    private boolean isLent(Delivery delivery) {
        Candidate winner = delivery.winner();
        return winner != null
                && model.part(winner.route().object()) instanceof RuleHolder route
                && from.gateway().notes().keySet().stream().anyMatch(route::asksFor);
    }

    private List<HostPairs> compare(List<HostRegion> regions) {
        Witnesses witnesses = new Witnesses();
        return regions.stream().map(region -> compare(region, witnesses)).toList();
    }

    private HostPairs compare(HostRegion region, Witnesses witnesses) {
        HostTable had = from.table(region.port(), region.example())
                .filter(table -> !table.groups().isEmpty())
                .orElse(null);
        if (had == null) {
            return new HostPairs(region.hostname(), List.of(), true);
        }
        HostTable has = to.table(region.port(), region.example()).orElse(null);
        TableComparison tables = new TableComparison(witnesses, region, had, has);
        Function<Request, Stream<Pair>> deliver = request ->
                from
                        .deliver(had, request)
                        .or(() -> Optional.of(had.deliver(request)).filter(this::isLent))
                        .stream()
                        .map(old -> new Pair(
                                old,
                                has == null ? null : to.deliver(has, request).orElse(null)));
        List<Pair> pairs = tables.requests().stream().flatMap(deliver).toList();
        // One witness does not tell a rewrite of the whole path from one of its prefix.
        Stream<Request> further = pairs.stream()
                .filter(pair -> Stream.concat(urlChanges(pair.before), urlChanges(pair.after))
                        .anyMatch(UrlChange::changesPath))
                .map(pair -> pair.before.request())
                .flatMap(request -> FURTHER.stream()
                        .map(more -> request.with(RequestField.PATH, (request.path() + more).replace("//", "/"))));
        return new HostPairs(
                region.hostname(),
                Stream.concat(pairs.stream(), further.flatMap(deliver)).toList(),
                tables.isComplete());
    }

    /** The redirect and the rewrites of the rule that takes a request. */
    public static Stream<UrlChange> urlChanges(@Nullable Delivery delivery) {
        return delivery == null || delivery.winner() == null
                ? Stream.empty()
                : Stream.concat(
                                Stream.of(
                                        delivery.rule().redirect(),
                                        delivery.rule().rewrite()),
                                delivery.rule().backends().stream().map(Backend::rewrite))
                        .filter(Objects::nonNull);
    }
}
