package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.FieldTest;
import dev.serai.model.Match;
import dev.serai.model.RequestField;
import dev.serai.model.TextMatch;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads one entry of a rule's {@code matches}. A GRPCRoute's service and method are a test of the path too. */
final class Matches {
    private static final String EXACT = "Exact";
    private static final String REGEX = "RegularExpression";
    private static final List<String> OF_VALUES = List.of(EXACT, REGEX);
    private static final List<String> OF_PATHS = List.of("PathPrefix", EXACT, REGEX);

    private final List<String> unsupported = new ArrayList<>(0);
    private final List<FieldTest> fields = new ArrayList<>(0);

    private Matches() {}

    static Match read(Kind route, Json match) {
        Matches reader = new Matches();
        return route.equals(GatewayApi.GRPC_ROUTE) ? reader.grpc(match) : reader.http(match);
    }

    /** A match, narrowed by the {@code cookies} of one of a filter's. */
    static Match narrowed(Match match, Json narrowing) {
        Matches reader = new Matches();
        reader.fields.addAll(match.fields());
        reader.add(narrowing.get("cookies"), name -> new RequestField(RequestField.Type.COOKIE, name));
        return match.with(match.path(), List.copyOf(reader.fields));
    }

    private Match http(Json match) {
        String method = match.get("method").text();
        if (!method.isEmpty()) {
            fields.add(RequestField.METHOD.is(TextMatch.exact(method.intern())));
        }
        add(match.get("headers"), RequestField::header);
        add(match.get("queryParams"), name -> new RequestField(RequestField.Type.QUERY, name));
        String value = match.get("path", "value").text("/");
        TextMatch path = switch (type(match.get("path"), OF_PATHS)) {
            case EXACT -> TextMatch.exact(value);
            case REGEX -> TextMatch.regex(value);
            default -> TextMatch.prefix(value);
        };
        Match read = new Match(path, value.length(), List.copyOf(fields), null, String.join(", ", unsupported));
        return value.length() == 1 && read.equals(Match.ALL) ? Match.ALL : read;
    }

    private Match grpc(Json match) {
        add(match.get("headers"), RequestField::header);
        Json method = match.get("method");
        Match.Call call = new Match.Call(
                method.get("service").text(),
                method.get("method").text(),
                type(method, OF_VALUES).equals(REGEX));
        TextMatch path = path(call);
        return new Match(
                path, Math.max(1, path.value().length()), List.copyOf(fields), call, String.join(", ", unsupported));
    }

    // Of entries with the same name, only the first counts.
    private void add(Json entries, Function<String, RequestField> named) {
        for (Json entry : entries.items()) {
            RequestField field = named.apply(entry.get("name").text());
            String value = entry.get("value").text();
            if (fields.stream().noneMatch(test -> test.field().equals(field))) {
                fields.add(field.is(
                        type(entry, OF_VALUES).equals(REGEX) ? TextMatch.regex(value) : TextMatch.exact(value)));
            }
        }
    }

    /** @param known the default first */
    private String type(Json test, List<String> known) {
        String type = test.get("type").text(known.get(0));
        if (!known.contains(type)) {
            unsupported.add(
                    test.get("type").path() + " is " + Text.quote(type) + ", not " + String.join(" or ", known));
        }
        return type;
    }

    private static TextMatch path(Match.Call call) {
        boolean regex = call.regex();
        if (call.method().isEmpty() && (call.service().isEmpty() || !regex)) {
            return TextMatch.prefix("/" + call.service());
        }
        return regex || call.service().isEmpty()
                ? TextMatch.regex("/" + segment(call.service(), regex) + "/" + segment(call.method(), regex))
                : TextMatch.exact("/" + call.service() + "/" + call.method());
    }

    // An anchor means the segment's edge, which the slashes around it already are.
    private static String segment(String written, boolean regex) {
        if (written.isEmpty()) {
            return "[^/]+";
        }
        return regex
                ? "(?:" + written.replaceAll("(?<=^|[(|])\\^|(?<!\\\\)\\$(?=$|[)|])", "") + ")"
                : TextMatch.quoted(written);
    }
}
