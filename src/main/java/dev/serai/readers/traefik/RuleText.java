package dev.serai.readers.traefik;

import dev.serai.model.FieldTest;
import dev.serai.model.Hostnames;
import dev.serai.model.Match;
import dev.serai.model.RequestField;
import dev.serai.model.TextMatch;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A rule in Traefik's own words, as the alternatives that it comes to.
 *
 * @param fault why Traefik refuses it; empty if it does not
 * @param unseen what it tests that a request does not show; such a test is taken to pass
 */
record RuleText(List<Alternative> alternatives, String fault, String unseen) {
    private static final int MOST_ALTERNATIVES = 1000;
    private static final int DEEPEST = 50;
    private static final Pattern TOKEN =
            Pattern.compile("\\s*+(&&|\\|\\||[!(),]|\\w++|`[^`]*+`|\"(?:\\\\.|[^\"\\\\])*+\")\\s*+");
    private static final Pattern END_ANCHOR = Pattern.compile("(?<!\\\\)\\$(?=$|[)|])");

    /** @param host empty for any */
    record Alternative(String host, Match match) {}

    /** One test, of the host if it has a name. */
    private record Test(String host, FieldTest field) {}

    static RuleText parse(String text) {
        Parser parser = new Parser();
        try {
            List<Alternative> alternatives = parser.whole(text).stream()
                    .flatMap(tests -> alternative(tests).stream())
                    .distinct()
                    .toList();
            return new RuleText(alternatives, "", parser.unseen);
        } catch (IllegalArgumentException e) {
            return new RuleText(List.of(), String.valueOf(e.getMessage()), "");
        }
    }

    private static Optional<Alternative> alternative(List<Test> tests) {
        String host = "";
        List<FieldTest> fields = new ArrayList<>();
        for (Test test : tests) {
            if (!test.host.isEmpty() && !test.field.negated()) {
                if (!Hostnames.overlap(host, test.host)) {
                    return Optional.empty();
                }
                host = Hostnames.narrower(host, test.host);
            }
            if (!Hostnames.isExact(test.host) || test.field.negated()) {
                fields.add(test.field);
            }
        }
        FieldTest path = fields.stream()
                .filter(test -> test.field().equals(RequestField.PATH) && !test.negated())
                .min(Comparator.comparing(test -> test.value().type()))
                .orElse(RequestField.PATH.is(Match.ALL.path()));
        fields.removeIf(path::equals);
        // Of two exact paths, no request has both.
        return fields.stream().anyMatch(test -> test.field().equals(RequestField.PATH) && test.isExact())
                ? Optional.empty()
                : Optional.of(new Alternative(
                        host,
                        new Match(
                                path.value(),
                                Math.max(1, path.value().value().length()),
                                List.copyOf(fields),
                                null,
                                "")));
    }

    /** Gives alternatives, each a list of tests that must all pass. A negation is pushed down to the tests. */
    private static final class Parser {
        private final Deque<String> tokens = new ArrayDeque<>();
        private String unseen = "";

        List<List<Test>> whole(String text) {
            Matcher token = TOKEN.matcher(text);
            for (int at = 0; at < text.length(); at = token.end()) {
                require(token.region(at, text.length()).lookingAt(), "cannot be read from character " + (at + 1));
                tokens.add(token.group(1));
            }
            List<List<Test>> all = joined(false, false, 0);
            require(tokens.isEmpty(), "goes on after its end");
            return all;
        }

        private List<List<Test>> joined(boolean byAnd, boolean negated, int depth) {
            List<List<Test>> all = null;
            do {
                List<List<Test>> next = byAnd ? single(negated, depth) : joined(true, negated, depth);
                all = all == null
                        ? next
                        : byAnd != negated
                                ? both(all, next)
                                : Stream.concat(all.stream(), next.stream()).toList();
                require(
                        all.size() <= MOST_ALTERNATIVES,
                        "has more than " + MOST_ALTERNATIVES + " alternatives, which Serai does not follow");
            } while (take(byAnd ? "&&" : "||"));
            return all;
        }

        private static List<List<Test>> both(List<List<Test>> one, List<List<Test>> other) {
            return one.stream()
                    .flatMap(first -> other.stream()
                            .map(second -> Stream.concat(first.stream(), second.stream())
                                    .toList()))
                    .limit(MOST_ALTERNATIVES + 1L)
                    .toList();
        }

