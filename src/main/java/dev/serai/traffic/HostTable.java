package dev.serai.traffic;

import dev.serai.model.Doubt;
import dev.serai.model.FieldTest;
import dev.serai.model.Listener;
import dev.serai.model.Match;
import dev.serai.model.Profile;
import dev.serai.model.Protection;
import dev.serai.model.Protections;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.TextMatch;
import dev.serai.model.Way;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules that a gateway tries for one host.
 *
 * @param entry the listener that the host belongs to
 * @param groups the most specific first
 */
public record HostTable(Profile profile, Listener entry, List<RouteGroup> groups) {
    /** What the gateway does with a request for its host. */
    public Delivery deliver(Request sent) {
        Request request = normalised(sent);
        boolean contested = mayTie();
        List<Candidate> matching = contested ? matching(request) : List.of();
        Candidate winner = contested ? matching.stream().findFirst().orElse(null) : winner(request);
        Way way = winner == null ? entry.way() : winner.way();
        Protections protections = way.protections(request);
        List<Candidate> rivals = winner == null || matching.size() < 2 ? List.of() : rivals(winner, matching);
        for (Candidate rival : rivals) {
            String why = "%s may take the request instead of %s on %s, and is guarded otherwise"
                    .formatted(rival.rule(), way, profile);
            protections = rival.rule().redirect() != null
                    ? protections
                    : doubted(
                            protections,
                            rival.way().protections(request),
                            rival.rule().route(),
                            why,
                            Protection.ALL);
        }
        if (winner != null) {
            protections = rematch(winner, request, protections);
        }
        return new Delivery(sent, request.path(), winner, rivals, false, way, protections, profile);
    }

    Request normalised(Request request) {
        String path = Matching.normalised(request.path(), entry.normalises(profile));
        return path.equals(request.path()) ? request : request.with(RequestField.PATH, path);
    }

    /** Whether the profile can leave open which of two rules wins. */
    boolean mayTie() {
        return !profile.otherOrders().isEmpty()
                || !profile.order().contains(Profile.Criterion.PLACE)
                || groups.size() > 1
                        && groups.stream()
                                .anyMatch(group ->
                                        group.listener() != groups.get(0).listener());
    }

    /** The others that the gateway may take instead. */
    private List<Candidate> rivals(Candidate winner, List<Candidate> matching) {
        Map<List<Object>, Candidate> rivals = new LinkedHashMap<>();
        for (Ranking ranking : Ranking.allOf(profile)) {
            Candidate best = Collections.min(matching, ranking);
            for (Candidate candidate : matching) {
                if (ranking.compare(candidate, best) == 0
                        && !(candidate.rule().isSame(winner.rule())
                                && candidate.way().actsLike(winner.way()))) {
                    rivals.putIfAbsent(
                            List.of(candidate.rule().node(), candidate.route().listener()), candidate);
                }
            }
        }
        return List.copyOf(rivals.values());
    }

    private static Protections doubted(
            Protections known, Protections other, @Nullable Ref culprit, String why, Set<Protection> among) {
        Set<Protection> about = among.stream()
                .filter(each -> known.get(each).state() != other.get(each).state())
                .collect(Collectors.toSet());
        return about.isEmpty() ? known : new Doubt(culprit, why, about, true).castOn(known);
    }

    /** Where a vendor picks another rule than the gateway, or none, what its policies would have given is unknown. */
    private Protections rematch(Candidate winner, Request request, Protections known) {
        Protections protections = known;
        for (Map.Entry<Profile, Set<Ref>> vendor : rematched(winner.way()).entrySet()) {
            Candidate picked = picked(vendor.getKey(), request);
            if (picked == null
                    || !vendor.getValue().equals(rematched(picked.way()).get(vendor.getKey()))) {
                Set<Protection> given = Protection.ALL.stream()
                        .filter(each -> known.get(each).holds()
                                && vendor.getValue().containsAll(known.get(each).from()))
                        .collect(Collectors.toSet());
                Set<Ref> applied =
                        picked == null ? Set.of() : rematched(picked.way()).getOrDefault(vendor.getKey(), Set.of());
                given.removeIf(each -> applied.containsAll(known.get(each).from()));
                String why = "%s matches requests in its own way, and applies the policies of %s to this one"
                        .formatted(vendor.getKey(), picked == null ? "no rule" : picked.rule());
                protections = doubted(
                        protections,
                        Protections.NONE,
                        (picked == null ? winner : picked).rule().route(),
                        why,
                        given);
            }
        }
        return protections;
    }

    /** The rule whose policies a vendor applies, by its own matching. */
    private @Nullable Candidate picked(Profile vendor, Request request) {
        return first(
                group -> group.rematchedBy(vendor),
                Ranking.of(vendor),
                request.path(),
                () -> fields(request),
                each -> each.match().matches(request));
    }

    /** That a match wins. @param wanted null for none to */
    Witnesses.Goal winning(@Nullable Match wanted) {
        return new Witnesses.Goal(wanted, request -> obstacle(normalised(request), wanted));
    }

