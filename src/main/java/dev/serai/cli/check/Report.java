package dev.serai.cli.check;

import dev.serai.cluster.Event;
import dev.serai.cluster.manifests.Manifest;
import dev.serai.cluster.manifests.Manifests;
import dev.serai.cluster.manifests.Source;
import dev.serai.gatewayapi.GatewayApi;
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
import dev.serai.traffic.Harm;
import dev.serai.traffic.Impact;
import dev.serai.traffic.Rerouting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The answer of {@code check}: all of one outcome, or only how it differs from another. */
public final class Report {
    final boolean comparison;
    final Manifests manifests;
    final List<Finding> findings;
    final List<Finding> resolved;
    final List<PolicyChange> policies;
    final List<Rerouting> reroutings;
    final List<Change> writes;
    final List<String> events;
    final List<String> skipped;

    private final Manifests base;
    private final Map<String, Harm> harms = new HashMap<>();

    private Report(Outcome before, Outcome after, boolean comparison, List<PolicyChange> policies, Impact impact) {
        List<Finding> found =
                new ArrayList<>(impact.harms().stream().map(Harm::finding).toList());
        found.addAll(without(after.findings(), before.findings()));
        found.addAll(without(Names.invalidIn(after.manifests()), Names.invalidIn(before.manifests())));
        found.addAll(without(CertificateTypos.in(after.manifests()), CertificateTypos.in(before.manifests())));
        Collections.sort(found);
        this.comparison = comparison;
        this.base = before.manifests();
        this.manifests = after.manifests();
        this.findings = found;
        this.resolved = without(before.findings(), after.findings());
        this.policies = policies;
        this.reroutings = impact.reroutings();
        impact.harms().forEach(harm -> harms.put(harm.finding().message(), harm));
        this.writes = after.writes();
        this.events = without(lines(after.events()), lines(before.events()));
        this.skipped = without(after.skipped(), before.skipped());
    }

    public static Report of(Outcome outcome) {
        Outcome nothing =
                new Outcome(Manifests.NONE, List.of(), List.of(), List.of(), List.of(), List.of(), Optional.empty());
        return new Report(nothing, outcome, false, List.of(), Impact.NONE);
    }

    /** @param after what came of applying other manifests to {@code before} */
    public static Report between(Outcome before, Outcome after, TlsRules tls) {
        List<PolicyChange> policies = before.topology()
                .flatMap(old -> after.topology().map(now -> PolicyChange.between(old, now)))
                .orElse(List.of());
        return new Report(before, after, true, policies, impact(before, after, tls));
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

    /** Empty for a finding that is not about what the change does to a request. */
    Optional<Harm> harm(Finding finding) {
        return Optional.ofNullable(harms.get(finding.message()));
    }

    /** Whether there is a finding of that severity or a worse one. */
    public boolean reaches(Finding.Severity severity) {
        return findings.stream().anyMatch(finding -> finding.severity().compareTo(severity) <= 0);
    }

    public List<String> toLines() {
        return new ReportText(this).lines();
    }

    /** Maps and lists, ready to be written as JSON. */
    public Map<String, Object> toJson() {
        return ReportJson.of(this);
    }

    /** Empty for an object that is only on the cluster, or that a route made. */
    Optional<Source> source(Ref object) {
        return manifests.find(object).or(() -> base.find(object)).map(Manifest::source);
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
