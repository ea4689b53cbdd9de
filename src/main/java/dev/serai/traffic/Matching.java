package dev.serai.traffic;

import dev.serai.model.FieldTest;
import dev.serai.model.Match;
import dev.serai.model.Profile;
import dev.serai.model.Profile.Normalising;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.Rule;
import dev.serai.model.TextMatch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a gateway makes of a match and of a path, before it holds one against the other. */
final class Matching {
    private static final Pattern ESCAPE = Pattern.compile("%\\p{XDigit}{2}");
    private static final Pattern SLASHES = Pattern.compile("//+");

    private Matching() {}

    static List<Match> counted(Rule rule, Profile profile) {
        if (rule.matches().size() < 2 || !profile.has(Profile.Quirk.LAST_EQUAL_MATCH)) {
            return rule.matches();
        }
        Map<List<FieldTest>, Match> last = new LinkedHashMap<>();
        rule.matches().forEach(match -> last.put(match.tests(), match));
        return List.copyOf(last.values());
    }

    static List<Match> of(Match written, Profile profile) {
        List<FieldTest> fields = written.fields().isEmpty()
                ? written.fields()
                : written.fields().stream()
                        .map(test -> new FieldTest(test.field(), value(test, profile), test.negated()))
                        .toList();
        TextMatch path = path(written, profile);
        if (path.type() == TextMatch.Type.PREFIX && !path.value().isEmpty() && profile.has(Profile.Quirk.OWN_PATHS)) {
            return List.of(
                    written.with(TextMatch.exact(path.value()), fields),
                    written.with(TextMatch.starts(path.value() + "/"), fields));
        }
        if (path.type() == TextMatch.Type.PREFIX && (profile.pathFirst() || profile.has(Profile.Quirk.TEXT_PREFIXES))) {
            boolean slashed = written.writtenLength() > path.value().length();
            Match below =
                    written.with(TextMatch.starts(path.value() + (slashed || profile.pathFirst() ? "/" : "")), fields);
            return slashed || !profile.pathFirst()
                    ? List.of(below)
                    : List.of(written.with(TextMatch.exact(path.value()), fields), below);
        }
        return List.of(
                path == written.path() && fields.equals(written.fields()) ? written : written.with(path, fields));
    }

    private static TextMatch path(Match written, Profile profile) {
        Match.Call call = written.call();
        if (call == null) {
            return anchored(written.path(), profile.pathRegex());
        }
        return call.isAny() || !profile.has(Profile.Quirk.CALLS_AS_PATTERNS)
                ? written.path()
                : anchored(TextMatch.regex(call.pattern()), profile.pathRegex());
    }

    /** The match whose parts count when it is ranked. */
    static Match ranked(Match written, Profile profile) {
        Match.Call call = written.call();
        if (call == null
                || call.regex()
                || call.isAny()
                || !call.service().isEmpty()
                || !profile.has(Profile.Quirk.METHOD_ALONE_AS_HEADER)) {
            return written;
        }
        List<FieldTest> fields = new ArrayList<>(written.fields());
        fields.add(RequestField.header(":path").is(written.path()));
        return new Match(Match.ALL.path(), 1, fields, call, "");
    }

    static boolean takes(Match match, Request request, Profile profile) {
        if (request.query().isEmpty() || !profile.has(Profile.Quirk.ANY_REPEAT)) {
            return match.matches(request);
        }
        return match.tests().stream()
                .allMatch(test ->
                        request.values(test.field()).stream().anyMatch(test.value()::matches) != test.negated());
    }

    private static TextMatch value(FieldTest test, Profile profile) {
        return test.isExact()
                        && test.field().type() == RequestField.Type.HEADER
                        && profile.has(Profile.Quirk.SPLITS_HEADERS)
                ? TextMatch.regex("(.*,)?" + TextMatch.quoted(test.value().value()) + "(,.*)?")
                : anchored(test.value(), profile.valueRegex());
    }

    private static TextMatch anchored(TextMatch test, Profile.Anchoring anchoring) {
        return test.type() != TextMatch.Type.REGEX
                ? test
                : switch (anchoring) {
                    case WHOLE -> test;
                    case START -> TextMatch.regex("(?:" + test.value() + ").*");
                    case ANYWHERE -> TextMatch.regex(".*(?:" + test.value() + ").*");
                    case LITERAL -> TextMatch.exact(test.value());
                };
    }

    static String normalised(String path, Set<Normalising> steps) {
        String result = path.indexOf('%') < 0
                ? path
                : ESCAPE.matcher(path).replaceAll(escape -> Matcher.quoteReplacement(decoded(escape.group(), steps)));
        if (steps.contains(Normalising.SLASHES) && result.contains("//")) {
            result = SLASHES.matcher(result).replaceAll("/");
        }
        return steps.contains(Normalising.DOT_SEGMENTS) && result.contains("/.")
                ? withoutDotSegments(result, steps)
                : result;
    }

    private static String decoded(String escape, Set<Normalising> steps) {
        char character = (char) Integer.parseInt(escape.substring(1), 16);
        boolean unreserved = Character.isLetterOrDigit(character) || "-._~".indexOf(character) >= 0;
        boolean decoded = steps.contains(Normalising.ALL_ESCAPES)
                || steps.contains(character == '/' ? Normalising.ESCAPED_SLASHES : Normalising.UNRESERVED)
                        && (character == '/' || unreserved);
        if (decoded && character >= ' ' && character <= '~') {
            return String.valueOf(character);
        }
        return steps.contains(Normalising.ESCAPE_CASE) ? escape.toUpperCase(Locale.ROOT) : escape;
    }

    // URI.normalize would merge slashes too.
    private static String withoutDotSegments(String path, Set<Normalising> steps) {
        Deque<String> kept = new ArrayDeque<>();
        for (String segment : path.substring(1).split("/", -1)) {
            if (segment.equals("..")) {
                kept.pollLast();
            } else if (!segment.equals(".")) {
                kept.add(segment);
            }
        }
        if ((path.endsWith("/.") || path.endsWith("/..")) && !steps.contains(Normalising.FINAL_DOTS)) {
            kept.add("");
        }
        return "/" + String.join("/", kept);
    }
}
