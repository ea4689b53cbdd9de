package dev.serai.cli.check;

import dev.serai.resource.Finding;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The reasons of Serai's own findings, which {@code docs/ci.md} explains. A user's route may give others. */
enum Reason {
    UnknownField("A key that the CRD lacks, or a slip from one that Serai reads"),
    MissingField("A field that the CRD requires is absent"),
    InvalidValue("A value breaks a rule of the CRD"),
    InvalidName("An API server refuses the name or namespace", "metadata.name", "metadata.namespace"),
    UnknownValue("The verdict depends on a placeholder", "spec.hostnames"),
    Malformed("A field has the wrong type"),
    GatewayClassNotFound("The Gateway's class is absent", "spec.gatewayClassName"),
    InvalidParameters("The class's ContourDeployment is absent or unsound", "spec.parametersRef"),
    UnsupportedVersion("The installed Gateway API is not a supported one"),
    NotAllowed("The Gateway does not admit the ListenerSet", "spec.parentRef"),
    ProtocolConflict("Listeners on one port have protocols that clash", "spec.listeners"),
    HostnameConflict("Listeners have the same port and hostname", "spec.listeners"),
    InvalidRouteKinds("A listener allows a kind that its protocol cannot carry", "spec.listeners"),
    InvalidCertificateRef(
            "A listener's certificate is no Secret, or looks mistyped", "spec.listeners.tls.certificateRefs"),
    NoMatchingParent("The route's parent or listener is absent", "spec.parentRefs"),
    NotAllowedByListeners("No listener takes the route's kind or namespace", "spec.parentRefs"),
    NoMatchingListenerHostname("The route shares no hostname with its listeners", "spec.hostnames"),
    RefNotPermitted(
            "A reference to another namespace has no ReferenceGrant",
            "spec.rules.backendRefs",
            "spec.rules.filters.requestMirror.backendRef",
            "spec.rules.filters.externalAuth.backendRef",
            "spec.listeners.tls.certificateRefs",
            "spec.targetRef",
            "spec.targetRefs"),
    BackendNotFound(
            "A backend's Service or port is absent",
            "spec.rules.backendRefs",
            "spec.rules.filters.requestMirror.backendRef",
            "spec.rules.filters.externalAuth.backendRef"),
    FilterNotFound(
            "The object that a filter or an annotation names is absent",
            "spec.rules.filters.extensionRef",
            "spec.rules.backendRefs.filters.extensionRef",
            "metadata.annotations"),
    UnsupportedValue("A match has a bad regular expression or type", "spec.rules"),
    RuleShadowed("No request can reach the rule", "spec.rules"),
    RedirectLoop("Redirects never end", "spec.rules"),
    RedirectBypassed("A route is served in plain text, ahead of a redirect to HTTPS", "spec.parentRefs"),
    TargetNotFound("A policy's target is absent", "spec.targetRef", "spec.targetRefs"),
    NoAccessToTarget(
            "A policy's target is in another namespace, without a ReferenceGrant", "spec.targetRef", "spec.targetRefs"),
    IssuerNotFound("A TLSPolicy's issuer is absent", "spec.issuerRef"),
    Invalid("A policy aims at a kind that it cannot target", "spec.targetRef", "spec.targetRefs"),
    Conflicted("An older policy or route takes its place"),
    Overridden("A policy loses every rule on every path"),
    NotEnforced("A policy is attached, and does nothing"),
    AuthPolicyLost("A request loses its authentication or authorization", "spec.rules"),
    RateLimitPolicyLost("A request loses its rate limit", "spec.rules"),
    MTLSLost("A listener stops asking for a client certificate", "spec.listeners"),
    BackendTLSLost("A backend is no longer verified", "spec.rules"),
    TrafficLost("A request that was served now fails", "spec.rules"),
    ProtectionUnknown("A protection may no longer hold", "spec.rules"),
    NewlyExposed("A backend is reached through another Gateway, without authentication", "spec.rules"),
    AdmissionDenied("An admission route refuses the object"),
    NameTaken("An object that a route would write belongs to someone else"),
    NoMembers("A ConstraintSet selects no member, or --fleet is not given", "spec.clusterSelector"),
    PassFailed("A route failed on the object"),
    ConstraintReconcileFailed("A Constraint could not be synced"),
    ParametersPruned("Gatekeeper's CRD drops some of a Constraint's parameters", "spec.parameters");

    final String meaning;
    /** Where the cause of such a finding may be written. Lists are passed through. */
    final List<String> fields;

    Reason(String meaning, String... fields) {
        this.meaning = meaning;
        this.fields = List.of(fields);
    }

    static Optional<Reason> of(Finding finding) {
        return Stream.of(values())
                .filter(reason -> reason.name().equals(finding.reason()))
                .findFirst();
    }
}
