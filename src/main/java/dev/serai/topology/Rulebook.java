package dev.serai.topology;

import dev.serai.policy.Catalogue;
import dev.serai.policy.Verdict;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import dev.serai.resource.UnreadableException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a topology judges policies by. Internal.
 *
 * @param mutualTls the tls-policy job's answer, which another job cannot work out; null where no one supplies it
 */
public record Rulebook(Catalogue catalogue, @Nullable MutualTlsJudge mutualTls) {
    public static final Rulebook PACKED = new Rulebook(Catalogue.packed(), null);

    /** Says, for the Gateways that a GatewayTLSPolicy names, whether each listener needs a client certificate. */
    public interface MutualTlsJudge {
        /** By Gateway and listener name. A listener that is left out needs none. */
        Map<Ref, Map<String, Verdict>> judge(Snapshot snapshot);
    }

    /** A watch's snapshot, in which each kind that the watch does not read is unknown, and not empty. */
    public Snapshot withUnread(Snapshot snapshot) {
        Map<Kind, UnreadableException> unreadable = new TreeMap<>(snapshot.unreadable());
        Stream.concat(Kinds.ALL.stream(), catalogue.kinds().stream())
                .filter(kind -> !snapshot.objects().containsKey(kind))
                .forEach(kind -> unreadable.putIfAbsent(
                        kind, new UnreadableException("the topology's route does not read " + kind, true)));
        return new Snapshot(
                snapshot.objects(), unreadable, snapshot.labelled(), snapshot.firstListed(), snapshot.changes());
    }
}
