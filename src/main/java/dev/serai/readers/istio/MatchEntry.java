package dev.serai.readers.istio;

import dev.serai.model.FieldTest;
import dev.serai.model.Listener;
import dev.serai.model.Match;
import dev.serai.model.RequestField;
import dev.serai.model.TextMatch;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a route's {@code match}.
 *
 * @param uri null for any
 * @param port 0 for any
 * @param gateways none for those of the VirtualService
 * @param ofWorkloads whether it picks the sidecars that send a request, which a gateway is not among
 */
record MatchEntry(
        @Nullable TextMatch uri,
        boolean anyCase,
        List<FieldTest> fields,
        int port,
        List<Ref> gateways,
        boolean ofWorkloads,
        @Nullable TextMatch scheme) {
    static List<MatchEntry> allOf(Json route, String home) {
        List<Json> written = route.get("match").items();
        return (written.isEmpty() ? List.of(Json.ABSENT) : written)
                .stream().map(match -> of(match, home)).toList();
    }

    private static MatchEntry of(Json match, String home) {
        List<FieldTest> fields = new ArrayList<>(0);
        Optional.ofNullable(test(match.get("method"))).ifPresent(test -> fields.add(RequestField.METHOD.is(test)));
        Optional.ofNullable(test(match.get("authority"))).ifPresent(test -> fields.add(RequestField.HOST.is(test)));
        match.get("headers")
                .fields()
                .forEach((name, value) -> fields.add(RequestField.header(name).is(orAny(value))));
        match.get("withoutHeaders")
                .fields()
                .forEach((name, value) ->
                        fields.add(RequestField.header(name).is(orAny(value)).negate()));
        match.get("queryParams")
                .fields()
                .forEach((name, value) -> fields.add(new RequestField(RequestField.Type.QUERY, name).is(orAny(value))));
        return new MatchEntry(
                test(match.get("uri")),
                match.get("ignoreUriCase").bool(),
                List.copyOf(fields),
                (int) match.get("port").integer(0),
                VirtualServicePart.gateways(match, home),
                !match.get("sourceLabels").fields().isEmpty()
                        || match.get("sourceNamespace").exists(),
                test(match.get("scheme")));
    }

    private static @Nullable TextMatch test(Json written) {
        if (written.get("exact").exists()) {
            return TextMatch.exact(written.get("exact").text());
        } else if (written.get("prefix").exists()) {
            return TextMatch.starts(written.get("prefix").text());
        }
        return written.get("regex").exists()
                ? TextMatch.regex(written.get("regex").text())
                : null;
    }

    private static TextMatch orAny(Json written) {
        return Objects.requireNonNullElse(test(written), TextMatch.starts(""));
    }

    boolean appliesTo(Ref gateway, Listener listener) {
        return (port == 0 || port == listener.port().number())
                && (gateways.isEmpty() ? !ofWorkloads : gateways.contains(gateway))
                && (scheme == null || scheme.matches(listener.port().scheme().toString()));
    }

    boolean isCatchAll() {
        return fields.isEmpty()
                && (uri == null || uri.equals(TextMatch.starts("/")) || uri.equals(TextMatch.regex(".*")));
    }

    Match match() {
        if (uri == null || uri.equals(TextMatch.starts("/"))) {
            return Match.ALL.with(Match.ALL.path(), fields);
        }
        TextMatch path = !anyCase || uri.type() == TextMatch.Type.REGEX
                ? uri
                : TextMatch.regex(
                        "(?i)" + TextMatch.quoted(uri.value()) + (uri.type() == TextMatch.Type.STARTS ? ".*" : ""));
        return new Match(path, uri.value().length(), fields, null, "");
    }

    /** The part of a path that a rewrite replaces, as an expression. */
    String replaced() {
        if (uri == null) {
            return "/";
        }
        return uri.type() == TextMatch.Type.REGEX
                ? "(?:" + uri.value() + ")$"
                : (anyCase ? "(?i:" : "(?:") + TextMatch.quoted(uri.value()) + ")";
    }

    /** A delegate's entry under its parent's. Empty if it is not inside that, or if a pattern makes that hard to tell. */
    Optional<MatchEntry> under(MatchEntry parent) {
        boolean inside = isInside(uri, parent.uri)
                && (uri == null || parent.uri == null || anyCase == parent.anyCase)
                && (port == 0 || parent.port == 0 || port == parent.port)
                && fields.stream()
                        .allMatch(own -> parent.fields.stream()
                                .filter(theirs -> isSameField(own, theirs))
                                .allMatch(theirs -> isInside(own.value(), theirs.value())));
        return Optional.of(new MatchEntry(
                        uri == null ? parent.uri : uri,
                        uri == null ? parent.anyCase : anyCase,
                        Stream.concat(
                                        fields.stream(),
                                        parent.fields.stream()
                                                .filter(theirs ->
                                                        fields.stream().noneMatch(own -> isSameField(own, theirs))))
                                .toList(),
                        Math.max(port, parent.port),
                        gateways.isEmpty() ? parent.gateways : gateways,
                        ofWorkloads || parent.ofWorkloads,
                        scheme == null ? parent.scheme : scheme))
                .filter(any -> inside);
    }

    private static boolean isSameField(FieldTest one, FieldTest other) {
        return one.field().equals(other.field()) && one.negated() == other.negated();
    }

    private static boolean isInside(@Nullable TextMatch own, @Nullable TextMatch parent) {
        return own == null
                || parent == null
                || own.type() != TextMatch.Type.REGEX && parent.type() != TextMatch.Type.REGEX && parent.covers(own);
    }
}
