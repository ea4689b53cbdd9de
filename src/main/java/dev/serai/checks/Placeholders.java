package dev.serai.checks;

import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a finding that rests on a placeholder into one that says so. Its value is unknown, not wrong. */
public final class Placeholders {
    private static final Set<Reason> BY_FIELD = EnumSet.of(
            Reason.GatewayClassNotFound,
            Reason.NotAllowed,
            Reason.InvalidCertificateRef,
            Reason.InvalidRouteKinds,
            Reason.UnsupportedValue,
            Reason.NoMatchingParent,
            Reason.NotAllowedByListeners,
            Reason.RefNotPermitted,
            Reason.BackendNotFound,
            Reason.FilterNotFound,
            Reason.TargetNotFound,
            Reason.NoAccessToTarget,
            Reason.IssuerNotFound,
            Reason.Invalid);
    private static final Set<Reason> BY_NAMESPACE = EnumSet.of(
            Reason.NotAllowed, Reason.NotAllowedByListeners, Reason.RefNotPermitted, Reason.NoAccessToTarget);

    /** Routes give these, with the value that they refuse and no field. */
    private static final Set<Reason> BY_QUOTE = EnumSet.of(Reason.InvalidParameters, Reason.AdmissionDenied);

    private Placeholders() {}

    /** @param object as the files have it; absent if they do not */
    public static Finding told(Finding finding, Json object) {
        Reason reason = Reason.named(finding.reason()).orElse(null);
        if (reason == null || !object.exists()) {
            return finding;
        }
        FieldRef subject = finding.subject();
        Ref ref = subject.object();
        Json field = subject.path().isEmpty() ? Json.ABSENT : object.at(subject.path());
        if ((reason == Reason.Malformed || reason == Reason.AdmissionDenied) && Placeholder.isIn(field.value())) {
            return unknown(
                    subject,
                    "is a placeholder, without which "
                            + (reason == Reason.Malformed
                                    ? "the object cannot be judged"
                                    : "admission cannot judge the object"));
        }
        boolean byField = BY_FIELD.contains(reason) && field.exists();
        String suspects = (byField ? field.toString() : "")
                + (BY_NAMESPACE.contains(reason) ? " " + ref.namespace() : "")
                + (BY_QUOTE.contains(reason)
                        ? finding.statement().replace(ref.qualifiedName(), "").replace(ref.name(), "")
                        : "");
        return Placeholder.first(suspects)
                .map(placeholder -> unknown(
                        byField ? subject : FieldRef.of(ref),
                        (byField ? "" : "the verdict ") + "depends on " + placeholder + ", so " + reason
                                + " cannot be ruled out"))
                .orElse(finding);
    }

    /** Of a finding about a change. @param obscured the objects to which the change gave a placeholder that matters */
    static Finding told(Finding harm, Set<Ref> obscured) {
        boolean traffic = harm.is(Reason.TrafficLost);
        return Stream.concat(
                        harm.sources().stream().map(FieldRef::object),
                        traffic ? Stream.of(harm.object()) : Stream.empty())
                .filter(object -> obscured.contains(object)
                        && (traffic || harm.is(Reason.AuthPolicyLost) || harm.is(Reason.RateLimitPolicyLost)))
                .filter(object -> traffic
                        || !object.equals(harm.object())
                                && !object.equals(
                                        Objects.requireNonNull(harm.witness()).gateway()))
                .findFirst()
                .map(object -> Finding.of(
                                harm.subject(),
                                traffic ? Finding.Severity.WARNING : Finding.Severity.ERROR,
                                traffic ? Reason.UnknownValue : Reason.ProtectionUnknown,
                                "unless the placeholder in " + object + " stands for the old value, " + harm.message())
                        .causedBy(harm.cause(), harm.sources()))
                .orElse(harm);
    }

    private static Finding unknown(FieldRef subject, String what) {
        return Finding.warning(subject, Reason.UnknownValue, what + "; " + Placeholder.REMEDY)
                .aboutField();
    }
}
