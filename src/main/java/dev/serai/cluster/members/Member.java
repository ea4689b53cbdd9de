package dev.serai.cluster.members;

import dev.serai.cluster.Cache;
import dev.serai.cluster.MemberCluster;
import dev.serai.cluster.kubeconfig.ResolvedContext;
import dev.serai.cluster.members.MemberStanding.State;
import dev.serai.resource.Resource;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One listed cluster over time: its connection, how it stands, and what routes have said of it. {@link Directory} guards it. */
final class Member {
    static final String NAME_LABEL = "serai.dev/cluster-name";

    private final Map<String, Object> reports = new TreeMap<>();
    private Enrolment enrolment;
    private MemberStanding standing = MemberStanding.CONNECTING;
    private String sameAs = "";
    private @Nullable MemberCluster cluster;
    private @Nullable Cache identity;

    Member(Enrolment enrolment) {
        this.enrolment = enrolment;
    }

    Enrolment enrolment() {
        return enrolment;
    }

    MemberStanding standing() {
        return standing;
    }

    @Nullable
    MemberCluster cluster() {
        return cluster;
    }

    /** Returns whether anything has changed. Another server ends the connection, and so do no credentials. */
    boolean update(Enrolment next) {
        Enrolment before = enrolment;
        if (before == next) {
            return false;
        }
        enrolment = next;
        ResolvedContext context = next.context();
        if (!before.credential().equals(next.credential())
                && (cluster == null || context == null || !cluster.rotate(context))) {
            disconnect();
        }
        return cluster == null
                || !before.labels().equals(next.labels())
                || !before.name().equals(next.name());
    }

    /** @param listener hears whenever the member's identity comes, goes or changes */
    void connect(MemberCluster connection, Cache.Listener listener) {
        cluster = connection;
        identity = connection.follow(FleetSettings.KUBE_SYSTEM);
        identity.addListener(listener);
    }

    void disconnect() {
        if (cluster != null) {
            cluster.close();
        }
        cluster = null;
        identity = null;
    }

    /** The UID of its {@code kube-system} as last seen; empty if it is not known. */
    String uid() {
        return identity == null
                ? ""
                : identity.lastSeen().stream().map(Resource::uid).findFirst().orElse("");
    }

    /** By the watch of its identity. An account that may not read that is served all the same. */
    MemberStanding contact() {
        if (identity == null) {
            return MemberStanding.CONNECTING;
        }
        Cache.State state = identity.state();
        return switch (state.phase()) {
            case STARTING -> MemberStanding.CONNECTING;
            case LISTED, ABSENT, FORBIDDEN -> MemberStanding.READY;
            case FAILING -> {
                State trouble = state.code() == 401 ? State.Unauthorized : State.Unreachable;
                // The words for one outage vary from try to try, and each would be written to a status.
                yield standing.state() == trouble ? standing : new MemberStanding(trouble, state.detail());
            }
        };
    }

    /** Returns whether that is news. */
    boolean stand(MemberStanding next, String original) {
        boolean news = !standing.equals(next) || !sameAs.equals(original);
        standing = next;
        sameAs = original;
        return news;
    }

    /** Returns whether that is news. */
    boolean report(String route, Map<String, Object> report) {
        return !report.equals(reports.put(route, report));
    }

    /** As routes see it. It holds no credential. */
    Map<String, Object> toObject(String name, Map<String, String> hub, boolean withReports) {
        Map<String, String> labels = new TreeMap<>(enrolment.labels());
        labels.put(NAME_LABEL, enrolment.name());
        Map<String, Object> spec = new TreeMap<>(Map.of(
                "source",
                enrolment.source().toString(),
                "listedBy",
                enrolment.origin().locator(),
                "server",
                enrolment.server(),
                "hub",
                hub));
        Map<String, Object> status = status(standing);
        if (!sameAs.isEmpty()) {
            status.put("sameAs", sameAs);
        }
        if (withReports) {
            status.put("routes", reports);
        }
        return object(new TreeMap<>(Map.of("name", name, "uid", enrolment.uid(), "labels", labels)), spec, status);
    }

    /** Stands for the members that a source may have, while it cannot be listed. It has no {@code listedBy}. */
    static Map<String, Object> unlisted(String name, FleetSource source, MemberStanding failure) {
        return object(
                new TreeMap<>(Map.of("name", name, "uid", name)), Map.of("source", source.toString()), status(failure));
    }

    private static Map<String, Object> status(MemberStanding standing) {
        return new TreeMap<>(Map.of("state", standing.state().name(), "message", standing.message()));
    }

    private static Map<String, Object> object(
            Map<String, Object> metadata, Map<String, Object> spec, Map<String, Object> status) {
        return new TreeMap<>(Map.of(
                "apiVersion",
                Roster.INFO.apiVersion(),
                "kind",
                Roster.MEMBER.name(),
                "metadata",
                metadata,
                "spec",
                spec,
                "status",
                status));
    }
}
