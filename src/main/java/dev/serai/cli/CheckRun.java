package dev.serai.cli;

import dev.serai.cli.check.Outcome;
import dev.serai.cli.check.Report;
import dev.serai.cli.check.Triage;
import dev.serai.cli.explain.Subject;
import dev.serai.manifests.Manifests;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.tlspolicy.TlsRules;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Takes manifests through an offline run to a report.
 *
 * @param crds those of a live cluster
 * @param namespace where an object to delete is looked for first
 */
record CheckRun(
        TlsRules tls,
        Triage triage,
        Function<Kind, Optional<Json>> crds,
        List<Subject.Typed> deletions,
        String namespace) {
    Report alone(OfflineRun offline, Manifests manifests) throws InterruptedException {
        return Report.of(judged(offline, offline.settle(manifests)), triage);
    }

    /** @param inBase rewords a failure of the old manifests, whose files may have the names of the new ones */
    Report compare(OfflineRun offline, Manifests old, Manifests manifests, UnaryOperator<CannotRunException> inBase)
            throws InterruptedException {
        Outcome before;
        try {
            before = offline.settle(old).with(offline.fields(old, crds));
        } catch (CannotRunException e) {
            throw inBase.apply(e);
        }
        Deletions deleted = Deletions.of(deletions, before.objects(), offline::describe, namespace);
        Outcome after = offline.settle(manifests.only(object -> !deleted.all().contains(object)), deleted.all());
        return Report.between(before, judged(offline, after), tls, triage, deleted.named());
    }

    private Outcome judged(OfflineRun offline, Outcome outcome) {
        Outcome judged = outcome.wellFormedButForPlaceholders().with(offline.fields(outcome.manifests(), crds));
        triage.requireKnownReasons(judged, offline.ownRoutes());
        return judged;
    }
}
