package dev.serai.gatewayapi.matching;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a rule's {@code matches}. A GRPCRoute's service and method are a test of the path too.
 *
 * @param method empty for any
 * @param call a GRPCRoute's service and method as they are written; null for other routes
 * @param unsupported a type that Gateway API does not define, so that it matches nothing; empty if there is none
 */
public record RuleMatch(
        TextMatch path,
        String method,
        List<FieldMatch> fields,
        @Nullable Call call,
        String unsupported) {
    private static final String EXACT = "Exact";
    private static final String REGEX = "RegularExpression";

    /** An empty part stands for any. */
    record Call(String service, String method) {}

    static RuleMatch of(Kind route, Json match) {
        List<String> unsupported = new ArrayList<>();
        List<FieldMatch> fields = new ArrayList<>();
        addFields(match.get("headers"), true, fields, unsupported);
        if (route.equals(GatewayApi.GRPC_ROUTE)) {
            Json method = match.get("method");
            Call call =
                    new Call(method.get("service").text(), method.get("method").text());
            TextMatch path =
                    path(call, type(method, List.of(EXACT, REGEX), unsupported).equals(REGEX));
            return new RuleMatch(path, "", List.copyOf(fields), call, String.join(", ", unsupported));
        }
        addFields(match.get("queryParams"), false, fields, unsupported);
        String value = match.get("path", "value").text("/");
        TextMatch path = switch (type(match.get("path"), List.of("PathPrefix", EXACT, REGEX), unsupported)) {
            case EXACT -> TextMatch.exact(value);
            case REGEX -> TextMatch.regex(value);
            default -> TextMatch.prefix(value);
        };
        return new RuleMatch(
                path, match.get("method").text(), List.copyOf(fields), null, String.join(", ", unsupported));
    }

    // Of entries with the same name, only the first counts.
    private static void addFields(Json entries, boolean header, List<FieldMatch> fields, List<String> unsupported) {
        Set<String> names = new HashSet<>();
        for (Json entry : entries.items()) {
            String name = header
                    ? entry.get("name").text().toLowerCase(Locale.ROOT)
                    : entry.get("name").text();
            String value = entry.get("value").text();
            if (names.add(name)) {
                boolean regex = type(entry, List.of(EXACT, REGEX), unsupported).equals(REGEX);
                fields.add(new FieldMatch(
                        new FieldMatch.Field(header, name), regex ? TextMatch.regex(value) : TextMatch.exact(value)));
            }
        }
    }

    /** @param known the default first */
    private static String type(Json test, List<String> known, List<String> unsupported) {
        String type = test.get("type").text(known.get(0));
        if (!known.contains(type)) {
            unsupported.add(
                    test.get("type").path() + " is " + Text.quote(type) + ", not " + String.join(" or ", known));
        }
        return type;
    }

    private static TextMatch path(Call call, boolean regex) {
        if (call.method.isEmpty() && (call.service.isEmpty() || !regex)) {
            return TextMatch.prefix("/" + call.service);
        }
        return regex || call.service.isEmpty()
                ? TextMatch.regex("/" + segment(call.service, regex) + "/" + segment(call.method, regex))
                : TextMatch.exact("/" + call.service + "/" + call.method);
    }

    // An anchor means the segment's edge, which the slashes around it already are.
    private static String segment(String written, boolean regex) {
        if (written.isEmpty()) {
            return "[^/]+";
        }
        return regex
                ? "(?:" + written.replaceAll("(?<=^|[(|])\\^|(?<!\\\\)\\$(?=$|[)|])", "") + ")"
                : TextMatch.exact(written).expression();
    }

    public boolean matches(WebRequest request) {
        return unsupported.isEmpty()
                && (method.isEmpty() || method.equals(request.method()))
                && path.matches(request.path())
                && fields.stream().allMatch(field -> field.matches(request));
    }

    /** The tests that a request fails. */
    public List<String> unmet(WebRequest request) {
        List<String> unmet = new ArrayList<>();
        if (!path.matches(request.path())) {
            unmet.add(target());
        }
        if (!method.isEmpty() && !method.equals(request.method())) {
            unmet.add("method " + method);
        }
        fields.stream().filter(field -> !field.matches(request)).forEach(field -> unmet.add(field.toString()));
        return unmet;
    }

    /** Whether this surely matches every request that the other does. */
    boolean covers(RuleMatch other) {
        return path.covers(other.path)
                && (method.isEmpty() || method.equals(other.method))
                && fields.stream()
                        .allMatch(own -> other.fields.stream()
                                .anyMatch(theirs -> own.field().equals(theirs.field())
                                        && own.value().covers(theirs.value())));
    }

    /** Why it can match nothing. */
    public Optional<String> fault() {
        Optional<String> fault = unsupported.isEmpty() ? path.fault() : Optional.of(unsupported);
        for (FieldMatch field : fields) {
            fault = fault.or(field.value()::fault);
        }
        return fault;
    }

    boolean asksOnlyForPath() {
        return method.isEmpty() && fields.isEmpty();
    }

    int count(boolean headers) {
        int count = 0;
        for (FieldMatch field : fields) {
            count += field.field().header() == headers ? 1 : 0;
        }
        return count;
    }

    private String target() {
        return call == null
                ? path.toString()
                : "call " + (call.service.isEmpty() ? "*" : call.service) + "/"
                        + (call.method.isEmpty() ? "*" : call.method);
    }

    /** Such as {@code POST prefix /cart, header version=2}. */
    @Override
    public String toString() {
        return (method.isEmpty() ? "" : method + " ")
                + target()
                + fields.stream().map(field -> ", " + field).collect(Collectors.joining());
    }
}
