package dev.serai.gatewayapi.matching;

import dev.serai.resource.Json;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A {@code RequestRedirect} or {@code URLRewrite} filter. An empty or zero part keeps the request's.
 *
 * @param status of a redirect
 */
public record UrlChange(
        String scheme,
        String hostname,
        int port,
        @Nullable String fullPath,
        @Nullable String prefix,
        int status) {
    static Optional<UrlChange> among(List<RuleFilter> filters, String type) {
        return filters.stream()
                .filter(filter -> filter.type().equals(type))
                .findFirst()
                .map(filter -> of(filter.settings()));
    }

    private static UrlChange of(Json settings) {
        Json full = settings.get("path", "replaceFullPath");
        Json prefix = settings.get("path", "replacePrefixMatch");
        return new UrlChange(
                settings.get("scheme").text(),
                settings.get("hostname").text(),
                (int) settings.get("port").integer(0),
                full.exists() ? full.text() : null,
                prefix.exists() ? prefix.text() : null,
                (int) settings.get("statusCode").integer(302));
    }

    public String host(WebRequest request) {
        return hostname.isEmpty() ? request.host() : hostname;
    }

    /** @param match the one that the request won by */
    public String path(WebRequest request, RuleMatch match) {
        String path = fullPath == null ? request.path() : fullPath;
        if (prefix != null && match.path().type() == TextMatch.Type.PREFIX) {
            path = TextMatch.prefix(prefix).value()
                    + request.path().substring(match.path().value().length());
        }
        return path.startsWith("/") ? path : "/" + path;
    }

    /** The request that a client sends after this redirect. */
    public WebRequest follow(WebRequest request, RuleMatch match) {
        Scheme next = Scheme.named(scheme).orElse(request.port().scheme());
        int usual = scheme.isEmpty() ? request.port().number() : next.usualPort();
        SortedMap<String, String> headers = new TreeMap<>(request.headers());
        // A proxy in front of the gateway sets these anew for each request.
        headers.keySet().removeIf(name -> name.equals("host") || name.contains("forwarded"));
        boolean becomesGet = status == 303 || status < 303 && request.method().equals("POST");
        return new WebRequest(
                becomesGet ? "GET" : request.method(),
                new GatewayPort(next, port == 0 ? usual : port),
                host(request),
                path(request, match),
                request.query(),
                headers);
    }
}
