package dev.serai.manifests.gitops;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells, of what could not be read, whether it may bear on requests. In doubt it may. */
final class RouteHints {
    private static final Pattern WORDS =
            Pattern.compile("(?i)route|ingress|gateway|host(name)?s?\\W*:|virtualservice|middleware|oidc|oauth|login|"
                    + "(security|auth\\w*|traffic|ratelimit|tls)polic|extauth|(extra|raw)(objects|manifests|deploy|resources)|"
                    + "kind\\W+(HelmRelease|Application)|kustomize\\.toolkit");

    /** Keys of values that say how a pod runs, and not what reaches it. */
    private static final Pattern OF_PODS =
            Pattern.compile("(?i)\\w*image(Tag|Name|Registry|PullPolicy|PullSecrets)?|tag|digest|version|"
                    + "replica(s|Count)|\\w*probes?|persistence|\\w*SecurityContext|nodeSelector|tolerations|affinity|topologySpreadConstraints|"
                    + "strategy|limits|requests|autoscaling|serviceMonitor|podAnnotations|volumes|volumeMounts");

    private static final Pattern OF_APPS = Pattern.compile("(?i)(extra)?env(From|Vars)?|args|command");
    private static final Pattern LOGIN_PROXY = Pattern.compile("(?i)oauth2.?proxy");
    private static final Pattern KINDS = Pattern.compile(
            ".*(Route|Gateway|Ingress|Middleware|VirtualService|ListenerSet|Filter|(?<!Network|Cluster)Policy)");

    private RouteHints() {}

    static boolean in(String text) {
        return WORDS.matcher(text).find();
    }

    static boolean isRouting(Kind kind) {
        return KINDS.matcher(kind.name()).matches();
    }

    /** What is fetched from elsewhere is mostly a project's CRDs or its install. */
    static boolean inRemote(String address) {
        return !address.toLowerCase(Locale.ROOT).matches("(?s).*(crd|/releases/|install\\.ya?ml|gateway-api).*");
    }

    /** A chart's values without those that no route or policy is made of. */
    static @Nullable Object bearing(Json values) {
        return bearing(values, LOGIN_PROXY.matcher(values.toString()).find());
    }

    private static @Nullable Object bearing(Json values, boolean proxy) {
        if (values.isList()) {
            return values.items().stream().map(item -> bearing(item, proxy)).toList();
        } else if (!values.isObject()
                || values.get("kind").exists() && values.get("apiVersion").exists()) {
            return values.value();
        }
        Map<String, Object> kept = new TreeMap<>();
        values.fields().forEach((key, member) -> {
            if (!OF_PODS.matcher(key).matches()
                    && (proxy || !OF_APPS.matcher(key).matches())) {
                kept.compute(key, (unused, none) -> in(key) ? member.value() : bearing(member, proxy));
            }
        });
        return kept.isEmpty() && !values.fields().isEmpty() ? null : kept;
    }

    /** An address without its version: raising that is no edit of what Serai could have read. */
    static String unversioned(String address) {
        return address.replaceAll("([?&](ref|version)=)[^&]*|v?\\d+\\.\\d+[\\w.+-]*|\\b\\p{XDigit}{40}\\b", "");
    }
}
