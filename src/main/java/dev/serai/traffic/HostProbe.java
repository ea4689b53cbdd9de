package dev.serai.traffic;

import dev.serai.model.FieldTest;
import dev.serai.model.Gateway;
import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Match;
import dev.serai.model.Port;
import dev.serai.model.Request;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One region of one gateway's hosts, for a question that parts requests by tests of its own. It may also know what the
 * gateway did there before a change. Not thread-safe.
 */
public final class HostProbe {
    private final Witnesses witnesses;
    private final HostRegion region;
    private final Router router;
    private final @Nullable HostTable table;
    private final @Nullable HostTable former;

    /**
     * @param old the gateway before the change; null if it was not there, or nothing changes
     * @param hostnames those that the question tells apart
     */
    public HostProbe(
            Witnesses witnesses, Router router, @Nullable Router old, Comparison.Host host, Set<String> hostnames) {
        Port port = host.port();
        this.witnesses = witnesses;
        this.router = router;
        this.region = HostRegion.of(
                port,
                host.hostname(),
                name -> hostnames.contains(name) || router.draws(port, name) || old != null && old.draws(port, name));
        this.table = router.table(port, region.example()).orElse(null);
        this.former = old == null ? null : old.table(port, region.example()).orElse(null);
    }

    /** The hosts that a comparison's change can reach on a gateway, or all of them, parted by some more hostnames. */
    public static Set<Comparison.Host> hosts(
            Comparison comparison, Gateway gateway, boolean all, Set<String> hostnames) {
        Set<Comparison.Host> hosts = comparison.hosts(gateway.id(), all);
        for (Port port :
                gateway.listeners().stream().map(Listener::port).distinct().toList()) {
            hostnames.stream()
                    .filter(name -> Hostnames.covering(name).stream()
                            .anyMatch(wider -> hosts.contains(new Comparison.Host(port, wider))))
                    .forEach(name -> hosts.add(new Comparison.Host(port, name)));
        }
        return hosts;
    }

    /** A host that stands for all of the region. */
    public String example() {
        return region.example();
    }

    /** False for a hostname that no route has any more, so that its hosts belong to a wider region. */
    public boolean isRegion() {
        return region.drawn().test(region.hostname());
    }

    /** Null if none takes these hosts. */
    public @Nullable Listener listener() {
        return table == null ? null : table.entry();
    }

    public boolean isUnchanged() {
        return table != null
                && former != null
                && table.groups().size() == former.groups().size()
                && IntStream.range(0, table.groups().size())
                        .allMatch(i ->
                                table.groups().get(i).actsLike(former.groups().get(i)));
    }

    /** Without those of other Gateways on its proxy. */
    public Stream<Candidate> candidates() {
        return table == null
                ? Stream.empty()
                : table.candidates().stream()
                        .filter(each -> router.owns(each.route().listener()));
    }

    /** Whether the gateway had the same rule here, with the same guards. */
    public boolean had(Candidate candidate) {
        return former != null
                && former.overlapping(candidate.match())
                        .anyMatch(old -> old.way().actsLike(candidate.way()));
    }

    /**
     * The requests that a candidate takes, or may take, and that pass the tests: one for each way in which its guards and
     * the splitters can come out.
     *
     * @param byPast whether what the gateway did before parts them too
     */
    public Samples.Found takenBy(
            Candidate candidate, List<FieldTest> tests, List<FieldTest> splitters, boolean byPast) {
        HostTable now = Objects.requireNonNull(table);
        Match match = candidate.match();
        List<Witnesses.Goal> goals = new ArrayList<>(List.of(now.winning(match)));
        (now.mayTie() ? now.rivalling(candidate) : Stream.<Witnesses.Goal>empty()).forEach(goals::add);
        Set<Request> requests = new LinkedHashSet<>();
        boolean complete = true;
        for (Map.Entry<Witnesses.Goal, List<FieldTest>> past :
                pasts(match, byPast).entrySet()) {
            List<FieldTest> all = Stream.of(
                            splitters, past.getValue(), candidate.way().distinctions(region.hostname()))
                    .flatMap(List::stream)
                    .toList();
            // A rule that may tie with this one is asked about in its own turn.
            for (Witnesses.Goal corner : Samples.corners(now, candidate.way(), match, false)) {
                for (Witnesses.Goal goal : goals) {
                    Witnesses.Found found =
                            witnesses.reaching(region, List.of(goal, corner, past.getKey()), tests, all);
                    requests.addAll(found.requests());
                    complete &= found.complete();
                }
            }
        }
        return new Samples.Found(
                requests.stream()
                        .flatMap(request -> outcomes(now, request))
                        .filter(each -> each.listener() == candidate.route().listener()
                                && each.rule().isSame(candidate.rule()))
                        .toList(),
                complete);
    }

    /** Each rule that may have taken a match's requests, or none, with what its guards told apart. */
    private Map<Witnesses.Goal, List<FieldTest>> pasts(Match match, boolean wanted) {
        if (former == null || !wanted) {
            return Map.of(Witnesses.Goal.ANY, List.of());
        }
        Map<Witnesses.Goal, List<FieldTest>> pasts = new LinkedHashMap<>();
        pasts.put(former.winning(null), List.of());
        former.overlapping(match)
                .forEach(old -> pasts.put(former.winning(old.match()), old.way().distinctions(region.hostname())));
        if (former.profile().pathFirst()) {
            // There a path's rules also keep the requests that none of them takes from the rules of shorter paths.
            former.overlapping(match.with(match.path(), List.of()))
                    .map(old -> old.match().with(old.match().path(), List.of()))
                    .distinct()
                    .forEach(path -> pasts.put(
                            new Witnesses.Goal(path, former.winning(null).obstacle()), List.of()));
        }
        return pasts;
    }

    /** What may have become of a request before the change. None if no rule took it. */
    public Stream<Delivery> formerly(Request request) {
        return former == null ? Stream.empty() : outcomes(former, request);
    }

    /** The winner's, and one for each rule that the gateway may take instead. */
    private static Stream<Delivery> outcomes(HostTable table, Request request) {
        Delivery won = table.deliver(request);
        Candidate winner = won.winner();
        return winner == null
                ? Stream.empty()
                : Stream.concat(
                        Stream.of(won),
                        won.rivals().stream()
                                .map(rival -> new Delivery(
                                        request,
                                        won.path(),
                                        rival,
                                        List.of(winner),
                                        false,
                                        rival.way(),
                                        rival.way().protections(table.normalised(request)),
                                        won.profile())));
    }
}
