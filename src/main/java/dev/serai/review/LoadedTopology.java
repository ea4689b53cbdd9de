package dev.serai.review;

import dev.serai.camel.Mode;
import dev.serai.camel.Option;
import dev.serai.camel.Snapshots;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.Scope;
import dev.serai.gatewayapi.ReportedCondition;
import dev.serai.manifests.Manifests;
import dev.serai.model.Request;
import dev.serai.operator.Operator;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.policy.Rulebook;
import dev.serai.readers.Readers;
import dev.serai.readers.ingress.IngressReader;
import dev.serai.readers.nginx.ConfigMapReader;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.resource.Text;
import dev.serai.resource.UnreadableException;
import dev.serai.tlspolicy.GatewayTls;
import dev.serai.tlspolicy.TlsRules;
import dev.serai.topology.Topology;
import dev.serai.topology.explain.Subject;
import dev.serai.traffic.Answers;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One look at a cluster or at manifests, for a command that asks about the graph. Nothing is written.
 *
 * @param kinds those that were read, and what they are called
 * @param namespace where an object is looked for first
 * @param manifests none on a cluster
 */
public record LoadedTopology(
        Topology topology, List<KindInfo> kinds, TlsRules tlsRules, String namespace, Manifests manifests) {

    /** @param conditions whether objects are to have the conditions that the packed routes would give them */
    public static LoadedTopology ofFiles(Manifests manifests, Settings settings, boolean conditions)
            throws InterruptedException {
        try (Run run = Run.onFiles(settings, conditions ? List.of(manifests) : List.of())) {
            Topology topology =
                    run.settle(manifests, Set.of()).wellFormed().topology().orElseThrow(LoadedTopology::noJob);
            List<KindInfo> kinds = Stream.of(
                            Readers.KINDS.stream(),
                            run.rulebook().catalogue().kinds().stream(),
                            topology.model().listed(Kind.class))
                    .flatMap(some -> some)
                    .distinct()
                    .flatMap(kind -> run.describe(kind).stream())
                    .toList();
            return new LoadedTopology(topology, kinds, tlsRules(settings, true), "default", manifests);
        }
    }

    /** The route file says which kinds to read, but its route does not run. */
    public static LoadedTopology ofCluster(Cluster server, Settings settings, String namespace)
            throws InterruptedException {
        try (Operator operator = new Operator(settings, Mode.DRY_RUN, server, server)) {
            operator.start();
            Snapshot snapshot = Snapshots.once(operator.routes().running().stream()
                    .flatMap(file -> file.endpoints().stream())
                    .filter(endpoint -> endpoint.options().flag(Option.BATCH))
                    .findFirst()
                    .orElseThrow(LoadedTopology::noJob));
            Rulebook rulebook = operator.rulebook();
            Topology topology = Topology.of(
                    Readers.withUnread(
                            snapshot.objects()
                                            .getOrDefault(IngressReader.INGRESS, List.of())
                                            .isEmpty()
                                    ? snapshot
                                    : withNginxSettings(snapshot, server),
                            rulebook.catalogue()),
                    settings.operatorNamespace(),
                    rulebook);
            requireReadable(snapshot, PolicyReader.suspected(topology.model()));
            List<KindInfo> kinds = snapshot.objects().keySet().stream()
                    .flatMap(kind -> server.describe(kind).or(() -> KnownKinds.describe(kind)).stream())
                    .toList();
            return new LoadedTopology(topology, kinds, tlsRules(settings, false), namespace, Manifests.NONE);
        }
    }

    /** The ConfigMap of ingress-nginx may guard every Ingress. Where it cannot be read, the answers have a caveat. */
    private static Snapshot withNginxSettings(Snapshot snapshot, Cluster server) throws InterruptedException {
        Cache cache = server.follow(new Scope(Kind.CONFIG_MAP, "", "", ConfigMapReader.LABELLED));
        try {
            cache.awaitStart(Duration.ofSeconds(30));
            Map<Kind, List<Resource>> objects = new HashMap<>(snapshot.objects());
            objects.merge(
                    Kind.CONFIG_MAP,
                    cache.lastSeen().stream()
                            .filter(object -> ConfigMapReader.isControllers(object.ref()))
                            .toList(),
                    (own, more) -> Stream.concat(own.stream(), more.stream())
                            .sorted(Comparator.comparing(Resource::ref))
                            .toList());
            return new Snapshot(
                    objects, snapshot.unreadable(), snapshot.labelled(), snapshot.firstListed(), snapshot.changes());
        } finally {
            server.unfollow(cache);
        }
    }

    // The graph's ConfigMaps decide nothing, so an account needs no access to the operator's namespace.
    private static void requireReadable(Snapshot snapshot, Set<Kind> suspected) {
        Map<Kind, UnreadableException> unreadable = new TreeMap<>(snapshot.unreadable());
        unreadable.remove(Kind.CONFIG_MAP);
        // Kinds that are only suspected of being policies are in no derived role; the answer names them.
        unreadable.keySet().removeAll(suspected);
        unreadable.entrySet().removeIf(kind -> kind.getValue().forbidden() && Readers.OPTIONAL.contains(kind.getKey()));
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

    /** What controllers say of an object. Of a GatewayTLSPolicy in files, what the tls-policy job would say. */
    public List<ReportedCondition> reports(Ref object) {
        Stream<GatewayTls> judged = tlsRules.fromManifests()
                ? ListenerTls.judge(topology.model(), tlsRules).values().stream()
                : Stream.empty();
        return judged.flatMap(gateway -> Stream.ofNullable(gateway.verdicts().get(object)))
                .findFirst()
                .map(verdict -> List.of(new ReportedCondition(
                        verdict.type(),
                        verdict.status().toString(),
                        verdict.reason(),
                        verdict.message(),
                        Optional.empty(),
                        false)))
                .orElseGet(() -> topology.reports(object));
    }

    public Subject find(Subject.Typed typed) {
        return Subject.find(typed, topology, kinds, namespace);
    }

    /** On files, what they may leave out is presumed. @param gateway empty for all */
    public Answers answer(Request request, String gateway) {
        return manifests.all().isEmpty()
                ? Answers.of(topology.model(), request, gateway)
                : Answers.presuming(topology.model(), request, gateway);
    }
}
