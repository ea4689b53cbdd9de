package dev.serai.console;

import dev.serai.camel.Access;
import dev.serai.camel.ClusterComponent;
import dev.serai.camel.Clusters.Followed;
import dev.serai.camel.Mode;
import dev.serai.camel.routes.RouteError;
import dev.serai.cluster.Cache;
import dev.serai.resource.Finding;
import dev.serai.resource.Redaction;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * What the page asks for every second or two.
 *
 * @param toLeader the command that reaches the leader; empty unless another replica is known to lead
 * @param revision changes when the graph, the objects or the findings may have
 * @param topologyFails whether a route of the topology job is retrying, and so may have left an old graph
 * @param caches only those that cannot be believed
 * @param unread what a repository deploys that could not be rendered, and why
 */
record Overview(
        String cluster,
        String mode,
        boolean leading,
        String toLeader,
        PassHistory.Failures failures,
        int revision,
        int findings,
        boolean topologyFails,
        List<String> routeErrors,
        List<Doubt> caches,
        List<FileFault> fileFaults,
        List<String> unread,
        long failingMembers) {

    /** Well past the time between two pings, or two short watches, each of which confirms a cache. */
    private static final Duration STALE = Duration.ofMinutes(2);

    record Doubt(String cluster, String scope, String state, String detail, String lastContact) {}

    static Overview of(ConsoleSources sources, Optional<Leader> leader) {
        ClusterComponent component = sources.component();
        List<Finding> findings = sources.findings().get();
        List<Followed> followed = component.clusters().followed();
        List<FileFault> faults = FileFault.all(sources);
        return new Overview(
                Redaction.text(component.clusters().named(Access.HOME).address()),
                component.mode().name().toLowerCase(Locale.ROOT),
                component.leading(),
                leader.map(Leader::command).orElse(""),
                PassHistory.Failures.of(component),
                Objects.hash(
                        System.identityHashCode(sources.topology().get().orElse(null)),
                        findings,
                        faults,
                        System.identityHashCode(sources.files().get().manifests()),
                        followed.stream().map(each -> each.cache().size()).toList()),
                findings.size(),
                topologyFails(sources),
                sources.routes().errors().stream().map(RouteError::toString).toList(),
                followed.stream()
                        .filter(each -> !each.cache().state().phase().known()
                                || component.mode() != Mode.MANIFESTS && isStale(each))
                        .map(Overview::doubt)
                        .toList(),
                faults,
                sources.files().get().manifests().unread().stream()
                        .map(each -> Redaction.text(each.identity() + " (" + each.source() + "): " + each.because()))
                        .toList(),
                FleetSurvey.of(sources).failing());
    }

    private static boolean topologyFails(ConsoleSources sources) {
        return sources.routes().running().stream()
                .filter(running -> running.file().job().equals("topology"))
                .flatMap(running -> running.routes().stream())
                .anyMatch(route -> sources.component().workloads().stream()
                        .anyMatch(load -> load.route().equals(route.getRouteId()) && load.retrying() > 0));
    }

    private static boolean isStale(Followed followed) {
        return followed.cache().state().phase() == Cache.Phase.LISTED
                && followed.lastContact().plus(STALE).isBefore(Instant.now());
    }

    private static Doubt doubt(Followed followed) {
        Cache.State state = followed.cache().state();
        return new Doubt(
                followed.cluster(),
                followed.cache().scope().toString(),
                state.phase().known() ? "stale" : state.phase().name().toLowerCase(Locale.ROOT),
                state.phase().known() ? "the cluster has not confirmed it lately" : Redaction.text(state.detail()),
                followed.cache().lastContact().truncatedTo(ChronoUnit.SECONDS).toString());
    }
}
