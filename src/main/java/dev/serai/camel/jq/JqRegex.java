package dev.serai.camel.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.serai.resource.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.JsonQueryFunction;
import net.thisptr.jackson.jq.internal.javacc.ExpressionParser;
import org.jspecify.annotations.Nullable;

/** The two functions on which jackson-jq builds test, match, capture, scan, split and sub, with RE2's linear time. */
final class JqRegex {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String SUBSTITUTE = """
            . as $text | [match($regex; $flags)] as $found | [0, ($found[] | .offset + .length)] as $ends
            | ($text | explode) as $points
            | [(range($found | length) as $i | ($points[$ends[$i]:$found[$i].offset] | implode),
                 ($found[$i].captures | map(select(.name != null) | {(.name): .string}) | add // {} | first(replacement))),
               ($points[$ends[-1]:] | implode)]
            | join("")""";

    private JqRegex() {}

    static Map<String, Function> functions(Scope builtins) {
        Function match = (scope, arguments, in, path, output, version) -> arguments
                .get(2)
                .apply(
                        scope,
                        in,
                        test -> arguments
                                .get(1)
                                .apply(
                                        scope,
                                        in,
                                        flags -> arguments
                                                .get(0)
                                                .apply(
                                                        scope,
                                                        in,
                                                        regex -> output.emit(
                                                                match(in, regex, flags.asText(""), test.asBoolean()),
                                                                null))));
        try {
            Function substitute = new JsonQueryFunction(
                    "_sub_impl",
                    List.of("$regex", "replacement", "$flags"),
                    ExpressionParser.compile(SUBSTITUTE, Versions.JQ_1_6),
                    builtins);
            return Map.of("_match_impl/3", match, "_sub_impl/3", substitute);
        } catch (JsonQueryException e) {
            throw new IllegalStateException(e);
        }
    }

    private static JsonNode match(JsonNode input, JsonNode regex, String flags, boolean onlyTest)
            throws JsonQueryException {
        if (!input.isTextual() || !regex.isTextual()) {
            throw new JsonQueryException("a regular expression and what it is matched against must both be strings");
        }
        Pattern pattern = compile(regex.asText(), flags);
        String text = input.asText();
        Matcher matcher = pattern.matcher(text);
        if (onlyTest) {
            return NODES.booleanNode(matcher.find());
        }
        Map<Integer, String> names = new HashMap<>();
        pattern.namedGroups().forEach((name, group) -> names.put(group, name));
        ArrayNode matches = NODES.arrayNode();
        int start = 0;
        int offset = 0;
        while ((matches.isEmpty() || flags.contains("g")) && matcher.find()) {
            offset += text.codePointCount(start, matcher.start());
            start = matcher.start();
            ObjectNode found = span(matcher.group(), offset);
            ArrayNode captures = found.putArray("captures");
            for (int group = 1; group <= matcher.groupCount(); group++) {
                int from = matcher.start(group);
                captures.add(span(matcher.group(group), from < 0 ? -1 : offset + text.codePointCount(start, from))
                        .put("name", names.get(group)));
            }
            matches.add(found);
        }
        return matches;
    }

    /** jq counts in code points. */
    private static ObjectNode span(@Nullable String text, int offset) {
        return NODES.objectNode()
                .put("offset", offset)
                .put("length", text == null ? 0 : text.codePointCount(0, text.length()))
                .put("string", text);
    }

    // Not a JsonQueryException, which a `?` meant for a missing field would take for "no match".
    private static Pattern compile(String regex, String flags) {
        if (!flags.matches("[gi]*")) {
            throw new IllegalArgumentException(
                    "jq's regular expressions take the flags g and i, not " + Text.quote(flags));
        }
        try {
            return Pattern.compile(regex, flags.contains("i") ? Pattern.CASE_INSENSITIVE : 0);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(Text.quote(Text.cut(regex, 200)) + " is not RE2: " + e.getDescription());
        }
    }
}
