package dev.serai.policy;

import dev.serai.model.Defeat;
import dev.serai.model.State;
import dev.serai.model.Verdict;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Some provisions that are judged together, with the settings that they make up. */
record Unit(Resolution resolution, List<Provision> provisions, Json settings) {
    static Unit of(Resolution resolution, List<Provision> provisions) {
        return new Unit(resolution, provisions, Provision.assemble(provisions));
    }

    static List<Unit> allOf(Resolution resolution) {
        return switch (resolution.entry().merging().levels()) {
            case ADDITIVE, ALLOW_DENY, LISTED ->
                resolution.winners().stream()
                        .map(winner -> of(resolution, List.of(winner)))
                        .toList();
            default -> List.of(of(resolution, resolution.winners()));
        };
    }

    Verdict judge(List<Clause> clauses, Site site) {
        Verdict verdict = Verdict.OFF;
        for (Clause clause : provisions.isEmpty() ? List.<Clause>of() : clauses) {
            for (Map.Entry<List<String>, State> hit :
                    clause.judge(settings, site).entrySet()) {
                List<Policy> givers = givers(hit.getKey());
                boolean partial = hit.getValue() == State.ON
                        && !givers.isEmpty()
                        && givers.stream().allMatch(Policy::isReserved);
                verdict = verdict.and(new Verdict(partial ? State.CONDITIONAL : hit.getValue(), sources(hit.getKey())));
            }
        }
        return verdict;
    }

    Verdict judgePreflight(List<Clause> clauses, Site site) {
        return judge(
                clauses.stream()
                        .filter(clause -> !FieldPath.anySetIn(clause.skipsPreflight(), settings))
                        .toList(),
                site);
    }

    /** The applied policies that have a part in a place. */
    List<Policy> givers(List<String> place) {
        List<Ref> sources = sources(place);
        return resolution.applied().stream()
                .filter(policy -> sources.contains(policy.ref()))
                .toList();
    }

    // A parent whose field was merged into the winner's has a part in it.
    private List<Ref> sources(List<String> place) {
        return Stream.concat(
                        provisions.stream(),
                        resolution.losers().stream()
                                .filter(loser -> loser.defeat() == Defeat.PATCHED)
                                .map(Resolution.Loser::provision))
                .filter(provision -> provision.overlaps(place))
                .map(Provision::from)
                .distinct()
                .sorted()
                .toList();
    }
}