        private List<List<Test>> single(boolean negated, int depth) {
            require(depth < DEEPEST, "nests more than " + DEEPEST + " deep");
            if (take("!")) {
                return single(!negated, depth + 1);
            }
            if (take("(")) {
                List<List<Test>> inner = joined(false, negated, depth + 1);
                require(take(")"), "lacks a closing bracket");
                return inner;
            }
            String matcher = Objects.toString(tokens.poll(), "");
            require(take("("), "lacks a matcher, such as Host(`example.com`)");
            List<String> values = new ArrayList<>();
            do {
                values.add(literal(Objects.toString(tokens.poll(), "")));
            } while (take(","));
            require(take(")"), "lacks a closing bracket");
            List<List<Test>> all = List.of(List.of());
            List<Test> tests = tests(matcher, values);
            if (!negated) {
                return tests.isEmpty() ? all : tests.stream().map(List::of).toList();
            }
            return tests.isEmpty() && matcher.equalsIgnoreCase("Host")
                    ? List.of()
                    : List.of(tests.stream()
                            .map(test -> new Test(test.host, test.field.negate()))
                            .toList());
        }

        private static String literal(String token) {
            require(
                    token.length() > 2 && (token.startsWith("`") || token.startsWith("\"")),
                    "has a value that is empty, or not between backticks");
            String inner = token.substring(1, token.length() - 1);
            return token.startsWith("`") ? inner : inner.replaceAll("\\\\([\\\\\"])", "$1");
        }

        /** One of them must pass; none for a matcher that always does. */
        private List<Test> tests(String matcher, List<String> values) {
            String name = matcher.toLowerCase(Locale.ROOT);
            String first = values.get(0);
            if (name.startsWith("header") || name.startsWith("query")) {
                require(
                        values.size() == 2 || name.startsWith("query") && values.size() == 1,
                        "gives " + matcher + " " + values.size() + " values");
                RequestField field = name.startsWith("header")
                        ? RequestField.header(first)
                        : new RequestField(RequestField.Type.QUERY, first);
                if (name.startsWith("headers")) {
                    unseen = "the syntax of Traefik 2";
                }
                return List.of(new Test(
                        "",
                        field.is(
                                values.size() == 1
                                        ? TextMatch.exact("")
                                        : name.endsWith("regexp")
                                                ? regex(values.get(1))
                                                : TextMatch.exact(values.get(1)))));
            }
            if (values.size() > 1) {
                unseen = "the syntax of Traefik 2";
            }
            if (name.equals("clientip")) {
                unseen = "ClientIP";
                return List.of();
            }
            return name.equals("host") && first.equals("*")
                    ? List.of()
                    : values.stream().map(value -> test(name, matcher, value)).toList();
        }

        private static Test test(String name, String matcher, String value) {
            require(
                    !name.equals("path") && !name.equals("pathprefix")
                            || value.startsWith("/")
                            || Placeholder.isIn(value),
                    "has a path that does not start with /");
            return switch (name) {
                case "host" -> {
                    String host =
                            Hostnames.normal(value.endsWith(".") ? value.substring(0, value.length() - 1) : value);
                    yield new Test(host, Hostnames.oneLabel(host));
                }
                // Traefik tests the host without its port.
                case "hostregexp" ->
                    new Test(
                            "",
                            RequestField.HOST.is(regex(
                                    END_ANCHOR.matcher(value).replaceAll(Matcher.quoteReplacement("(?::\\d+)?$")))));
                case "path" -> new Test("", RequestField.PATH.is(TextMatch.exact(value)));
                case "pathprefix" ->
                    new Test("", RequestField.PATH.is(value.equals("/") ? Match.ALL.path() : TextMatch.starts(value)));
                case "pathregexp" -> new Test("", RequestField.PATH.is(regex(value)));
                case "method" -> new Test("", RequestField.METHOD.is(TextMatch.exact(value.toUpperCase(Locale.ROOT))));
                default ->
                    throw new IllegalArgumentException(
                            "has the matcher " + Text.quote(matcher) + ", which Traefik does not know");
            };
        }

        private static TextMatch regex(String expression) {
            TextMatch test = TextMatch.regex(expression);
            require(test.fault().isEmpty(), "has a fault: " + test.fault().orElse(""));
            return test;
        }

        private boolean take(String wanted) {
            return wanted.equals(tokens.peek()) && tokens.poll() != null;
        }

        private static void require(boolean met, String complaint) {
            if (!met) {
                throw new IllegalArgumentException(complaint);
            }
        }
    }
}
