package dev.serai.policy;

import dev.serai.model.Verdict;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a topology judges policies by.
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
}
