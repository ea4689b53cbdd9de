package dev.serai.cli;

import dev.serai.camel.Mode;
import dev.serai.camel.Option;
import dev.serai.camel.Snapshots;
import dev.serai.cli.check.Outcome;
import dev.serai.cli.explain.Subject;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.manifests.Manifests;
import dev.serai.operator.Operator;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import dev.serai.resource.Text;
import dev.serai.resource.UnreadableException;
import dev.serai.tlspolicy.GatewayTls;
import dev.serai.tlspolicy.TlsRules;
import dev.serai.topology.Kinds;
import dev.serai.topology.Rulebook;
import dev.serai.topology.Topology;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One look at a cluster or at manifests, for a command that asks about the graph. Nothing is written.
 *
 * @param kinds those that were read, and what they are called
 * @param namespace where an object is looked for first
 * @param manifests none on a cluster
 */
record LoadedTopology(
        Topology topology,
        Snapshot snapshot,
        List<KindInfo> kinds,
        TlsRules tlsRules,
        String namespace,
        Manifests manifests) {
    private static final String JOB = "topology";

    /**
     * @param notes hears of files that are skipped
     * @throws CannotRunException if anything that the graph is made of cannot be read
     */
    static LoadedTopology take(
            FileOptions files, ClusterOptions cluster, SettingOptions options, Consumer<String> notes)
            throws InterruptedException {
        if (files.given() && cluster.given()) {
            throw new CannotRunException(
                    "-f and -k read files, and --kubeconfig or --context a cluster; give only one.");
        }
        Logs.quiet();
        Settings settings = options.resolve(files.given() ? Map.of() : Map.of(Setting.JOBS, JOB));

        if (!files.given()) {
            return ofCluster(cluster, settings);
        }
        Manifests manifests = files.paths().read();
        manifests.foldedNotes().forEach(notes);
        LoadedTopology loaded = ofFiles(files.requireAny(manifests), settings);
        loaded.topology.findings().stream()
                .filter(finding -> finding.reason().equals(Placeholder.REASON))
                .forEach(unknown -> notes.accept(
                        Text.line(unknown.object() + " counts as detached, although " + unknown.message() + ".")));
        return loaded;
    }

    // The routes run, so that objects have the conditions that Serai would give them.
    private static LoadedTopology ofFiles(Manifests manifests, Settings settings) throws InterruptedException {
        try (OfflineRun offline = OfflineRun.start(settings)) {
            Outcome outcome = offline.settle(manifests).wellFormed();
            Snapshot snapshot = Snapshot.of(outcome.objects(), Set.of());
            Topology topology = outcome.topology().orElseThrow(LoadedTopology::noJob);
            Set<Kind> read = new HashSet<>(Kinds.ALL);
            topology.objects().forEach(object -> read.add(object.kind()));
            List<KindInfo> kinds = Stream.concat(
                            KnownKinds.all().stream(),
                            snapshot.list(Kind.CRD).stream().flatMap(crd -> KindInfo.of(crd.json()).stream()))
                    .filter(info -> read.contains(info.kind()))
                    .collect(Collectors.toCollection(ArrayList::new));
            // A policy may come without its CRD.
            kinds.forEach(info -> read.remove(info.kind()));
            read.forEach(kind -> offline.describe(kind).ifPresent(kinds::add));
            return new LoadedTopology(topology, snapshot, kinds, tlsRules(settings, true), "default", manifests);
        }
    }

    // The route file says which kinds to read, but its route does not run.
    private static LoadedTopology ofCluster(ClusterOptions options, Settings settings) throws InterruptedException {
        try (ApiServer server = options.connect();
                Operator operator = new Operator(settings, Mode.DRY_RUN, server, server)) {
            operator.start();
            Snapshot snapshot = Snapshots.once(operator.routes().running().stream()
                    .flatMap(file -> file.endpoints().stream())
                    .filter(endpoint -> endpoint.options().flag(Option.BATCH))
                    .findFirst()
                    .orElseThrow(LoadedTopology::noJob));
            Rulebook rulebook = operator.rulebook();
            Topology topology = Topology.of(rulebook.withUnread(snapshot), settings.operatorNamespace(), rulebook);
            requireReadable(snapshot, topology.suspectedKinds());
            List<KindInfo> kinds = snapshot.objects().keySet().stream()
                    .flatMap(kind -> server.describe(kind).or(() -> KnownKinds.describe(kind)).stream())
                    .toList();
            return new LoadedTopology(
                    topology,
                    snapshot,
                    kinds,
                    tlsRules(settings, false),
                    options.config().namespace(),
                    Manifests.NONE);
        }
    }

    // ConfigMaps decide nothing, so an account needs no access to the operator's namespace.
    private static void requireReadable(Snapshot snapshot, Set<Kind> suspected) {
        Map<Kind, UnreadableException> unreadable = new TreeMap<>(snapshot.unreadable());
        unreadable.remove(Kind.CONFIG_MAP);
        // Kinds that are only suspected of being policies are in no derived role; the answer names them.
        unreadable.keySet().removeAll(suspected);
        if (unreadable.isEmpty()) {
            return;
        }
        String kinds = unreadable.keySet().stream().map(Kind::toString).collect(Collectors.joining(", "));
        throw new CannotRunException(
                unreadable.values().stream()
                        .filter(failure -> !failure.forbidden())
                        .findFirst()
                        .map(outage -> "Cannot read " + kinds + ", so the answer could be wrong ("
                                + Text.line(String.valueOf(outage.getMessage())) + "); try again.")
                        .orElse(
                                "Cannot read " + kinds
                                        + " (forbidden), so the answer could be wrong; use an account that may list and watch them in all namespaces."));
    }

    private static TlsRules tlsRules(Settings settings, boolean fromManifests) {
        return new TlsRules(settings.flag(Setting.REQUIRE_GRANT), fromManifests);
    }

    private static CannotRunException noJob() {
        return new CannotRunException(
                "No route builds the topology; check --jobs, and topology.camel.yaml in --routes.");
    }

    Subject find(Subject.Typed typed) {
        return Subject.find(typed, topology, kinds, namespace);
    }

    Map<Ref, GatewayTls> mutualTls() {
        return tlsRules.effective(snapshot);
    }
}
