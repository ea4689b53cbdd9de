package dev.serai.policy;

import dev.serai.model.Defeat;
import dev.serai.model.Effective;
import dev.serai.resource.Ref;
import java.util.Collection;
import java.util.List;

/**
 * What the policies of one kind come to on one path.
 *
 * @param applied the policies that were not passed over or replaced, least specific first
 * @param caveats why the winners may still do nothing
 * @param contested whether an annotation may have changed who wins
 */
public record Resolution(
        Entry entry,
        List<Provision> winners,
        List<Loser> losers,
        List<Policy> applied,
        List<String> caveats,
        boolean contested) {
    /** @param by the object that the defeat speaks of */
    public record Loser(Provision provision, Defeat defeat, Ref by) {}

    public Effective effective() {
        return new Effective(
                entry.kind(),
                entry.merging().levels() != Merging.Levels.LISTED,
                winners.stream().map(winner -> winner.shown(entry)).toList(),
                losers.stream()
                        .map(loser -> new Effective.Shadowed(loser.provision.shown(entry), loser.defeat, loser.by))
                        .toList(),
                caveats);
    }

    public boolean sets(Collection<FieldPath> paths) {
        return !paths.isEmpty()
                && Unit.allOf(this).stream()
                        .anyMatch(unit -> paths.stream().anyMatch(path -> path.isSetIn(unit.settings())));
    }

    public Resolution withWinners(List<Provision> others) {
        return new Resolution(entry, others, losers, applied, caveats, contested);
    }
}
