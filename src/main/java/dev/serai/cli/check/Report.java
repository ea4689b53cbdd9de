package dev.serai.cli.check;

import dev.serai.cluster.Event;
import dev.serai.gatewayapi.GatewayApi;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.Manifests;
import dev.serai.manifests.Source;
import dev.serai.operator.MutualTlsAnswers;
import dev.serai.policy.Catalogue;
import dev.serai.resource.Change;
import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.resource.Text;
import dev.serai.tlspolicy.TlsRules;
import dev.serai.topology.Rulebook;
import dev.serai.topology.Topology;
import dev.serai.traffic.Impact;
import dev.serai.traffic.Rerouting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The answer of {@code check}: all of one outcome, or only how it differs from another. */
public final class Report {
    private static final int REQUESTS_SHOWN = 20;

    final boolean comparison;
    final Manifests manifests;
    final Findings findings;
    final List<PolicyChange> policies;
    final List<Rerouting> reroutings;
    final List<Change> writes;
    final List<String> events;
    final List<String> skipped;
    final MemberChanges members;

    private final Manifests base;
    private final List<Ref> deleted;

    private Report(Outcome before, Outcome after, boolean comparison, Impact impact, Triage triage, List<Ref> deleted) {
        this.comparison = comparison;
        this.base = before.manifests();
        this.manifests = after.manifests();
        this.deleted = deleted;
        this.findings = new Findings(before, after, comparison, impact.harms(), triage);
        this.policies = before.topology()
                .flatMap(old -> after.topology().map(now -> PolicyChange.between(old, now)))
                .orElse(List.of());
        this.reroutings = impact.reroutings();
        this.writes = after.writes();
        this.members = after.members();
        this.events = without(lines(after.events()), lines(before.events()));
        this.skipped = without(after.skipped(), before.skipped());
    }

    public static Report of(Outcome outcome) {
        return of(outcome, Triage.NONE);
    }

    /** Internal. */
    public static Report of(Outcome outcome, Triage triage) {
        Outcome nothing =
                new Outcome(Manifests.NONE, List.of(), List.of(), List.of(), List.of(), List.of(), Optional.empty());
        return new Report(nothing, outcome, false, Impact.NONE, triage, List.of());
    }

    /** @param after what came of applying other manifests to {@code before} */
    public static Report between(Outcome before, Outcome after, TlsRules tls) {
        return between(before, after, tls, Triage.NONE, List.of());
    }

    /** The same, for a change that also deletes those objects. Internal. */
    public static Report between(Outcome before, Outcome after, TlsRules tls, Triage triage, List<Ref> deleted) {
        return new Report(before, after, true, impact(before, after, tls), triage, deleted);
    }

    private static Impact impact(Outcome before, Outcome after, TlsRules tls) {
        if (before.topology().isPresent() && after.topology().isPresent()) {
            // A base without manifests is a live cluster, or has nothing to lose.
            return Impact.of(
                    before.topology().get(),
                    after.topology().get(),
                    before.manifests().all().isEmpty());
        }
        // Without the topology job, only what the tls-policy job reads is known.
        return Impact.of(ofListeners(before, tls), ofListeners(after, tls), false);
    }

    private static Topology ofListeners(Outcome outcome, TlsRules tls) {
        List<Resource> objects = outcome.objects().stream()
                .filter(object -> !GatewayApi.ROUTES.contains(object.ref().kind()))
                .toList();
        return Topology.of(
                Snapshot.of(objects, Set.of()), "default", new Rulebook(Catalogue.packed(), new MutualTlsAnswers(tls)));
    }

    /** Whether there is a finding of that severity or a worse one that is not accepted. */
    public boolean reaches(Finding.Severity severity) {
        return findings.that(FindingStanding.OPEN).stream()
                .anyMatch(finding -> finding.severity().compareTo(severity) <= 0);
    }

    public List<String> toLines() {
        return new ReportText(this).lines();
    }

    /** Maps and lists, ready to be written as JSON. */
    public Map<String, Object> toJson() {
        return ReportJson.of(this);
    }

    /** @param inRepository gives a file's path from the top of its repository; empty for a name that is no file's */
    public List<String> toGithub(Function<String, Optional<String>> inRepository) {
        return ReportGithub.lines(this, inRepository);
    }

    /** @param inRepository as for {@link #toGithub} */
    public List<String> toMarkdown(Function<String, Optional<String>> inRepository) {
        return new ReportMarkdown(this, inRepository).lines();
    }

    /** @param inRepository as for {@link #toGithub} */
    public Map<String, Object> toSarif(Function<String, Optional<String>> inRepository) {
        return new ReportSarif(this, inRepository).log();
    }

    /** Empty for an object that is only on the cluster, or that a route made. */
    Optional<Manifest> manifest(Ref object) {
        return manifests.find(object).or(() -> base.find(object));
    }

    Optional<Source> source(Finding finding) {
        return manifest(finding.object()).map(manifest -> Blame.source(finding, manifest));
    }

    /** A line for each of the first requests that change, and a count of the rest. */
    Stream<String> requests() {
        int hidden = reroutings.size() - REQUESTS_SHOWN;
        return Stream.concat(
                reroutings.stream().limit(REQUESTS_SHOWN).map(Report::line),
                hidden > 0 ? Stream.of("and " + hidden + " more, which -o json lists") : Stream.empty());
    }

    static String line(Rerouting change) {
        return "%s on %s: %s -> %s"
                .formatted(
                        change.witness().arguments(),
                        change.gateway().qualifiedName(),
                        change.before(),
                        change.after());
    }

    String summary() {
        return summary(Text::line);
    }

    /** @param name makes an object's name fit for the format */
    String summary(UnaryOperator<String> name) {
        List<String> checked = new ArrayList<>();
        if (deleted.isEmpty() || !manifests.all().isEmpty()) {
            checked.add(count(manifests.all().size(), "object"));
        }
        deleted.forEach(object -> checked.add("the deletion of " + name.apply(object.toString())));
        List<Finding> open = findings.that(FindingStanding.OPEN);
        long errors = open.stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                .count();
        int accepted = findings.shown.size() - open.size();
        int byChange = findings.that(FindingStanding.ACCEPTED_BY_CHANGE).size();
        String age = comparison ? "new " : "";
        return "Checked " + String.join(" and ", checked) + ": " + count(errors, age + "error") + ", "
                + count(open.size() - errors, age + "warning")
                + (accepted == 0 ? "" : ", " + accepted + " accepted")
                + (byChange == 0 ? "" : " (" + byChange + " by this change)")
                + (findings.unjudged == 0
                        ? "."
                        : "; " + count(findings.unjudged, "old verdict") + " still unknown because of placeholders.");
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    // A Warning Event is a finding already.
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
}
