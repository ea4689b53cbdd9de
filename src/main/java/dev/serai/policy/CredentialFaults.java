package dev.serai.policy;

import dev.serai.resource.Json;
import java.util.List;
import java.util.stream.Stream;

/** What makes Envoy Gateway ignore a route's SecurityPolicy, where other faults make the route answer 500. */
final class CredentialFaults {
    private static final FieldPath PASS_THROUGH = path("oidc.passThroughAuthHeader");
    private static final FieldPath PROVIDERS = path("jwt.providers.*");
    private static final FieldPath EXTRACT_FROM = path("extractFrom");
    private static final FieldPath FROM_HEADERS = path("extractFrom.headers");
    private static final FieldPath KEY_SOURCES = path("apiKeyAuth.extractFrom.*");
    private static final FieldPath MEMBERS = path("*");
    private static final List<FieldPath> NEED_REQUESTS = Stream.of(
                    "cors",
                    "jwt",
                    "oidc",
                    "apiKeyAuth",
                    "basicAuth",
                    "extAuth",
                    "authorization.rules.*.principal.jwt",
                    "authorization.rules.*.principal.headers",
                    "authorization.rules.*.operation")
            .map(CredentialFaults::path)
            .toList();

    private CredentialFaults() {}

    static boolean areUnusable(Json spec, Site site) {
        if (!site.carriesRequests()) {
            return FieldPath.anySetIn(NEED_REQUESTS, spec);
        }
        // A provider without extractFrom reads the Authorization header.
        boolean readsHeader = PROVIDERS.in(spec).stream()
                .anyMatch(
                        provider -> !EXTRACT_FROM.isSetIn(provider.value()) || FROM_HEADERS.isSetIn(provider.value()));
        return PASS_THROUGH.isSetIn(spec) && !readsHeader
                || KEY_SOURCES.in(spec).stream()
                        .anyMatch(source -> MEMBERS.in(source.value()).size() > 1);
    }

    private static FieldPath path(String text) {
        return FieldPath.of(Json.of(text));
    }
}
