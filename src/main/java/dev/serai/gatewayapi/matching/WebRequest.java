package dev.serai.gatewayapi.matching;

import dev.serai.gatewayapi.DotSegments;
import dev.serai.resource.Text;
import java.net.URL;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One request, as a gateway sees it.
 *
 * @param server the URL's host, which is also the SNI; in lower case
 * @param query as in the URL, without the {@code ?}
 * @param headers by name in lower case
 */
public record WebRequest(
        String method, GatewayPort port, String server, String path, String query, SortedMap<String, String> headers) {
    private static final int LONGEST = 8192;
    private static final int MOST_HEADERS = 100;
    private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]+");
    private static final String HOST =
            "(?<host>[A-Za-z0-9_][A-Za-z0-9_.-]{0,252}|\\[[0-9A-Fa-f:.]+\\])(?::(?<port>\\d{1,5}))?";
    private static final Pattern AUTHORITY = Pattern.compile(HOST);
    private static final Pattern URL = Pattern.compile(
            "(?<scheme>[A-Za-z]+)://" + HOST + "(?<path>/[!-~&&[^?#]]*)?(?:\\?(?<query>[!-~&&[^#]]*))?(?:#.*)?");
    private static final Pattern SHELL_WORD = Pattern.compile("[\\w:/.,@%+=-]+");

    /**
     * @param headers each as curl takes it: {@code Name: value}
     * @throws IllegalArgumentException with one sentence that names what is wrong
     */
    public static WebRequest parse(String method, String url, List<String> headers) {
        if (method.length() > LONGEST || !TOKEN.matcher(method).matches()) {
            throw bad(method, "is not a method; write one such as GET");
        }
        if (url.length() > LONGEST) {
            throw bad(url, "is longer than " + LONGEST + " characters; shorten it");
        }
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            throw bad(
                    url,
                    "is not a URL; write one such as https://shop.example.com/cart, in ASCII and without spaces or a user name");
        }
        Scheme scheme = Scheme.named(parts.group("scheme"))
                .orElseThrow(() -> bad(url, "has a scheme that no listener takes; use http, https, tcp or udp"));
        int port = parts.group("port") == null ? scheme.usualPort() : Integer.parseInt(parts.group("port"));
        if (port < 1 || port > 65535) {
            throw bad(url, "needs a port from 1 to 65535; write it after the host");
        }
        WebRequest request = new WebRequest(
                method,
                new GatewayPort(scheme, port),
                parts.group("host").toLowerCase(Locale.ROOT),
                DotSegments.removeFrom(Objects.requireNonNullElse(parts.group("path"), "/")),
                Objects.requireNonNullElse(parts.group("query"), ""),
                headers(headers));
        try {
            request.parameters();
        } catch (IllegalArgumentException e) {
            throw bad(url, "has a query that cannot be decoded; write % as %25");
        }
        return request;
    }

    private static SortedMap<String, String> headers(List<String> lines) {
        if (lines.size() > MOST_HEADERS) {
            throw new IllegalArgumentException("There are more than " + MOST_HEADERS + " headers; leave some out.");
        }
        SortedMap<String, String> headers = new TreeMap<>();
        for (String line : lines) {
            String name = line.substring(0, Math.max(0, line.indexOf(':')));
            if (line.length() > LONGEST
                    || !TOKEN.matcher(name).matches()
                    || line.contains("\n")
                    || line.contains("\r")) {
                throw bad(
                        line, "is not a header; write 'Name: value', on one line of up to " + LONGEST + " characters");
            }
            headers.merge(
                    name.toLowerCase(Locale.ROOT),
                    line.substring(name.length() + 1).strip(),
                    (one, next) -> one + "," + next);
        }
        String host = headers.get("host");
        if (host != null && !AUTHORITY.matcher(host).matches()) {
            throw bad(host, "is not a value for the Host header; give one hostname");
        }
        return headers;
    }

    private static IllegalArgumentException bad(String text, String complaint) {
        return new IllegalArgumentException(Text.quote(Text.cut(text, 200)) + " " + complaint + ".");
    }

    /** The Host header as it is sent, with a port unless that is the scheme's usual one. */
    public String authority() {
        return headers.getOrDefault("host", address());
    }

    /** @param authority for the Host header */
    WebRequest withHost(String authority) {
        SortedMap<String, String> changed = new TreeMap<>(headers);
        changed.put("host", authority);
        return new WebRequest(method, port, server, path, query, changed);
    }

    /** What routes match: the Host header in lower case, without a port. */
    public String host() {
        String written = headers.get("host");
        return written == null ? server : written.replaceFirst(":\\d+$", "").toLowerCase(Locale.ROOT);
    }

    @Nullable
    String header(String name) {
        return name.equals("host") ? authority() : headers.get(name);
    }

    /** Decoded. Of a repeated one, the first counts. */
    Map<String, String> parameters() {
        if (query.isEmpty()) {
            return Map.of();
        }
        Map<String, String> parameters = new HashMap<>();
        for (String pair : query.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            parameters.putIfAbsent(
                    URLDecoder.decode(parts[0], StandardCharsets.UTF_8),
                    parts.length == 1 ? "" : URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
        }
        return parameters;
    }

    static String query(SortedMap<String, String> parameters) {
        StringJoiner query = new StringJoiner("&");
        parameters.forEach((name, value) -> query.add(URLEncoder.encode(name, StandardCharsets.UTF_8) + "="
                + URLEncoder.encode(value, StandardCharsets.UTF_8)));
        return query.toString();
    }

    private String address() {
        return port.number() == port.scheme().usualPort() ? server : server + ":" + port.number();
    }

    public String url() {
        return port.scheme() + "://" + address() + (port.scheme().hasHostnames() ? path : "")
                + (query.isEmpty() ? "" : "?" + query);
    }

    /** The arguments of {@code serai request} that make this request, quoted for a shell. */
    public String arguments() {
        List<String> words = new ArrayList<>(List.of(method, url()));
        headers.forEach((name, value) -> words.addAll(List.of("-H", name + ": " + value)));
        return words.stream().map(WebRequest::shellWord).collect(Collectors.joining(" "));
    }

    /** Quoted, unless a shell would leave it as it is. */
    public static String shellWord(String word) {
        return SHELL_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    @Override
    public String toString() {
        return method + " " + url();
    }
}
