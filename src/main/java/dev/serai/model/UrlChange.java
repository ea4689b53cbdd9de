package dev.serai.model;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A redirect or a rewrite. An empty or zero part keeps the request's.
 *
 * @param prefix what takes the place of the prefix that the request matched
 * @param status of a redirect
 * @param edits of the path, in order
 */
public record UrlChange(
        String scheme,
        String hostname,
        int port,
        @Nullable String fullPath,
        @Nullable String prefix,
        int status,
        List<PathEdit> edits) {

    public static UrlChange toHttps(int status) {
        return new UrlChange("https", "", 0, null, null, status, List.of());
    }

    public static UrlChange toHost(String hostname, int status) {
        return new UrlChange("", hostname, 0, null, null, status, List.of());
    }

    public static UrlChange toPath(String path, int status) {
        return new UrlChange("", "", 0, path, null, status, List.of());
    }

    public boolean changesPath() {
        return fullPath != null || prefix != null || !edits.isEmpty();
    }

    /** @param match the one that the request won by */
    public String path(String asked, Match match) {
        String path = fullPath == null ? asked : fullPath;
        if (prefix != null && match.path().type() == TextMatch.Type.PREFIX) {
            path = TextMatch.prefix(prefix).value()
                    + asked.substring(match.path().value().length());
        }
        for (PathEdit edit : edits) {
            path = edit.apply(rooted(path));
        }
        return rooted(path);
    }

    private static String rooted(String path) {
        return path.startsWith("/") ? path : "/" + path;
    }

    /** A test of the paths that come out as this one. Empty if none does. */
    public Optional<TextMatch> origin(String path, Match match) {
        if (!edits.isEmpty()) {
            // Edits cannot be undone, but nearly all swap the start that is matched for another.
            String start = match.path().foldedStart();
            return IntStream.rangeClosed(0, path.length())
                    .boxed()
                    .flatMap(at -> Stream.of(start + path.substring(at), rooted(path.substring(at))))
                    .filter(asked ->
                            match.path().matches(asked) && path(asked, match).equals(path))
                    .findFirst()
                    .map(TextMatch::exact);
        }
        if (prefix == null || match.path().type() != TextMatch.Type.PREFIX) {
            return fullPath == null
                    ? Optional.of(TextMatch.exact(path))
                    : Optional.of(match.path()).filter(any -> path("/", match).equals(path));
        }
        TextMatch replacement = TextMatch.prefix(prefix);
        return Optional.of(path)
                .filter(replacement::matches)
                .map(kept -> match.path().value()
                        + kept.substring(replacement.value().length()))
                .map(asked -> TextMatch.exact(asked.isEmpty() ? "/" : asked));
    }

    /** The request that a client sends after this redirect. */
    public Request follow(Request request, Match match) {
        Scheme next = Scheme.named(scheme).orElse(request.port().scheme());
        int usual = scheme.isEmpty() ? request.port().number() : next.usualPort();
        SortedMap<String, String> headers = new TreeMap<>(request.headers());
        // A proxy in front of the gateway sets these anew for each request.
        headers.keySet().removeIf(name -> name.equals("host") || name.contains("forwarded"));
        boolean becomesGet = status == 303 || status < 303 && request.method().equals("POST");
        return new Request(
                becomesGet ? "GET" : request.method(),
                new Port(next, port == 0 ? usual : port),
                hostname.isEmpty() ? request.host() : hostname,
                path(request.path(), match),
                request.query(),
                headers);
    }
}
