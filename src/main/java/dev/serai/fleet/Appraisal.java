package dev.serai.fleet;

import dev.serai.fleet.History.Part;
import dev.serai.fleet.History.Share;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Works out one member's {@link Progress} with one set, after a plan's writes. */
final class Appraisal {
    private static final String REJECTED = "RejectedByGatekeeper";

    private final Plan plan;
    private final History history;
    private final Share share;
    private final String member;
    private final List<Trouble> troubles = new ArrayList<>();
    private final List<String> waits = new ArrayList<>();
    private final Map<String, String> verdicts = new TreeMap<>();

    Appraisal(Plan plan, History history, Share share) {
        this.plan = plan;
        this.history = history;
        this.share = share;
        this.member = plan.member().name();
    }

    Progress progress() {
        if (share.line().isEmpty()) {
            troubles.add(new Trouble(
                    Trouble.NO_REVISION,
                    "updateSelector leaves it out, and no revision has gone to all members yet; it keeps what it has"));
        }
        share.parts().forEach(part -> plan.trouble(part.wish()).ifPresent(troubles::add));
        plan.refusedRemovals(history.set().name()).forEach(troubles::add);
        boolean synced = plan.holds(share) && troubles.isEmpty();
        share.parts().stream().filter(part -> part.goal().isTemplate()).forEach(this::judgeTemplate);
        share.parts().stream()
                .map(Part::wish)
                .filter(wish -> !wish.ref().kind().equals(Gatekeeper.SYNC_SET) && plan.holds(wish))
                .forEach(wish -> judgeCopy(wish.ref()));
        List<OptionalLong> counts = share.parts().stream()
                .filter(part -> part.goal().isConstraint())
                .map(part -> plan.pods(part.goal().ref()).violations())
                .toList();
        long revision = heldRevision();
        return new Progress(
                history.set().version(),
                revision,
                revision == history.latest().number(),
                synced,
                synced && troubles.isEmpty() && waits.isEmpty(),
                !share.line().isEmpty() && counts.stream().allMatch(OptionalLong::isPresent),
                counts.stream().mapToLong(count -> count.orElse(0)).sum(),
                // A constraint waits for its kind because of what happened to its template, so that is told first.
                troubles.stream()
                        .min(Comparator.comparing(trouble -> trouble.reason().equals(Trouble.NOT_SERVED)))
                        .orElse(null),
                waits.stream().findFirst().orElse(""),
                verdicts,
                history.isTrying(member)
                        && !share.line().isEmpty()
                        && history.set().updating().matches(plan.member().labels())
                        && history.untried().stream()
                                .allMatch(template -> plan.trouble(template).isPresent()));
    }

    private void judgeTemplate(Part part) {
        Wish goal = part.goal();
        Ledger ledger = history.ledger();
        // The ledger knows only sound templates.
        Stream.of(share.line().get(0).contents().sound(goal.ref(), true), part.safe())
                .filter(Objects::nonNull)
                .filter(plan::holds)
                .forEach(this::hear);
        ledger.rejection(goal.fingerprint(), member)
                .ifPresent(rejection -> troubles.add(new Trouble(REJECTED, goal.ref() + ": " + rejection.words())));
        if (!plan.holds(goal)) {
            String tried = ledger.trial().member();
            waits.add(goal.ref()
                    + ledger.firstRejection(goal)
                            .map(first -> " was rejected on " + first.member() + ": " + first.words())
                            .orElse(tried.isEmpty() ? " has not been tried yet" : " is being tried on " + tried));
        }
        SyncedData data = plan.member().data();
        Optional<String> lacked = data.lackedBy(part.wish()).map(kinds -> goal.ref() + " reads " + kinds);
        if (data.whole()) {
            lacked.ifPresent(words -> troubles.add(new Trouble(
                    Trouble.NOT_SYNCED, words + ", which Gatekeeper does not sync there; add a SyncSet to the set")));
        } else {
            lacked.ifPresent(words -> waits.add(words + ", and the member's SyncSets or Config cannot be listed"));
        }
    }

    private void hear(Wish template) {
        PodReports pods = plan.pods(template.ref());
        Ledger ledger = history.ledger();
        if (pods.accept(template) && !ledger.allows(template, member)) {
            verdicts.put(template.fingerprint(), "");
        } else if (!pods.error().isEmpty()
                && ledger.rejection(template.fingerprint(), member).isEmpty()) {
            verdicts.put(template.fingerprint(), new Trouble(REJECTED, pods.error()).message());
        }
    }

    private void judgeCopy(Ref object) {
        PodReports pods = plan.pods(object);
        if (!pods.error().isEmpty()) {
            troubles.add(new Trouble(REJECTED, object + ": " + pods.error()));
        } else if (!pods.enforce()) {
            waits.add((pods.loaded() && pods.byAll() ? "no pod that serves admission has" : "Gatekeeper has not")
                    + " accepted " + object);
        }
    }

    private long heldRevision() {
        return share.line().stream()
                .filter(revision -> revision.contents().problems().isEmpty()
                        && revision.contents().wishes(share.enforcing()).stream()
                                .allMatch(plan::holds))
                .mapToLong(Revision::number)
                .findFirst()
                .orElse(0);
    }
}
