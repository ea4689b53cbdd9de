package dev.serai.model;

import dev.serai.resource.Ref;
import dev.serai.resource.Witness;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request, as a gateway sees it.
 *
 * @param server the URL's host, which is also the SNI; in lower case
 * @param query as in the URL, without the {@code ?}
 * @param headers by name in lower case
 */
public record Request(
        String method, Port port, String server, String path, String query, SortedMap<String, String> headers) {
    public static Request get(Port port, String host) {
        return new Request("GET", port, host, "/", "", Collections.emptySortedMap());
    }

    /** The Host header as it is sent, with a port unless that is the scheme's usual one. */
    public String authority() {
        return headers.getOrDefault("host", port.address(server));
    }

    /** What routes match: the Host header in lower case, without a port. */
    public String host() {
        String written = headers.get("host");
        return written == null ? server : Hostnames.normal(Hostnames.withoutPort(written));
    }

    /** Null if it has none. Of a repeated parameter or cookie, the first counts. */
    public @Nullable String value(RequestField field) {
        return switch (field.type()) {
            case PATH -> path;
            case METHOD -> method;
            case HEADER -> field.equals(RequestField.HOST) ? Hostnames.normal(authority()) : headers.get(field.name());
            case QUERY -> parameters(query).get(field.name());
            case COOKIE ->
                pairs(headers.getOrDefault("cookie", ""), ";", String::strip).get(field.name());
        };
    }

    /** As {@link #value}, with each different one of a repeated query parameter. */
    public List<String> values(RequestField field) {
        return field.type() != RequestField.Type.QUERY
                ? Stream.ofNullable(value(field)).toList()
                : Stream.of(query.split("&", -1))
                        .map(pair -> parameters(pair).get(field.name()))
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList();
    }

    private static Map<String, String> parameters(String query) {
        return pairs(query, "&", text -> URLDecoder.decode(text, StandardCharsets.UTF_8));
    }

    /** Its query parameters or cookies. */
    public Set<String> names(RequestField.Type type) {
        return type == RequestField.Type.QUERY
                ? parameters(query).keySet()
                : pairs(headers.getOrDefault("cookie", ""), ";", String::strip).keySet();
    }

    private static Map<String, String> pairs(String text, String separator, UnaryOperator<String> decode) {
        if (text.isEmpty()) {
            return Map.of();
        }
        Map<String, String> pairs = new HashMap<>();
        for (String pair : text.split(separator, -1)) {
            String[] sides = pair.split("=", 2);
            pairs.putIfAbsent(decode.apply(sides[0]), sides.length == 1 ? "" : decode.apply(sides[1]));
        }
        return pairs;
    }

    /** With a field set that it lacks, or with another method, path or host. */
    public Request with(RequestField field, String value) {
        return switch (field.type()) {
            case PATH -> new Request(method, port, server, value, query, headers);
            case METHOD -> new Request(value, port, server, path, query, headers);
            case QUERY ->
                new Request(
                        method,
                        port,
                        server,
                        path,
                        (query.isEmpty() ? "" : query + "&") + URLEncoder.encode(field.name(), StandardCharsets.UTF_8)
                                + "=" + URLEncoder.encode(value, StandardCharsets.UTF_8),
                        headers);
            case COOKIE ->
                withHeader(
                        "cookie",
                        (headers.containsKey("cookie") ? headers.get("cookie") + "; " : "") + field.name() + "="
                                + value);
            case HEADER -> {
                if (!field.equals(RequestField.HOST)) {
                    yield withHeader(field.name(), value);
                }
                Request moved = to(port, Hostnames.withoutPort(value));
                yield moved.authority().equals(value) ? moved : moved.withHeader("host", value);
            }
        };
    }

    /** The same, sent to another address. */
    public Request to(Port otherPort, String host) {
        SortedMap<String, String> kept = new TreeMap<>(headers);
        kept.remove("host");
        return new Request(method, otherPort, host, path, query, kept);
    }

    private Request withHeader(String name, String value) {
        SortedMap<String, String> changed = new TreeMap<>(headers);
        changed.put(name, value);
        return new Request(method, port, server, path, query, changed);
    }

    public String url() {
        return port.scheme() + "://" + port.address(server) + (port.scheme().hasHostnames() ? path : "")
                + (query.isEmpty() ? "" : "?" + query);
    }

    /** @param ambiguous whether another Gateway answers it too */
    public Witness asWitness(Ref gateway, boolean ambiguous) {
        return new Witness(gateway, method, url(), headers, ambiguous);
    }

    @Override
    public String toString() {
        return method + " " + url();
    }
}
