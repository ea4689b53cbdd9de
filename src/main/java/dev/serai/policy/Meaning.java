package dev.serai.policy;

import dev.serai.model.Denial;
import dev.serai.model.Profile;
import dev.serai.model.Protection;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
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
 * @param disputes where a field is set, the kind whose protections become unknown
 * @param answers when the gateway answers in the backend's place
 * @param keeps where a field is set, a step that its listener leaves out when it normalises a path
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
        Map<FieldPath, Kind> disputes,
        List<Answer> answers,
        Map<FieldPath, Profile.Normalising> keeps,
        @Nullable FieldPath verifiesTokens,
        boolean judgedByJob,
        List<String> hides) {
    /** @param effect goes on from the policy's name */
    record Weakening(Set<Protection> about, Clause clause, String effect) {}

    /** @param status where it is written, 200 if it is not; null for a fault, which gives 500 */
    record Answer(@Nullable FieldPath status, String effect, Clause clause) {
        Denial denial(Ref policy, Json settings) {
            if (status == null) {
                return Denial.broken(policy, policy + " " + effect);
            }
            return new Denial(
                    status.get(settings).value() instanceof Number code ? code.intValue() : 200,
                    policy + " " + effect,
                    true,
                    List.of(policy));
        }
    }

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
