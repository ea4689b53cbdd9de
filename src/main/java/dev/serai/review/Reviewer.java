package dev.serai.review;

import dev.serai.checks.Acceptance;
import dev.serai.checks.CertificateSources;
import dev.serai.checks.Checks;
import dev.serai.checks.Configuration;
import dev.serai.checks.Coverage;
import dev.serai.checks.Impact;
import dev.serai.checks.ShownFindings;
import dev.serai.checks.Triage;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.Event;
import dev.serai.gatewayapi.GatewayApi;
import dev.serai.manifests.Manifests;
import dev.serai.model.Model;
import dev.serai.operator.Settings;
import dev.serai.readers.Readers;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import dev.serai.resource.Unread;
import dev.serai.topology.Topology;
import dev.serai.topology.explain.Subject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes manifests through a run to a {@link Review}.
 *
 * @param crds those of a live cluster
 * @param namespace where an object to delete is looked for first
 */
public record Reviewer(
        Settings settings,
        Triage triage,
        Function<Kind, Optional<Json>> crds,
        List<Subject.Typed> deletions,
        String namespace) {
    private static final Unread NO_TOPOLOGY =
            new Unread("any route", 0, null, "the topology job does not run", "", "", false);
    private static final Pattern WORD = Pattern.compile("\\b[A-Z]\\w+");

    /** One side, with all that is wrong with it. */
    private record Side(
            Settled settled,
            Model model,
            List<Finding> findings,
            Coverage coverage,
            Map<Ref, Map<String, String>> accepted) {
        /** On a cluster, a kind that was not read may have objects that no file shows. */
        Side onCluster() {
            return new Side(settled, model, findings, coverage.lacking(Readers.unread(model)), accepted);
        }
    }

    /**
     * @param base empty for none
     * @param inBase rewords a failure of the old manifests, whose files may have the names of the new ones
     */
    public Review ofFiles(Optional<Manifests> base, Manifests manifests, UnaryOperator<CannotRunException> inBase)
            throws InterruptedException {
        try (Run run = Run.onFiles(
                settings, Stream.concat(base.stream(), Stream.of(manifests)).toList())) {
            if (base.isPresent() || !deletions.isEmpty()) {
                return compare(run, base.orElse(manifests), manifests, inBase, false);
            }
            Side side = judged(run, run.settle(manifests, Set.of()));
            return review(null, side, Impact.withoutBase(side.model), List.of());
        }
    }

    /** With more severities, which give way to those that it has. */
    Reviewer withSeverities(List<String> more) {
        Map<String, Optional<Finding.Severity>> all =
                new TreeMap<>(Triage.parse(more).severities());
        all.putAll(triage.severities());
        return new Reviewer(settings, new Triage(all), crds, deletions, namespace);
    }

    /** Lays the manifests over copies of live clusters, which may be the same and are only read. */
    public Review over(Cluster home, Cluster user, Manifests manifests) throws InterruptedException {
        try (Run run = OfflineRun.over(settings, home, user)) {
            return compare(run, Manifests.NONE, manifests, UnaryOperator.identity(), true);
        }
    }

    private Review compare(
            Run run, Manifests old, Manifests manifests, UnaryOperator<CannotRunException> inBase, boolean live)
            throws InterruptedException {
        Settled settled;
        try {
            settled = run.settle(old, Set.of());
        } catch (CannotRunException e) {
            throw inBase.apply(e);
        }
        CompletableFuture<Side> base = CompletableFuture.supplyAsync(() -> side(run, settled));
        Deletions deleted = Deletions.of(deletions, settled.objects(), run::describe, namespace);
        Side after = judged(
                run,
                run.settle(
                        deleted.all().isEmpty()
                                ? manifests
                                : manifests.only(object -> !deleted.all().contains(object)),
                        deleted.all()));
        Side before;
        try {
            before = base.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof CannotRunException refusal ? inBase.apply(refusal) : e;
        }
        return review(
                live ? before.onCluster() : before,
                live ? after.onCluster() : after,
                Impact.of(before.model, after.model, live),
                deleted.named());
    }

    private Side side(Run run, Settled settled) {
        Manifests manifests = settled.manifests();
        // Without the topology job, only what the tls-policy job reads is known.
        Model model = settled.topology()
                .map(Topology::model)
                .orElseGet(() -> Topology.of(
                                Topology.read(
                                        settled.objects().stream()
                                                .filter(object -> !GatewayApi.ROUTES.contains(
                                                        object.ref().kind()))
                                                .toList(),
                                        run.rulebook().catalogue(),
                                        ""),
                                "",
                                run.rulebook())
                        .model());
        List<Resource> declared = manifests.declared();
        Configuration configuration = new Configuration(model, declared, crds);
        List<Finding> findings = Checks.allowingForFiles(
                Stream.concat(settled.allFindings().stream(), Checks.ofFiles(configuration).stream()),
                manifests.unread(),
                manifests::json);
        Coverage coverage = Coverage.of(
                settled.topology().isPresent() ? configuration : new Configuration(model, List.of(), crds),
                settled.topology().isPresent() ? manifests.unread() : List.of(NO_TOPOLOGY),
                object -> manifests.find(object).orElseThrow().source().file());
        Stream<Resource> undeclared = settled.objects().stream()
                .filter(object -> manifests.find(object.ref()).isEmpty());
        return new Side(
                settled, model, findings, coverage, Acceptance.in(Stream.concat(undeclared, declared.stream())));
    }

    private Side judged(Run run, Settled settled) {
        Side side = side(run, settled);
        settled.requireWellFormed(side.findings);
        // Any word in a route file may be a reason, as an expression may compute one.
        Set<String> known = new TreeSet<>();
        Stream.of(Reason.values()).forEach(reason -> known.add(reason.name()));
        side.findings.forEach(finding -> known.add(finding.reason()));
        run.ownRoutes().forEach(text -> WORD.matcher(text).results().forEach(word -> known.add(word.group())));
        triage.requireKnown(known);
        new TreeMap<>(side.accepted)
                .forEach((object, reasons) -> settled.manifests()
                        .find(object)
                        .ifPresent(manifest -> reasons.keySet().stream()
                                .filter(reason -> !known.contains(reason))
                                .forEach(reason -> {
                                    throw manifest.source("metadata.annotations." + Acceptance.ANNOTATION)
                                            .refuse(Acceptance.ANNOTATION + " of " + object + " names "
                                                    + Triage.unknown(reason, known));
                                })));
        return side;
    }

    private Review review(@Nullable Side before, Side after, Impact impact, List<Ref> deleted) {
        Settled old = before == null ? Settled.NOTHING : before.settled;
        Settled now = after.settled;
        ShownFindings findings = ShownFindings.of(
                before == null ? null : before.findings,
                after.findings,
                Stream.of(
                                impact.findings(),
                                after.coverage.findings(before == null ? null : before.coverage),
                                before == null ? List.<Finding>of() : CertificateSources.lost(known(old), known(now)))
                        .flatMap(List::stream)
                        .toList(),
                new Acceptance(before == null ? Map.of() : before.accepted, after.accepted),
                triage);
        return new Review(
                before == null ? null : old.manifests(),
                now.manifests(),
                deleted,
                findings,
                impact,
                after.coverage,
                now.writes(),
                without(lines(now.events()), lines(old.events())),
                without(now.skipped(), old.skipped()),
                now.members(),
                Review.Scope.NONE);
    }

    private static List<String> lines(List<Event> events) {
        return events.stream()
                .filter(event -> event.type() == Event.Type.Normal)
                .map(event -> Text.line(event.about() + ": " + event.reason() + ": " + event.message()))
                .toList();
    }

    private static <T> List<T> without(List<T> all, List<T> known) {
        Set<T> old = Set.copyOf(known);
        return all.stream().filter(item -> !old.contains(item)).toList();
    }

    private static List<Resource> known(Settled side) {
        return Stream.concat(
                        side.objects().stream()
                                .filter(object ->
                                        side.manifests().find(object.ref()).isEmpty()),
                        side.manifests().declared().stream())
                .toList();
    }
}
