package dev.serai.policy;

import dev.serai.model.Protection;
import dev.serai.resource.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the effective policy of a kind does to requests.
 *
 * @param opaque when it holds code or settings that might give a protection
 * @param weakens when it leaves a protection on, and lets more through
 * @param caveats what to say where a field is set
 * @param supersedes where a field is set, the kind whose protections no longer count
 * @param verifiesTokens where it lists the issuers whose tokens give an {@code allowDeny} kind its principals
 * @param judgedByJob whether the tls-policy job, and not the catalogue, says what it gives
 * @param hides the endings of the names of fields that may hold credentials, in lower case
 */
public record Meaning(
        Map<Protection, List<Clause>> protects,
        Map<Protection, List<Clause>> opaque,
        List<Weakening> weakens,
        Map<FieldPath, String> caveats,
        Map<FieldPath, Kind> supersedes,
        @Nullable FieldPath verifiesTokens,
        boolean judgedByJob,
        List<String> hides) {
    /** @param effect goes on from the policy's name */
    record Weakening(Set<Protection> about, Clause clause, String effect) {}

    /** The protections that some object of the kind might give. */
    Set<Protection> concerns() {
        Set<Protection> all = EnumSet.noneOf(Protection.class);
        all.addAll(protects.keySet());
        all.addAll(opaque.keySet());
        if (verifiesTokens != null) {
            all.add(Protection.AUTHENTICATION);
        }
        if (judgedByJob) {
            all.add(Protection.CLIENT_TLS);
        }
        return all;
    }
}
