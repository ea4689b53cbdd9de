package dev.serai.model;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** One step of a rewrite that Gateway API's two kinds cannot express. */
public sealed interface PathEdit {
    String apply(String path);

    /** Replaces the first of some texts that the path starts with. */
    record Start(List<String> starts, String replacement) implements PathEdit {
        @Override
        public String apply(String path) {
            return starts.stream()
                    .filter(path::startsWith)
                    .findFirst()
                    .map(start -> replacement + path.substring(start.length()))
                    .orElse(path);
        }
    }

    /** Replaces each match of an expression. @param template with {@code $1} or {@code ${1}} for a group */
    record Substitution(Pattern pattern, String template) implements PathEdit {
        private static final Pattern GROUP = Pattern.compile("\\$(?:(\\d)|\\{(\\d)\\})");

        /** Empty if the expression is not usable, or the template has other variables than groups. */
        public static Optional<PathEdit> of(String expression, String template) {
            return TextMatch.regex(expression).fault().isPresent()
                            || GROUP.matcher(template).replaceAll("").contains("$")
                    ? Optional.empty()
                    : Optional.of(new Substitution(Pattern.compile(expression), template));
        }

        @Override
        public String apply(String path) {
            return replaced(
                    pattern.matcher(path),
                    path,
                    match -> replaced(GROUP.matcher(template), template, reference -> {
                        int group = Integer.parseInt(reference.group(reference.group(1) == null ? 2 : 1));
                        return group > match.groupCount() ? "" : Objects.requireNonNullElse(match.group(group), "");
                    }));
        }

        private static String replaced(Matcher matches, String text, Function<Matcher, String> replacement) {
            StringBuilder result = new StringBuilder();
            int done = 0;
            // As in Go, an empty match right after another does not count.
            for (int last = -1; matches.find(); last = matches.end()) {
                if (matches.end() != last) {
                    result.append(text, done, matches.start()).append(replacement.apply(matches));
                    done = matches.end();
                }
            }
            return result + text.substring(done);
        }
    }
}
