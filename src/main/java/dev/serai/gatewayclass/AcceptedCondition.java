package dev.serai.gatewayclass;

import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.List;

/** The {@code Accepted} condition of a GatewayClass. */
final class AcceptedCondition {
    private static final Kind PARAMETERS = new Kind("ContourDeployment", "projectcontour.io");
    private static final String TYPE = "Accepted";
    private static final String INVALID = "InvalidParameters";
    private static final Condition ACCEPTED = Condition.met(TYPE, "Accepted", "The class is accepted");

    private AcceptedCondition() {}

    /**
     * @param parameters the ContourDeployment with the reference's namespace and name; absent if there is none
     * @throws MalformedException if it is malformed and comes from a file, which is then named with its line
     */
    static Condition of(Json gatewayClass, Json parameters, boolean fromManifests) {
        Json reference = gatewayClass.get("spec", "parametersRef");
        if (!reference.exists()) {
            return ACCEPTED;
        }
        Ref named = new Ref(
                new Kind(reference.get("kind").text(), reference.get("group").text()),
                reference.get("namespace").text(),
                reference.get("name").text());
        if (!named.kind().group().equals(PARAMETERS.group())) {
            return mustBe(reference.get("group"), PARAMETERS.group(), named);
        }
        if (!named.kind().name().equals(PARAMETERS.name())) {
            return mustBe(reference.get("kind"), PARAMETERS.name(), named);
        }
        if (named.namespace().isEmpty()) {
            return Condition.unmet(
                    TYPE, INVALID, "spec.parametersRef.namespace is missing; say where " + named + " is");
        }
        if (!parameters.exists()) {
            return Condition.dangling(
                    TYPE, INVALID, named + " does not exist; create it or correct spec.parametersRef");
        }
        try {
            List<String> faults = EnvoySettings.faults(parameters.get("spec", "envoy"));
            return faults.isEmpty()
                    ? ACCEPTED
                    : Condition.unmet(TYPE, INVALID, named + ": " + String.join("; ", faults));
        } catch (MalformedException e) {
            if (fromManifests) {
                throw e.in(named);
            }
            // A ContourDeployment has no pass of its own, so the class reports a field of the wrong type too.
            return Condition.unmet(TYPE, INVALID, named + " is malformed: " + e.getMessage());
        }
    }

    private static Condition mustBe(Json field, String required, Ref named) {
        return Condition.unmet(
                TYPE,
                INVALID,
                "%s is %s, but must be %s (in the reference to %s)"
                        .formatted(field.path(), Text.quote(field.text()), required, named));
    }
}
