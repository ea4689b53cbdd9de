package dev.serai.cluster.members;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.Daemons;
import dev.serai.cluster.MemberCluster;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.cluster.kubeconfig.ResolvedContext;
import dev.serai.cluster.members.MemberStanding.State;
import dev.serai.resource.Change;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.UnreadableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The members of the fleet, as the hub lists them now. It never writes to one, so a member that goes is only forgotten.
 *
 * <p>News from any cache only schedules a {@link #refresh}, so no feed ever waits for this object's lock. Locks go
 * this, roster, cache.
 */
public final class Directory implements AutoCloseable {
    private static final long GATHER_MILLIS = 30;

    private final Cluster hub;
    private final FleetSettings settings;
    private final @Nullable Function<ResolvedContext, MemberCluster> connector;
    private final Roster roster = new Roster();
    private final FleetLog log = new FleetLog();
    private final Map<Scope, Cache> followed = new HashMap<>();
    private final List<Enrolments> sources = new ArrayList<>();
    private final Map<Ref, ManifestMember> unconnected = new HashMap<>();
    private final Map<String, Member> members = new HashMap<>();
    private final Map<String, ReadyMember> served = new ConcurrentHashMap<>();
    private final Map<String, MemberStanding> unlisted = new HashMap<>();
    private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();
    private final AtomicBoolean due = new AtomicBoolean();
    private final ScheduledExecutorService thread = Daemons.scheduler("fleet");
    private final Cache.Listener listener = new Cache.Listener() {
        @Override
        public void changed(Cache cache, Change change) {
            refreshSoon();
        }

        @Override
        public void stateChanged(Cache cache) {
            refreshSoon();
        }
    };
    private String hubName;
    private boolean connecting;
    private boolean closed;

    /**
     * A member that may have passes.
     *
     * @param object as routes see it, without their reports
     * @param install stands for this Serai on the member, whatever the member is called
     */
    public record ReadyMember(Resource object, MemberCluster cluster, Ref install) {}

    /** @param connector null to connect to no member, and keep in memory what is written to each */
    public Directory(
            Cluster hub, FleetSettings settings, @Nullable Function<ResolvedContext, MemberCluster> connector) {
        this.hub = hub;
        this.settings = settings;
        this.connector = connector;
        this.hubName = settings.hub();
    }

    public FleetSettings settings() {
        return settings;
    }

    public Roster roster() {
        return roster;
    }

    public FleetLog log() {
        return log;
    }

    /** Begins to read the hub. */
    public synchronized void start() {
        settings.scopes().forEach(this::follow);
        settings.sources()
                .forEach(source -> sources.add(new Enrolments(source, settings, connector == null, this::follow)));
        refresh();
    }

    private Cache follow(Scope scope) {
        return followed.computeIfAbsent(scope, unused -> {
            Cache cache = hub.follow(scope);
            cache.addListener(listener);
            return cache;
        });
    }

    /** From now on members are connected to. A standby never asks for that. */
    public synchronized void connect() {
        connecting = true;
        refresh();
    }

    /** The listener hears the name of each member that comes, goes or changes. It must not block. */
    public void addListener(Consumer<String> listener) {
        listeners.add(listener);
    }

    public void removeListener(Consumer<String> listener) {
        listeners.remove(listener);
    }

    public Optional<ReadyMember> served(String name) {
        return Optional.ofNullable(served.get(name));
    }

    /** Also of a member that gets no passes just now. */
    public synchronized Optional<MemberCluster> connection(String name) {
        return Optional.ofNullable(members.get(name)).map(Member::cluster);
    }

    public List<ReadyMember> served() {
        return List.copyOf(served.values());
    }

    /** Puts what a route has found into the member's status, unless the connection has been replaced meanwhile. */
    public synchronized void report(String name, MemberCluster cluster, String route, Map<String, Object> report) {
        Member member = members.get(name);
        if (member != null && cluster.equals(member.cluster()) && member.report(route, report)) {
            roster.put(member.toObject(name, hubFields(), true));
        }
    }

    /** How many members are in each state. */
    public synchronized Map<String, Long> census() {
        return Stream.concat(members.values().stream().map(Member::standing), unlisted.values().stream())
                .collect(Collectors.groupingBy(
                        standing -> standing.state().name(), TreeMap::new, Collectors.counting()));
    }

    /** Where no member is connected to: what routes have written to each since this was last asked. */
    public synchronized SortedMap<String, List<Change>> takeWrites() {
        SortedMap<String, List<Change>> writes = new TreeMap<>();
        members.forEach((name, member) -> {
            if (member.cluster() instanceof ManifestMember objects) {
                writes.put(name, objects.takeWrites());
            }
        });
        writes.values().removeIf(List::isEmpty);
        return writes;
    }

    private void refreshSoon() {
        if (due.compareAndSet(false, true)) {
            thread.schedule(this::refreshLogged, GATHER_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    /** Takes in the news from the hub at once, which is otherwise gathered for a moment. */
    public synchronized void catchUp() {
        if (due.getAndSet(false)) {
            refresh();
        }
    }

    private void refreshLogged() {
        try {
            catchUp();
        } catch (RuntimeException e) {
            LoggerFactory.getLogger("fleet").error("The members could not be brought up to date", e);
        }
    }

    private synchronized void refresh() {
        if (closed
                || sources.size() < settings.sources().size()
                || followed.values().stream().anyMatch(cache -> cache.state().phase() == Cache.Phase.STARTING)) {
            return;
        }
        Map<String, Enrolment> listed = read();
        for (String name : List.copyOf(members.keySet())) {
            Enrolment next = listed.get(name);
            if (next == null
                    || !next.uid()
                            .equals(Objects.requireNonNull(members.get(name))
                                    .enrolment()
                                    .uid())) {
                Objects.requireNonNull(members.remove(name)).disconnect();
                offer(name, null);
            }
        }
        Map<String, String> firstOfCluster = new HashMap<>();
        Set<String> dialling = new HashSet<>();
        listed.forEach((name, enrolment) -> settle(name, enrolment, firstOfCluster, dialling));
        roster.keepOnly(Stream.concat(listed.keySet().stream(), unlisted.keySet().stream())
                .collect(Collectors.toSet()));
        roster.complete();
    }

    /** By name, the eldest first. */
    private Map<String, Enrolment> read() {
        List<Enrolment> all = new ArrayList<>();
        for (Enrolments source : sources) {
            String name = unlistedName(source.source());
            try {
                identifyHub();
                source.read();
                unlisted.remove(name);
            } catch (UnreadableException e) {
                MemberStanding failure = new MemberStanding(State.ListingFailed, String.valueOf(e.getMessage()));
                if (unlisted.putIfAbsent(name, failure) == null) {
                    roster.put(Member.unlisted(name, source.source(), failure));
                }
            }
            all.addAll(source.lastRead());
        }
        all.sort(Enrolment.SENIORITY);
        Map<String, Enrolment> listed = new LinkedHashMap<>();
        for (Enrolment enrolment : all) {
            if (listed.putIfAbsent(enrolment.name(), enrolment) != null) {
                listed.putIfAbsent(enrolment.origin().locator(), enrolment);
            }
        }
        return listed;
    }

    private static String unlistedName(FleetSource source) {
        return "(" + source + ")";
    }

    private void identifyHub() {
        if (hubName.isEmpty()) {
            hubName = follow(FleetSettings.KUBE_SYSTEM).find(Query.ALL).stream()
                    .map(Resource::uid)
                    .findFirst()
                    .orElse("hub");
        }
    }

    /**
     * @param firstOfCluster the elder members so far, by what tells their clusters apart
     * @param dialling the servers of elder members that have not answered yet, and may turn out to be this cluster
     */
    private void settle(String name, Enrolment enrolment, Map<String, String> firstOfCluster, Set<String> dialling) {
        boolean news = !members.containsKey(name);
        Member member = members.computeIfAbsent(name, unused -> new Member(enrolment));
        news |= member.update(enrolment);
        if (connecting && member.cluster() == null) {
            open(enrolment).ifPresent(cluster -> member.connect(cluster, listener));
        }
        MemberStanding contact = member.contact();
        String uid = member.uid();
        String identity =
                uid.isEmpty() && contact.equals(MemberStanding.READY) && connector != null ? enrolment.server() : uid;
        String original = identity.isEmpty() ? null : firstOfCluster.putIfAbsent(identity, name);
        MemberStanding standing = unlisted.get(unlistedName(enrolment.source()));
        if (standing == null && original != null) {
            standing = new MemberStanding(State.Duplicate, "it is the cluster that is served as " + original);
        } else if (standing == null) {
            standing = Objects.requireNonNullElse(
                    enrolment.hold(), dialling.contains(enrolment.server()) ? MemberStanding.CONNECTING : contact);
        }
        if (member.cluster() != null && contact.equals(MemberStanding.CONNECTING)) {
            dialling.add(enrolment.server());
        }
        State before = member.standing().state();
        if (member.stand(standing, Objects.requireNonNullElse(original, "")) || news) {
            publish(name, member, before);
        }
    }

    private Optional<MemberCluster> open(Enrolment enrolment) {
        return connector == null
                ? Optional.of(unconnected.computeIfAbsent(enrolment.origin(), origin -> new ManifestMember()))
                : Optional.ofNullable(enrolment.context()).map(connector);
    }

    private void publish(String name, Member member, State before) {
        MemberStanding now = member.standing();
        MemberCluster cluster = member.cluster();
        roster.put(member.toObject(name, hubFields(), true));
        offer(
                name,
                cluster == null || now.state() != State.Ready
                        ? null
                        : new ReadyMember(
                                Resource.of(Roster.MEMBER, Json.of(member.toObject(name, hubFields(), false))),
                                cluster,
                                new Ref(
                                        new Kind("Hub", Roster.MEMBER.group()),
                                        hubName,
                                        settings.operatorNamespace())));
        if (now.state() != before && !now.message().isEmpty()) {
            log.warn("Member " + name + " is left as it is: " + now.state() + ": " + now.message());
        } else if (now.state() == State.Ready && before != State.Ready && before != State.Connecting) {
            log.info("Member " + name + " is served again");
        }
    }

    private void offer(String name, @Nullable ReadyMember member) {
        served.compute(name, (same, earlier) -> member);
        listeners.forEach(each -> each.accept(name));
    }

    private Map<String, String> hubFields() {
        return new TreeMap<>(Map.of("name", hubName, "namespace", settings.operatorNamespace()));
    }

    @Override
    public synchronized void close() {
        closed = true;
        followed.values().forEach(cache -> {
            cache.removeListener(listener);
            hub.unfollow(cache);
        });
        followed.clear();
        members.values().forEach(Member::disconnect);
        served.clear();
        thread.shutdownNow();
    }
}
