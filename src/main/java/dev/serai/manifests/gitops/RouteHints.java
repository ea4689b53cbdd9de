package dev.serai.manifests.gitops;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells, of what could not be read, whether it may bear on requests. In doubt it may. */
final class RouteHints {
    private static final Pattern WORDS =
            Pattern.compile("(?i)route|ingress|gateway|host(name)?s?\\W*:|virtualservice|middleware|oidc|oauth|login|"
                    + "(security|auth\\w*|traffic|ratelimit|tls)polic|extauth|(extra|raw)(objects|manifests|deploy|resources)|"
                    + "kind\\W+(HelmRelease|Application)|kustomize\\.toolkit");

    /** Keys of values that charts make routes and policies of, at any depth. */
    private static final Pattern ROUTING = Pattern.compile(
            "(?i)\\w*(routes?|ingress(es)?|gateways?|virtualServices?|middlewares?|(security|auth\\w*|traffic)Polic(y|ies))|"
                    + "(extra|raw)(objects|manifests|deploy|resources)|listeners");

    /** Keys near the top that may be a chart's own switch for a login or a host. Further down they are an app's settings. */
    private static final Pattern SWITCH = Pattern.compile(
            "(?i)login|sso|oidc|auth|extAuth|forwardAuth|oauth2.?proxy|expose\\w*|public|host(name)?s?|domain");

    /** Plain values at the top that may be such a switch: one word, as a chart of one's own has them, or a telling one. */
    private static final Pattern PLAIN_SWITCH = Pattern.compile(
            "(?!(image|tag|digest|version|replicas)$)[a-z]+|(?i).*(auth|login|sso|oidc|public|host|domain|expos|secur|protect).*");

    /** What an app reads itself. Alertmanager, for one, has routes of its own there. */
    private static final Pattern OF_APP =
            Pattern.compile("config|configMaps?|\\w*[cC]onfigFiles|.*\\.(ya?ml|ini|toml)");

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
        return !address.toLowerCase(Locale.ROOT)
                .matches("(?s).*(crd|operator|/releases/|install\\.ya?ml|gateway-api).*");
    }

    /** The part of a chart's values that routes or policies may be made of; null if there is none. */
    static @Nullable Object bearing(Json values) {
        return bearing(values, 0);
    }

    private static @Nullable Object bearing(Json part, int depth) {
        if (part.isList()) {
            List<Object> items = part.items().stream()
                    .flatMap(item -> Stream.ofNullable(bearing(item, depth + 1)))
                    .toList();
            return items.isEmpty() ? null : items;
        } else if (!part.isObject()) {
            return part.value() instanceof String text && text.contains("kind:") && in(text) ? text : null;
        } else if (part.get("kind").value() instanceof String kind
                && KINDS.matcher(kind).matches()) {
            return part.value();
        }
        boolean proxy = LOGIN_PROXY.matcher(part.get("image").toString()).find();
        Map<String, Object> kept = new TreeMap<>();
        part.fields().forEach((key, member) -> {
            boolean off = member.isObject()
                    && (OF_APP.matcher(key).matches() && !proxy
                            || Boolean.FALSE.equals(member.get("enabled").value()));
            boolean whole = ROUTING.matcher(key).matches()
                    || key.matches("(?i)gateway_?api") && member.toString().matches("(?i).*(host|parent|route).*")
                    || key.startsWith("service") && member.toString().matches(".*(LoadBalancer|NodePort).*")
                    || depth <= 1 && SWITCH.matcher(key).matches()
                    || proxy && !key.equals("image")
                    || depth == 0
                            && !member.isObject()
                            && !member.isList()
                            && PLAIN_SWITCH.matcher(key).matches();
            kept.compute(key, (unused, none) -> off ? null : whole ? member.value() : bearing(member, depth + 1));
        });
        return kept.isEmpty() ? null : kept;
    }

    /** An address without its version: raising that is no edit of what Serai could have read. */
    static String unversioned(String address) {
        return address.replaceAll("([?&](ref|version)=)[^&]*|v?\\d+\\.\\d+[\\w.+-]*|\\b\\p{XDigit}{40}\\b", "");
    }
}
