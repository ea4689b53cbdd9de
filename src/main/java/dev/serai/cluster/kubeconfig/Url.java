package dev.serai.cluster.kubeconfig;

import io.netty.util.NetUtil;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A server's or a proxy's URL. {@link java.net.URI} will not do, since it finds no host in one with an underscore.
 *
 * @param scheme in lower case; like the user and the path, empty if there is none
 * @param host in lower case, and without brackets
 * @param port 0 if there is none
 * @param path without a final slash
 */
record Url(String scheme, String user, String host, int port, String path) {
    private static final Pattern FORM = Pattern.compile("(?:([a-zA-Z][\\w+.-]*+)://)?(?:([^/?#\\s]*)@)?"
            + "(?:\\[([\\p{XDigit}:.]++)]|([\\w.-]++))(?::(\\d{1,5})?)?(/[\\w.~!$&'()*+,;=:@%/-]*+)?(?:[?#].*)?");

    static Optional<Url> parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (text.length() > 2048 || !parts.matches() || text.matches(".*%(?!\\p{XDigit}{2}).*")) {
            return Optional.empty();
        }
        Url url = new Url(
                Objects.toString(parts.group(1), "").toLowerCase(Locale.ROOT),
                Objects.toString(parts.group(2), ""),
                Objects.toString(parts.group(3), parts.group(4)).toLowerCase(Locale.ROOT),
                Integer.parseInt(Objects.toString(parts.group(5), "0")),
                Objects.toString(parts.group(6), "").replaceFirst("/+$", ""));
        boolean valid = url.port <= 0xFFFF && (parts.group(3) == null || NetUtil.isValidIpV6Address(url.host));
        return valid ? Optional.of(url) : Optional.empty();
    }

    boolean secure() {
        return scheme.equals("https");
    }

    int portOrUsual() {
        return port != 0 ? port : secure() ? 443 : scheme.startsWith("socks") ? 1080 : 80;
    }

    /** Decided from the text alone, without looking a name up. */
    boolean loopback() {
        return host.equals("localhost")
                || IpRange.parse("127.0.0.0/8").orElseThrow().contains(host)
                || IpRange.parse("::1").orElseThrow().contains(host);
    }

    /** Without the user, who may come with a password. */
    @Override
    public String toString() {
        return scheme + "://" + (host.contains(":") ? "[" + host + "]" : host) + (port == 0 ? "" : ":" + port) + path;
    }
}
