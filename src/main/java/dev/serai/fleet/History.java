package dev.serai.fleet;

import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A set with its earlier versions, which says what each member is to hold. Of each object that is the newest version
 * that is safe: a template once a Gatekeeper has accepted it, and a constraint together with its template.
 *
 * @param revisions the newest first, which is the set's present one whether or not that is stored yet
 * @param tries false where no Gatekeeper will ever judge a template, so that each counts as accepted
 */
record History(ConstraintSet set, List<Revision> revisions, Ledger ledger, boolean tries) {
    /**
     * What one member is to hold of one set.
     *
     * @param line the revisions that are meant for it, the newest first; empty if there is none
     * @param sources the numbers of those that the parts come from
     */
    record Share(List<Revision> line, boolean enforcing, List<Part> parts, Set<Long> sources) {}

    /**
     * @param goal the object as the newest revision of the line has it
     * @param safe what may be written now; null if the copy is to be left as it is
     */
    record Part(Wish goal, @Nullable Wish safe) {
        Wish wish() {
            return safe == null ? goal : safe;
        }
    }

    private record Found(Wish wish, long revision) {}

    /** @param stored of any set */
    static History of(ConstraintSet set, List<Revision> stored, boolean tries) {
        List<Revision> own = new ArrayList<>(stored.stream()
                .filter(revision -> revision.owner().equals(set.uid()) && revision.number() <= set.generation())
                .sorted(Comparator.comparingLong(Revision::number).reversed())
                .toList());
        Ledger ledger = own.isEmpty() ? Ledger.EMPTY : own.get(0).ledger();
        if (own.isEmpty()
                || !own.get(0).contents().digest().equals(set.contents().digest())) {
            own.add(0, Revision.pending(set));
        }
        return new History(set, own, ledger, tries);
    }

    History with(Ledger next) {
        return new History(set, revisions, next, tries);
    }

    Revision latest() {
        return revisions.get(0);
    }

    /** For a member that the set selects. */
    Share shareOf(String member, Map<String, String> labels) {
        return share(member, set.updating().matches(labels), set.enforcing().matches(labels));
    }

    /** @param updating whether it is to have the latest revision, or the last that was released to all */
    Share share(String member, boolean updating, boolean enforcing) {
        List<Revision> line = revisions.stream()
                .filter(revision -> updating || revision.number() <= ledger.released())
                .toList();
        List<Wish> onTrial = updating && isTrying(member) ? untried() : List.of();
        List<Part> parts = new ArrayList<>();
        Set<Long> sources = new HashSet<>();
        for (Wish goal :
                line.isEmpty() ? List.<Wish>of() : line.get(0).contents().wishes(enforcing)) {
            Optional<Found> safe =
                    goal.isTemplate() ? template(goal.ref(), line, member) : other(goal.ref(), line, member, enforcing);
            safe.ifPresent(found -> sources.add(found.revision));
            parts.add(new Part(
                    goal, onTrial.contains(goal) ? goal : safe.map(Found::wish).orElse(null)));
        }
        return new Share(line, enforcing, parts, sources);
    }

    boolean isTrying(String member) {
        return !member.isEmpty() && ledger.trial().member().equals(member);
    }

    /** The latest revision's templates that wait for a Gatekeeper's verdict. */
    List<Wish> untried() {
        Contents contents = latest().contents();
        return contents.templates().stream()
                .filter(template -> tries
                        && !ledger.accepted().contains(template.fingerprint())
                        && ledger.firstRejection(template).isEmpty())
                .filter(template -> !contents.misuses(template.ref())
                        || template(template.ref(), revisions, "").isEmpty())
                .toList();
    }

    /** One that a constraint does not fit yields to an older one, since its schema would prune that constraint's copy. */
    private Optional<Found> template(Ref ref, List<Revision> line, String member) {
        Found oldest = null;
        for (Revision revision : line) {
            Wish wish = revision.contents().sound(ref, true);
            if (wish != null && (!tries || ledger.allows(wish, member))) {
                oldest = new Found(wish, revision.number());
                if (!revision.contents().misuses(ref)) {
                    break;
                }
            }
        }
        return Optional.ofNullable(oldest);
    }

    private Optional<Found> other(Ref ref, List<Revision> line, String member, boolean enforcing) {
        Ref its = Gatekeeper.templateOf(ref);
        Optional<Wish> inForce = template(its, line, member).map(Found::wish);
        for (Revision revision : line) {
            Contents contents = revision.contents();
            Wish wish = contents.sound(ref, enforcing);
            Wish template = contents.sound(its, true);
            if (wish != null
                    && (!wish.isConstraint()
                            || !contents.gives(its)
                            || template != null
                                    && inForce.filter(template::isLike).isPresent())) {
                return Optional.of(new Found(wish, revision.number()));
            }
        }
        return Optional.empty();
    }
}
