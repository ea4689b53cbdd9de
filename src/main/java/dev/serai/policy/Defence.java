package dev.serai.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All that guards the way to one backend. Two that are equal give every request the same protections. */
public record Defence(Protections fixed, AllowDeny access, List<Doubt> doubts, boolean plain) {
    public Protections against(Probe probe) {
        Protections found = fixed.and(access.judge(probe));
        for (Doubt doubt : doubts) {
            found = doubt.castOn(found);
        }
        if (!plain) {
            return found;
        }
        // Whatever is not understood, nothing asks for a certificate where there is no handshake.
        Map<Protection, Verdict> verdicts = new HashMap<>(found.verdicts());
        verdicts.remove(Protection.CLIENT_TLS);
        return new Protections(verdicts, found.caveats(), found.notUnderstood(), found.denial());
    }

    public Distinctions distinctions() {
        return access.distinctions(rule -> true);
    }

    /** A request for each part of the region that may be guarded differently. The rules of other hosts add none. */
    public List<Probe> probes(Region region) {
        String host = region.hostHeader();
        return (host.isEmpty() ? distinctions() : distinctions(host)).probes(region);
    }

    /** Those among the requests to that host, in lower case, with any port. */
    public Distinctions distinctions(String host) {
        return access.distinctions(rule -> rule.mayMatchHost(host));
    }
}
