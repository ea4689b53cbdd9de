package dev.serai.model;

import dev.serai.resource.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The requests that an {@link Invariant} selects or excepts. Each list that is not empty narrows them.
 *
 * @param gateways each as {@code namespace/name}, as are the backends
 * @param paths prefixes
 */
public record RequestSet(
        List<String> gateways,
        List<String> hosts,
        List<TextMatch> paths,
        List<TextMatch> methods,
        List<String> backends) {
    private static final String NAME = "[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?";
    private static final Pattern QUALIFIED = Pattern.compile(NAME + "/" + NAME);
    private static final Pattern HOST = Pattern.compile("(\\*\\.)?" + NAME, Pattern.CASE_INSENSITIVE);
    // A star would be taken for itself, and select nothing that its writer meant.
    private static final Pattern PATH = Pattern.compile("(?!.*(//|/\\.\\.?(/|$)))/[!-~&&[^*?#%]]{0,1023}");
    private static final Pattern METHOD = Pattern.compile("[A-Za-z]{1,32}");

    static RequestSet of(Json set) {
        Invariant.requireOnly(set, List.of("gateways", "hosts", "paths", "methods", "backends"));
        return new RequestSet(
                Invariant.texts(set.get("gateways"), QUALIFIED, "NAMESPACE/NAME")
                        .toList(),
                Invariant.texts(set.get("hosts"), HOST, "a hostname such as shop.example.com or *.example.com")
                        .map(Hostnames::normal)
                        .toList(),
                Invariant.texts(set.get("paths"), PATH, "a plain prefix such as /admin")
                        .map(TextMatch::prefix)
                        .toList(),
                Invariant.texts(set.get("methods"), METHOD, "a method such as POST")
                        .map(method -> TextMatch.exact(method.toUpperCase(Locale.ROOT)))
                        .toList(),
                Invariant.texts(set.get("backends"), QUALIFIED, "NAMESPACE/NAME")
                        .toList());
    }

    /** Whether it has requests for a host on a listener. A TCP or UDP connection has no host, path or method to match. */
    public boolean has(Listener listener, String host) {
        return allows(gateways, listener.gateway().qualifiedName()::equals)
                && (listener.port().scheme().hasHostnames()
                        ? allows(hosts, pattern -> Hostnames.covers(pattern, host))
                        : hosts.isEmpty() && tests().isEmpty());
    }

    /** @param backend null for requests that reach none */
    public boolean has(@Nullable Backend backend) {
        return allows(
                backends,
                name -> backend != null && name.equals(backend.object().qualifiedName()));
    }

    public boolean has(Listener listener, Request request, @Nullable Backend backend) {
        return has(listener, request.host()) && has(backend) && tests().stream().allMatch(test -> test.passes(request));
    }

    /** Of the path and the method. */
    public List<FieldTest> tests() {
        List<FieldTest> tests = new ArrayList<>(2);
        if (!paths.isEmpty()) {
            tests.add(RequestField.PATH.is(TextMatch.anyOf(paths)));
        }
        if (!methods.isEmpty()) {
            tests.add(RequestField.METHOD.is(TextMatch.anyOf(methods)));
        }
        return tests;
    }

    /** Whether it surely has every request that the other has. */
    boolean covers(RequestSet other) {
        return covers(gateways, other.gateways, String::equals)
                && covers(hosts, other.hosts, Hostnames::covers)
                && covers(paths, other.paths, TextMatch::covers)
                && covers(methods, other.methods, TextMatch::equals)
                && covers(backends, other.backends, String::equals);
    }

    static <T> boolean covers(List<T> wide, List<T> narrow, BiPredicate<T, T> covers) {
        return wide.isEmpty()
                || !narrow.isEmpty() && narrow.stream().allMatch(item -> allows(wide, own -> covers.test(own, item)));
    }

    private static <T> boolean allows(List<T> items, Predicate<T> fits) {
        return items.isEmpty() || items.stream().anyMatch(fits);
    }
}
