package dev.serai.resource;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reasons of Serai's own findings, which the manual explains. A user's route may give others. */
public enum Reason {
    UnknownField("A key that the CRD lacks, or a slip from one that Serai reads"),
    MissingField("A field that the CRD requires is absent"),
    InvalidValue("A value breaks a rule of the CRD"),
    InvalidName("An API server refuses the name or namespace"),
    UnknownValue("The verdict depends on a placeholder"),
    Malformed("A field has the wrong type"),
    NotRead("Something that may carry routes or policies could not be read"),
    GatewayClassNotFound("The Gateway's class is absent"),
    InvalidParameters("The class's ContourDeployment is absent or unsound", "spec.parametersRef"),
    UnsupportedVersion("The installed Gateway API is not a supported one"),
    NotAllowed("The Gateway does not admit the ListenerSet"),
    ProtocolConflict("Listeners on one port have protocols that clash"),
    HostnameConflict("Listeners have the same port and hostname"),
    InvalidRouteKinds("A listener allows a kind that its protocol cannot carry"),
    InvalidCertificateRef("A listener's certificate is no Secret, is not made, or is for other hosts"),
    NoMatchingParent("The route's parent or listener is absent"),
    NotAllowedByListeners("No listener takes the route's kind or namespace"),
    NoMatchingListenerHostname("The route shares no hostname with its listeners"),
    RefNotPermitted("A reference to another namespace has no ReferenceGrant", "spec.targetRef"),
    BackendNotFound("A backend's Service or port is absent"),
    FilterNotFound("The object that a filter or an annotation names is absent"),
    UnsupportedValue("A match has a bad regular expression or type"),
    RuleShadowed("No request can reach the rule"),
    RedirectLoop("Redirects never end"),
    RedirectBypassed("A route is served in plain text, ahead of a redirect to HTTPS"),
    TargetNotFound("A policy's target is absent", "spec.targetRef"),
    NoAccessToTarget("A policy's target is in another namespace, without a ReferenceGrant", "spec.targetRef"),
    IssuerNotFound("A TLSPolicy's issuer is absent"),
    Invalid("A policy aims at a kind that it cannot target", "spec.targetRef"),
    Conflicted("An older policy or route takes its place"),
    Overridden("A policy loses every rule on every path"),
    NotEnforced("A policy is attached, and does nothing"),
    CallbackNotServed("No rule with a login takes its callback"),
    AuthPolicyLost("A request loses its authentication or authorization"),
    RateLimitPolicyLost("A request loses its rate limit"),
    MTLSLost("A listener stops asking for a client certificate"),
    BackendTLSLost("A backend is no longer verified"),
    TrafficLost("A request that was served now fails"),
    ProtectionUnknown("A protection may no longer hold"),
    ProtectionWeakened("A protection lets more through"),
    BackendExposed("A backend is reached past the guards that stood on every way to it"),
    HostTakenOver("A route of another namespace takes requests that were being served"),
    NewlyExposed("A backend is reached through another Gateway, without authentication"),
    InvariantBroken("A request breaks an Invariant, or cannot be proved to meet it"),
    InvariantLoosened("The change deletes an Invariant, or makes it allow more"),
    SelectsNothing("An Invariant selects no request"),
    AdmissionDenied("An admission route refuses the object"),
    AdmissionWarning("An admission route warns of the object"),
    NameTaken("An object that a route would write belongs to someone else"),
    NoMembers("A ConstraintSet selects no member, or --fleet is not given", "spec.clusterSelector"),
    PassFailed("A route failed on the object"),
    ConstraintReconcileFailed("A Constraint could not be synced");

    private static final Map<String, Reason> BY_NAME =
            Stream.of(values()).collect(Collectors.toMap(Reason::name, reason -> reason));

    private final String meaning;
    private final String field;

    Reason(String meaning) {
        this(meaning, "");
    }

    Reason(String meaning, String field) {
        this.meaning = meaning;
        this.field = field;
    }

    public static Optional<Reason> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name));
    }

    public String meaning() {
        return meaning;
    }

    /** What a route's condition with this reason is about, since a condition names no field. */
    String field() {
        return field;
    }
}
