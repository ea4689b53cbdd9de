package dev.serai.gatewayclass;

import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code SupportedVersion} condition of a GatewayClass.
 *
 * @param minors releases of Gateway API, such as {@code v1.3}
 */
record SupportedVersions(List<String> minors) {
    private static final String TYPE = "SupportedVersion";
    private static final String UNSUPPORTED = "UnsupportedVersion";
    private static final String BUNDLE_VERSION = "gateway.networking.k8s.io/bundle-version";
    private static final Pattern VERSION = Pattern.compile("(v\\d+\\.\\d+)([.+-].*)?");

    /** @param crd the definition of the GatewayClass kind; absent if there is none */
    Condition judge(Json crd) {
        if (!crd.exists()) {
            return Condition.dangling(TYPE, UNSUPPORTED, bestEffort("The GatewayClass CRD was not found"));
        }
        String bundle = Metadata.of(crd).annotation(BUNDLE_VERSION);
        Matcher version = VERSION.matcher(bundle);
        if (version.matches() && minors.contains(version.group(1))) {
            return Condition.met(TYPE, TYPE, "Gateway API " + bundle + " is supported");
        }
        String cause = bundle.isEmpty()
                ? "The GatewayClass CRD has no annotation " + BUNDLE_VERSION
                : "Gateway API " + Text.quote(bundle) + " is not supported";
        return Condition.unmet(TYPE, UNSUPPORTED, bestEffort(cause));
    }

    private String bestEffort(String cause) {
        return cause + ", so handling is best effort; install one of " + String.join(", ", minors);
    }
}