    /** That a candidate is among the best, in each of the orders that the gateway may have. */
    Stream<Witnesses.Goal> rivalling(Candidate rival) {
        return Ranking.allOf(profile).stream()
                .map(ranking -> new Witnesses.Goal(
                        rival.match(),
                        request -> matching(normalised(request)).stream()
                                .filter(other -> ranking.compare(other, rival) < 0)
                                .findFirst()
                                .map(better -> better.match().tests())));
    }

    /** That a vendor picks a match, as it reads it. @param wanted null for none */
    Witnesses.Goal picking(Profile vendor, @Nullable Match wanted) {
        return new Witnesses.Goal(wanted, request -> obstacle(picked(vendor, normalised(request)), wanted));
    }

    static Map<Profile, Set<Ref>> rematched(Way way) {
        return way.defence().rematched();
    }

    /** @param request normalised */
    public @Nullable Candidate winner(Request request) {
        if (profile.pathFirst()) {
            return matching(request).stream().findFirst().orElse(null);
        }
        return first(
                RouteGroup::index,
                Ranking.of(profile),
                request.path(),
                () -> fields(request),
                candidate -> Matching.takes(candidate.match(), request, profile));
    }

    /** All that may take a request, in order. @param request normalised */
    public List<Candidate> matching(Request request) {
        Candidate location = location(request);
        List<Candidate> found = new ArrayList<>();
        for (RouteGroup group : groups) {
            for (List<Candidate> list : group.index().near(request.path(), () -> fields(request))) {
                for (Candidate candidate : list) {
                    if (Matching.takes(candidate.match(), request, profile)
                            && (location == null
                                    || location.written()
                                            .path()
                                            .equals(candidate.written().path()))) {
                        found.add(candidate);
                    }
                }
            }
        }
        found.sort(Ranking.of(profile));
        return found;
    }

    /** Where the path is chosen first, the best for that alone. */
    private @Nullable Candidate location(Request request) {
        return !profile.pathFirst()
                ? null
                : first(
                        RouteGroup::index,
                        Ranking.of(profile),
                        request.path(),
                        null,
                        candidate -> candidate.match().path().matches(request.path()));
    }

    private Optional<List<FieldTest>> obstacle(Request request, @Nullable Match wanted) {
        Candidate location = location(request);
        return wanted != null && location != null && !location.match().path().equals(wanted.path())
                ? Optional.of(location.match().tests().subList(0, 1))
                : obstacle(winner(request), wanted);
    }

    private static Optional<List<FieldTest>> obstacle(@Nullable Candidate winner, @Nullable Match wanted) {
        return Objects.equals(wanted, winner == null ? null : winner.match())
                ? Optional.empty()
                : Optional.of(winner == null ? List.of() : winner.match().tests());
    }

    /** One of another rule that surely takes every request of a candidate, whichever order the gateway has. */
    public Optional<Candidate> shadowing(Candidate own) {
        Match match = own.match();
        Candidate first = first(
                RouteGroup::index,
                Ranking.of(profile),
                match.path().start() + (match.path().type() == TextMatch.Type.PREFIX ? "/" : ""),
                match::fields,
                other -> other.match().covers(match));
        return first == null || first.rule().isSame(own.rule())
                ? Optional.empty()
                : Optional.of(first)
                        .filter(other ->
                                Ranking.allOf(profile).stream().allMatch(ranking -> ranking.compare(other, own) < 0));
    }

    /** In order. */
    List<Candidate> candidates() {
        return groups.size() == 1
                ? groups.get(0).candidates()
                : groups.stream()
                        .flatMap(group -> group.candidates().stream())
                        .sorted(Ranking.of(profile))
                        .toList();
    }

    /** At least those that share a request with the match. */
    Stream<Candidate> overlapping(Match match) {
        return groups.stream().flatMap(group -> group.index().overlapping(match));
    }

    private @Nullable Candidate first(
            Function<RouteGroup, RuleIndex> index,
            Ranking ranking,
            String start,
            @Nullable Supplier<List<FieldTest>> fields,
            Predicate<Candidate> wanted) {
        Candidate best = null;
        for (RouteGroup group : groups) {
            for (List<Candidate> list : index.apply(group).near(start, fields)) {
                for (Candidate candidate : list) {
                    if (wanted.test(candidate)) {
                        best = best == null || ranking.compare(candidate, best) < 0 ? candidate : best;
                        break;
                    }
                }
            }
        }
        return best;
    }

    /** An exact test of each field that a request has. */
    private static List<FieldTest> fields(Request request) {
        List<RequestField> fields = new ArrayList<>(List.of(RequestField.METHOD, RequestField.HOST));
        request.headers().keySet().stream()
                .filter(name -> !name.equals("host"))
                .forEach(name -> fields.add(RequestField.header(name)));
        for (RequestField.Type type : List.of(RequestField.Type.QUERY, RequestField.Type.COOKIE)) {
            request.names(type).forEach(name -> fields.add(new RequestField(type, name)));
        }
        return fields.stream()
                .flatMap(field -> request.values(field).stream().map(value -> field.is(TextMatch.exact(value))))
                .toList();
    }
}
