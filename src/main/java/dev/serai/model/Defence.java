package dev.serai.model;

import dev.serai.resource.Ref;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What some {@link Guards} do to requests. Two that are equal give every request the same protections.
 *
 * @param plain whether the gateway certainly sees no handshake here
 * @param replacing the policies below the listener that would replace one of their kind above it, with what that may give
 * @param rematched by the profile with which their vendor picks the rule anew, the policies that hold only if it picks this one
 */
public record Defence(
        Protections fixed,
        List<RequestGuard> guards,
        List<Doubt> doubts,
        boolean plain,
        Map<Ref, Set<Protection>> replacing,
        Map<Profile, Set<Ref>> rematched) {
    public Protections against(Request request) {
        Protections found = fixed;
        for (RequestGuard guard : guards) {
            found = guard.apply(request, found);
        }
        for (Doubt doubt : doubts) {
            found = doubt.castOn(found);
        }
        // Whatever is not understood, nothing asks for a certificate where there is no handshake.
        return plain ? found.with(Protection.CLIENT_TLS, Verdict.OFF) : found;
    }

    /** False if the protection holds for no request. A doubt can make it unknown, but never make it hold. */
    public boolean mayGive(Protection protection) {
        return fixed.get(protection).holds() || !guards.isEmpty();
    }

    public List<FieldTest> distinctions(String hostname) {
        return guards.isEmpty()
                ? List.of()
                : guards.stream()
                        .flatMap(guard -> guard.distinctions(hostname).stream())
                        .toList();
    }
}
