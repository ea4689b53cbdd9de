package dev.serai.traffic;

import dev.serai.model.Hostnames;
import dev.serai.model.Port;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.Scheme;
import dev.serai.resource.Text;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a request as people type it. */
public final class RequestParser {
    private static final int LONGEST = 8192;
    private static final int MOST_HEADERS = 100;
    private static final Pattern METHOD = Pattern.compile("[A-Za-z][A-Za-z0-9_-]*");
    private static final Pattern HEADER = Pattern.compile("[A-Za-z0-9!#$%&*+.^_`|~-][A-Za-z0-9!#$%&'*+.^_`|~-]*");
    private static final Pattern QUOTED = Pattern.compile("(?s)'(.*)'|\"(.*)\"|[\u2018\u201c](.*)[\u2019\u201d]");
    private static final String HOST =
            "(?<host>(?:[A-Za-z0-9_]|\\$\\{[^{}/]*})(?:[A-Za-z0-9_.-]|\\$\\{[^{}/]*}){0,252}|\\[[0-9A-Fa-f:.]+\\])(?::(?<port>\\d{1,5}))?";
    private static final Pattern AUTHORITY = Pattern.compile(HOST);
    private static final Pattern URL = Pattern.compile("(?<scheme>[A-Za-z]+)://" + HOST
            + "(?<path>/[^\\s\\h\\p{Cc}?#]*)?(?:\\?(?<query>[^\\s\\h\\p{Cc}#]*))?(?:#.*)?");

    private RequestParser() {}

    /**
     * @param headers each as curl takes it: {@code Name: value}
     * @throws IllegalArgumentException with one sentence that names what is wrong
     */
    public static Request parse(String method, String url, List<String> headers) {
        if (method.length() > LONGEST || !METHOD.matcher(unquoted(method)).matches()) {
            throw bad(method, "is not a method; write one such as GET");
        }
        if (url.length() > LONGEST) {
            throw bad(url, "is longer than " + LONGEST + " characters; shorten it");
        }
        Matcher parts = URL.matcher(unquoted(url));
        if (!parts.matches()) {
            throw bad(
                    url,
                    url.contains("://")
                            ? "is not a URL; write one such as https://shop.example.com/cart, with an ASCII host and without spaces or a user name"
                            : "is not a URL; start it with https:// or http://");
        }
        Scheme scheme = Scheme.named(parts.group("scheme"))
                .orElseThrow(() -> bad(url, "has a scheme that no listener takes; use http, https, tcp or udp"));
        int port = parts.group("port") == null ? scheme.usualPort() : Integer.parseInt(parts.group("port"));
        if (port < 1 || port > 65535) {
            throw bad(url, "needs a port from 1 to 65535; write it after the host");
        }
        Request request = new Request(
                unquoted(method).toUpperCase(Locale.ROOT),
                new Port(scheme, port),
                Hostnames.normal(parts.group("host")),
                Objects.requireNonNullElse(parts.group("path"), "/"),
                Objects.requireNonNullElse(parts.group("query"), ""),
                headers(headers));
        try {
            request.names(RequestField.Type.QUERY);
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
        for (String typed : lines) {
            String line = unquoted(typed);
            String name = line.substring(0, Math.max(0, line.indexOf(':')));
            if (line.length() > LONGEST
                    || !HEADER.matcher(name).matches()
                    || line.contains("\n")
                    || line.contains("\r")) {
                throw bad(
                        typed, "is not a header; write 'Name: value', on one line of up to " + LONGEST + " characters");
            }
            String key = name.toLowerCase(Locale.ROOT);
            headers.merge(
                    key,
                    line.substring(name.length() + 1).strip(),
                    (one, next) -> one + (key.equals("cookie") ? "; " : ",") + next);
        }
        String host = headers.get("host");
        if (host != null && !AUTHORITY.matcher(host).matches()) {
            throw bad(host, "is not a value for the Host header; give one hostname");
        }
        return headers;
    }

    /** Without the quotes that were pasted with it. */
    private static String unquoted(String typed) {
        String text = typed.strip();
        return QUOTED.matcher(text).matches()
                ? text.substring(1, text.length() - 1).strip()
                : text;
    }

    private static IllegalArgumentException bad(String text, String complaint) {
        return new IllegalArgumentException(Text.quote(Text.cut(text, 200)) + " " + complaint + ".");
    }
}
