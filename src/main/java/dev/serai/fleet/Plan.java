package dev.serai.fleet;

import dev.serai.fleet.History.Part;
import dev.serai.fleet.History.Share;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What one member must gain and lose to hold the sets that select it. */
public final class Plan {
    private final Holdings member;
    private final Marks marks;
    private final Map<String, History> sets = new HashMap<>();
    private final Map<String, Share> shares = new HashMap<>();
    private final Map<Ref, Copy> copies;
    private final Map<Ref, Claim> claims = new LinkedHashMap<>();
    private final Map<Ref, Trouble> refusals = new ConcurrentHashMap<>();

    /**
     * The eldest set that gives an object, and how.
     *
     * @param withheld whether the copy is to be left as it is
     */
    private record Claim(Wish wish, Marks marks, boolean withheld) {
        Claim before(Claim younger) {
            return withheld && !younger.withheld && wish.isLike(younger.wish) ? new Claim(wish, marks, false) : this;
        }
    }

    /** @param marks without a set; their definition is empty if the ConstraintSet CRD is absent or going */
    Plan(Holdings member, Marks marks, List<History> histories) {
        this.member = member;
        this.marks = marks;
        this.copies = member.copies();
        histories.stream()
                .filter(history -> !definition().isEmpty())
                .sorted(Comparator.comparing(History::set, ConstraintSet.SENIORITY))
                .forEach(this::claim);
    }

    private void claim(History history) {
        String name = history.set().name();
        sets.put(name, history);
        if (history.set().selects(member.labels())) {
            Share meant = history.shareOf(member.name(), member.labels());
            Share share = history.tries() ? member.fit(meant, marks) : meant;
            shares.put(name, share);
            Marks its = marks.from(name);
            for (Part part : share.parts()) {
                claims.merge(part.goal().ref(), new Claim(part.wish(), its, part.safe() == null), Claim::before);
            }
        }
    }

    /** The objects that differ from their copies, constraints last. */
    public List<Map<String, Object>> writes() {
        return claims.values().stream()
                .filter(claim -> !claim.withheld && obstacle(claim.wish.ref()).isEmpty() && !isFulfilled(claim))
                .sorted(Comparator.comparing(claim -> claim.wish.isConstraint()))
                .map(claim -> claim.marks.on(claim.wish, member.wayBack(claim.wish)))
                .toList();
    }

    /**
     * Once the writes have been made or refused. Each has a kind, a name and a UID, and a template has in {@code
     * defines} the kind of its constraints.
     */
    public List<Map<String, Object>> removals() {
        return copies.values().stream()
                .filter(this::isUnwanted)
                .filter(this::isUnused)
                .map(Copy::toRemoval)
                .toList();
    }

    String definition() {
        return marks.definition();
    }

    Holdings member() {
        return member;
    }

    void refused(Ref object, Trouble trouble) {
        refusals.put(object, trouble);
    }

    /** By the names of the sets that select the member, once the writes have been made or refused. */
    Map<String, Progress> progress() {
        Map<String, Progress> progress = new TreeMap<>();
        shares.forEach((name, share) ->
                progress.put(name, new Appraisal(this, Objects.requireNonNull(sets.get(name)), share).progress()));
        return progress;
    }

    /** Whether the member has all of its share in the version that is meant for it. */
    boolean holds(Share share) {
        return !share.line().isEmpty()
                && share.line().get(0).contents().problems().isEmpty()
                && share.parts().stream().allMatch(part -> holds(part.goal()));
    }

    /** Also if it has just been written, or if the server stores it with defaults of its own. */
    boolean holds(Wish wish) {
        Claim claim = claims.get(wish.ref());
        return claim != null && !claim.withheld && claim.wish.isLike(wish)
                ? trouble(wish).isEmpty()
                : ours(wish.ref()).filter(copy -> copy.fulfils(wish)).isPresent();
    }

    /** Of this install's copy. */
    PodReports pods(Ref object) {
        return ours(object).map(Copy::pods).orElse(PodReports.NONE);
    }

    /** Why one of a share's wishes cannot be written. */
    Optional<Trouble> trouble(Wish wish) {
        Ref ref = wish.ref();
        Claim claim = Objects.requireNonNull(claims.get(ref));
        if (!claim.wish.isLike(wish)) {
            return Optional.of(new Trouble(
                    Trouble.CONFLICTED,
                    "the older ConstraintSet " + claim.marks.set() + " gives " + ref + " differently"));
        }
        return obstacle(ref).or(() -> Optional.ofNullable(refusals.get(ref)));
    }

    Stream<Trouble> refusedRemovals(String set) {
        return copies.values().stream()
                .filter(copy ->
                        !claims.containsKey(copy.ref()) && copy.marks().set().equals(set))
                .flatMap(copy -> Stream.ofNullable(refusals.get(copy.ref())));
    }

    private Optional<Copy> ours(Ref object) {
        return Optional.ofNullable(copies.get(object)).filter(copy -> marks.owns(copy.marks()));
    }

    private Optional<Trouble> obstacle(Ref ref) {
        Copy copy = copies.get(ref);
        if (ref.kind().equals(Gatekeeper.SYNC_SET) && !member.withSyncSets()) {
            return Optional.of(new Trouble("PassFailed", ref + " is not written, since SyncSets cannot be listed"));
        } else if (copy != null && !marks.owns(copy.marks())) {
            return Optional.of(new Trouble(
                    "NameTaken", ref + " exists and was not made by this Serai; delete it or choose another name"));
        }
        return copy != null && copy.terminating()
                ? Optional.of(new Trouble("Terminating", ref + " is being deleted, and comes back once it is gone"))
                : Optional.empty();
    }

    private boolean isFulfilled(Claim claim) {
        Copy copy = copies.get(claim.wish.ref());
        return copy != null && copy.fulfils(claim.wish) && copy.marks().equals(claim.marks);
    }

    /** Only what someone did to a set, or to this member's labels, removes a copy. */
    private boolean isUnwanted(Copy copy) {
        Marks its = copy.marks();
        if (claims.containsKey(copy.ref())
                || !marks.owns(its)
                || copy.terminating()
                || definition().isEmpty()) {
            return false;
        }
        History source = sets.get(its.set());
        if (source == null) {
            // Its set may have gone with an earlier CRD.
            return its.definition().equals(definition());
        }
        Share share = shares.get(its.set());
        if (share != null) {
            // What takes its place may have another name, and must be there first.
            return holds(share);
        }
        // Another listing of this cluster, with other labels, may have been selected and have vanished since.
        return source.set().problems().isEmpty()
                && (its.listedBy().equals(marks.listedBy())
                        || !source.set().contents().gives(copy.ref()));
    }

    /** Deleting a template deletes every constraint of its kind. */
    private boolean isUnused(Copy copy) {
        Kind defined = new Kind(copy.defines(), Gatekeeper.CONSTRAINTS);
        return copy.defines().isEmpty()
                || Stream.concat(copies.keySet().stream(), claims.keySet().stream())
                        .noneMatch(ref -> ref.kind().equals(defined));
    }

    @Override
    public String toString() {
        return claims.size() + " objects wanted, " + writes().size() + " to write, "
                + removals().size() + " to remove";
    }
}
