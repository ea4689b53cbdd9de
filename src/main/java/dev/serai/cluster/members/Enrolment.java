package dev.serai.cluster.members;

import dev.serai.cluster.kubeconfig.ResolvedContext;
import dev.serai.resource.Ref;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the hub says of one cluster.
 *
 * @param origin the Secret or Cluster that lists it
 * @param hold why it is to be left alone; null if it is not
 * @param context how to connect; null if there is no way, which offline is no fault
 * @param credential a digest that changes with the server or the credentials
 */
record Enrolment(
        FleetSource source,
        Ref origin,
        String uid,
        Instant created,
        String name,
        Map<String, String> labels,
        @Nullable MemberStanding hold,
        @Nullable ResolvedContext context,
        String credential) {

    /** Of two with one name, or for one cluster, the first counts. */
    static final Comparator<Enrolment> SENIORITY =
            Comparator.comparing(Enrolment::created).thenComparing(Enrolment::origin);

    String server() {
        return context == null ? "" : context.server();
    }
}
