package dev.serai.cli.check;

import dev.serai.manifests.Manifest;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import dev.serai.traffic.Harm;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** Turns a finding that rests on a placeholder into one that says so. Its value is unknown, not wrong. */
final class Unknowns {
    private static final Set<Reason> BY_FIELD = EnumSet.of(
            Reason.GatewayClassNotFound,
            Reason.NotAllowed,
            Reason.InvalidCertificateRef,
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
    /** These quote the value that they refuse. */
    private static final Set<Reason> BY_MESSAGE = EnumSet.of(
            Reason.InvalidParameters, Reason.InvalidRouteKinds, Reason.UnsupportedValue, Reason.AdmissionDenied);

    private Unknowns() {}

    static Finding told(Finding finding, Outcome outcome) {
        Optional<Outcome.Complaint> complaint =
                outcome.complaint(finding).filter(Outcome.Complaint::isAboutPlaceholder);
        if (complaint.isPresent()) {
            return unknown(
                    complaint.get().culprit().ref(),
                    complaint.get().text().replaceFirst(" must be .*", "")
                            + " is a placeholder, without which the object cannot be judged");
        }
        Optional<Manifest> manifest = outcome.manifests().find(finding.object());
        if (manifest.isEmpty()) {
            return finding;
        }
        if (Blame.startsWithPath(finding)
                && finding.reason().equals(Reason.AdmissionDenied.name())
                && manifest.get().holdsPlaceholder(finding.message())) {
            return unknown(
                    finding.object(),
                    finding.message().split(" ", 2)[0]
                            + " is a placeholder, without which admission cannot judge the object");
        }
        return Reason.of(finding)
                .flatMap(reason -> cause(finding, reason, manifest.get()))
                .orElse(finding);
    }

    private static Optional<Finding> cause(Finding finding, Reason reason, Manifest manifest) {
        Ref ref = finding.object();
        Json field = BY_FIELD.contains(reason) ? Blame.field(finding, manifest.json()) : Json.ABSENT;
        String suspects = (field.path().isEmpty() ? "" : field.toString())
                + (BY_NAMESPACE.contains(reason) ? " " + ref.namespace() : "")
                + (BY_MESSAGE.contains(reason)
                        ? finding.message().replace(ref.qualifiedName(), "").replace(ref.name(), "")
                        : "");
        return Placeholder.first(suspects)
                .map(placeholder -> unknown(
                        ref,
                        "%s depends on %s, so %s cannot be ruled out"
                                .formatted(
                                        field.path().isEmpty() ? "the verdict" : field.path(), placeholder, reason)));
    }

    /** @param obscured the objects to which the change gave a placeholder that matters */
    static Finding told(Harm harm, Set<Ref> obscured) {
        Finding finding = harm.finding();
        boolean traffic = finding.reason().equals(Reason.TrafficLost.name());
        return obscured.stream()
                .filter(object -> (harm.cause() + " ").contains(object + " ")
                        || traffic && (object.equals(finding.object()) || object.equals(harm.gateway())))
                .findFirst()
                .map(object -> Finding.warning(
                        finding.object(),
                        traffic ? Placeholder.REASON : Reason.ProtectionUnknown.name(),
                        "unless the placeholder in " + object + " stands for the old value, " + finding.message()))
                .orElse(finding);
    }

    private static Finding unknown(Ref object, String what) {
        return Finding.warning(object, Placeholder.REASON, what + "; " + Placeholder.REMEDY);
    }
}
