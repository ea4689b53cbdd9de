package dev.serai.cluster.kubeconfig;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.ProxyType;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The proxy on the way to a server: the cluster's {@code proxy-url}, or else the environment's, by Go's rules. */
record ProxyServer(Url url) {
    private static final Pattern WITH_PORT = Pattern.compile("(?:\\[(.*)]|([^:]*)):(\\d*)");

    static Optional<ProxyServer> choose(Url server, Json proxyUrl, Map<String, String> environment) {
        if (!proxyUrl.text().isEmpty()) {
            return Optional.of(parse(proxyUrl.path(), proxyUrl.text()));
        }
        Optional<Map.Entry<String, String>> variable =
                variable(server.secure() ? "HTTPS_PROXY" : "HTTP_PROXY", environment);
        String exempt =
                variable("NO_PROXY", environment).map(Map.Entry::getValue).orElse("");
        if (variable.isEmpty()
                || server.loopback()
                || Arrays.stream(exempt.toLowerCase(Locale.ROOT).split(","))
                        .anyMatch(entry -> exempts(entry.strip(), server))) {
            return Optional.empty();
        }
        String value = variable.get().getValue();
        try {
            return Optional.of(parse(variable.get().getKey(), value.contains("://") ? value : "http://" + value));
        } catch (MalformedException e) {
            throw new CannotRunException(e.getMessage() + ", or add " + server.host() + " to NO_PROXY.");
        }
    }

    private static Optional<Map.Entry<String, String>> variable(String name, Map<String, String> environment) {
        return Stream.of(name, name.toLowerCase(Locale.ROOT))
                .map(spelling -> Map.entry(spelling, environment.getOrDefault(spelling, "")))
                .filter(variable -> !variable.getValue().isEmpty())
                .findFirst();
    }

    private static ProxyServer parse(String field, String text) {
        Url url = Url.parse(text)
                .orElseThrow(() -> new MalformedException(field, "is not a URL; write it as http://HOST:PORT"));
        return switch (url.scheme()) {
            case "http", "socks5", "socks5h" -> new ProxyServer(url);
            case "https" ->
                throw new MalformedException(
                        field,
                        "asks for TLS to the proxy itself, which Serai cannot do; use an http:// or socks5:// one");
            default -> throw new MalformedException(field, "is no proxy's URL; start it with http:// or socks5://");
        };
    }

    /** An entry of {@code NO_PROXY} that is none of the known forms matches nothing. */
    private static boolean exempts(String entry, Url server) {
        if (entry.equals("*")) {
            return true;
        }
        String host = entry;
        Matcher parts = WITH_PORT.matcher(entry);
        if (parts.matches()) {
            if (!parts.group(3).isEmpty() && !parts.group(3).equals(String.valueOf(server.portOrUsual()))) {
                return false;
            }
            host = parts.group(parts.group(1) != null ? 1 : 2);
        }
        Optional<IpRange> range = IpRange.parse(host);
        if (range.isPresent() || IpRange.parse(server.host()).isPresent()) {
            return range.isPresent() && range.get().contains(server.host());
        }
        String domain = host.startsWith("*.") ? host.substring(1) : host;
        return !domain.isEmpty()
                && (domain.startsWith(".")
                        ? server.host().endsWith(domain)
                        : ("." + server.host()).endsWith("." + domain));
    }

    ProxyOptions options() {
        ProxyOptions options = new ProxyOptions()
                .setType(url.scheme().equals("http") ? ProxyType.HTTP : ProxyType.SOCKS5)
                .setHost(url.host())
                .setPort(url.portOrUsual());
        if (!url.user().isEmpty()) {
            String[] login = url.user().split(":", 2);
            options.setUsername(decode(login[0])).setPassword(login.length == 2 ? decode(login[1]) : "");
        }
        return options;
    }

    // URLDecoder is for forms, where a plus stands for a space.
    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
