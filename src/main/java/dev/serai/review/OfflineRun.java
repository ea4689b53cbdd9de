package dev.serai.review;

import dev.serai.camel.Clusters;
import dev.serai.camel.Mode;
import dev.serai.camel.Skipped;
import dev.serai.camel.routes.RouteFile;
import dev.serai.camel.routes.RunningFile;
import dev.serai.camel.trace.Traces;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.manifests.Manifests;
import dev.serai.operator.Operator;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.policy.Rulebook;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Change;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import dev.serai.topology.Topology;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The routes, run over manifests until they rest. Nothing leaves the process. */
public final class OfflineRun implements Run {
    private static final String ROUTE_GROUP = "camel.apache.org";

    private final ManifestCluster home;
    private final ManifestCluster user;
    private final Predicate<Ref> mayExist;
    private final Operator operator;
    private final Set<Skipped.Send> skipped = ConcurrentHashMap.newKeySet();

    private Json userInfo = Json.ABSENT;

    private OfflineRun(Settings settings, ManifestCluster home, ManifestCluster user, Predicate<Ref> mayExist) {
        this.home = home;
        this.user = user;
        this.mayExist = mayExist;
        this.operator = new Operator(settings, Mode.MANIFESTS, home, user);
        operator.onSkip(skipped::add);
    }

    /** On an empty cluster. */
    public static OfflineRun start(Settings settings) throws InterruptedException {
        ManifestCluster cluster = new ManifestCluster("the files");
        return new OfflineRun(settings, cluster, cluster, object -> false).started();
    }

    /** On copies of live clusters, which may be the same and are only read. */
    static OfflineRun over(Settings settings, Cluster home, Cluster user) throws InterruptedException {
        ManifestCluster copy = ManifestCluster.over(home);
        return new OfflineRun(
                        settings,
                        copy,
                        user == home ? copy : ManifestCluster.over(user),
                        object -> home.describe(object.kind()).isPresent())
                .started();
    }

    private OfflineRun started() throws InterruptedException {
        try {
            operator.start();
            return this;
        } catch (RuntimeException | InterruptedException e) {
            close();
            throw e;
        }
    }

    /** The watches wait meanwhile, so that no pass sees half of a change and the outcome is always the same. */
    @Override
    public Settled settle(Manifests manifests, Set<Ref> deleted) throws InterruptedException {
        skipped.clear();
        if (user != home) {
            user.feed(Manifests.NONE, operator.admissions()::admit);
        }
        List<Finding> refusals = feed(manifests, deleted);
        operator.component().requireNoneCutOff();
        rest();
        if (!deleted.isEmpty()) {
            deleted.forEach(home::finalise);
            rest();
        }
        requireReadable();
        List<Finding> findings = Stream.of(
                        refusals.stream(),
                        operator.component().findings().stream(),
                        operator.settings().list(Setting.FLEET).isEmpty()
                                ? MemberChanges.unjudged(manifests)
                                : Stream.<Finding>empty())
                .flatMap(part -> part)
                .sorted()
                .toList();
        findings.stream()
                .filter(finding -> finding.object().kind().group().equals(ROUTE_GROUP))
                .findFirst()
                .ifPresent(failure -> {
                    throw new CannotRunException(
                            Text.line("Route " + failure.object().name() + " failed: " + failure.message()
                                    + "; mend that, or leave its job out with --jobs."));
                });
        List<Change> writes = Stream.of(home, user)
                .distinct()
                .flatMap(cluster -> cluster.writes().stream())
                .sorted(Comparator.comparing(Change::ref))
                .toList();
        List<String> sends = skipped.stream()
                .map(send -> send.endpoint() + " by route " + send.route()
                        + (send.object().isEmpty() ? "" : " for " + send.object()))
                .distinct()
                .sorted()
                .toList();
        return new Settled(
                manifests,
                home.objects(),
                findings,
                writes,
                home.events(),
                sends,
                operator.topology(),
                new MemberChanges(operator.component().clusters().directory().takeWrites()));
    }

    /** Those of the last {@link #settle}. */
    public List<Skipped.Send> sends() {
        return List.copyOf(skipped);
    }

    /** Who the admission routes are told is asking, from now on. */
    public void actAs(Json asker) {
        userInfo = asker;
    }

    public Traces traces() {
        return operator.component().traces();
    }

    /** For an object that no manifest declares. The routes hear of it at the next {@link #settle}. */
    public void remove(Resource object) {
        home.delete(object);
    }

    private List<Finding> feed(Manifests manifests, Set<Ref> deleted) {
        try {
            return home.feed(manifests.only(this::matters), deleted, request -> {
                operator.component().requireNoneCutOff();
                return operator.admissions().admit(request.by(userInfo));
            });
        } catch (ClusterException e) {
            throw unreadable(home.address(), String.valueOf(e.getMessage()));
        }
    }

    // A live cluster is not asked about what no route reads, so the files may hold Secrets that the account cannot get.
    private boolean matters(Ref object) {
        return home.isFollowed(object)
                || operator.admissions().hooks().stream()
                        .anyMatch(hook -> hook.kind().equals(object.kind()))
                || !mayExist.test(object);
    }

    @Override
    public Optional<KindInfo> describe(Kind kind) {
        return home.describe(kind);
    }

    private void requireReadable() {
        // Kinds that are only suspected of being policies are in no derived role; unread, they make protections
        // unknown.
        Set<Kind> suspected = operator.topology()
                .map(Topology::model)
                .map(PolicyReader::suspected)
                .orElse(Set.of());
        for (Clusters.Followed followed : operator.component().clusters().followed()) {
            Cache cache = followed.cache();
            if (!cache.state().phase().known()
                    && !suspected.contains(cache.scope().kind())) {
                throw unreadable(cache.scope().toString(), cache.state().detail());
            }
        }
    }

    @Override
    public Rulebook rulebook() {
        return operator.rulebook();
    }

    @Override
    public List<String> ownRoutes() {
        return operator.routes().running().stream()
                .map(RunningFile::file)
                .filter(file -> !file.packed())
                .map(RouteFile::text)
                .toList();
    }

    private void rest() throws InterruptedException {
        operator.lead(true);
        operator.awaitRest();
        operator.lead(false);
    }

    private static CannotRunException unreadable(String what, String why) {
        return new CannotRunException(Text.line("Cannot read " + what + ": " + why
                + "; use an account that may, or leave the job that reads it out with --jobs."));
    }

    @Override
    public void close() {
        operator.close();
        home.close();
        user.close();
    }
}
