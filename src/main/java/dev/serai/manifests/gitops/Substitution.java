package dev.serai.manifests.gitops;

import dev.serai.manifests.RenderException;
import dev.serai.resource.Placeholder;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Flux's {@code ${VAR}} in all its forms. A value that is not known stays as its placeholder.
 *
 * @param values a placeholder for one that is set and encrypted
 * @param complete whether no other variable can be set
 */
record Substitution(Map<String, String> values, boolean complete) {
    private static final int DEEPEST = 20;
    private static final Pattern FORM =
            Pattern.compile("(?s)(#?)(\\w+)(:[-=?+]|=|\\^\\^?|,,?|##?|%%?|/[/#%]?|:|$)(.*)");
    private static final Pattern RANGE = Pattern.compile(" *(-?\\d{1,9})(?::(\\d{1,9}))?");

    static String placeholder(String name) {
        return "${" + name + "}";
    }

    String apply(String text) {
        return expand(text, 0);
    }

    private String expand(String text, int depth) {
        StringBuilder out = new StringBuilder();
        int from = 0;
        for (int at = text.indexOf('$'); at >= 0; at = text.indexOf('$', from)) {
            out.append(text, from, at);
            int end = text.startsWith("${", at) ? closing(text, at) : -1;
            out.append(end < 0 ? "$" : form(text.substring(at + 2, end), depth));
            from = end >= 0 ? end + 1 : at + (text.startsWith("$$", at) ? 2 : 1);
            if (depth > DEEPEST || out.length() > text.length() + (8 << 20)) {
                throw new RenderException("its variables are nested too deep, or make one object larger than 8 MiB");
            }
        }
        return from == 0 ? text : out.append(text, from, text.length()).toString();
    }

    private static int closing(String text, int start) {
        int open = 0;
        for (int at = start; at < Math.min(text.length(), start + 4096); at++) {
            open += text.startsWith("${", at) ? 1 : text.charAt(at) == '}' ? -1 : 0;
            if (open == 0) {
                return at;
            }
        }
        return -1;
    }

    private String form(String inside, int depth) {
        Matcher form = FORM.matcher(inside);
        if (!form.matches()) {
            return placeholder(inside);
        }
        String name = form.group(2);
        String operator = form.group(3);
        String value = values.getOrDefault(name, "");
        if (operator.matches(":[-=?+]|=")) {
            return value.isEmpty() ? expand(form.group(4), depth + 1) : value;
        } else if (!complete && !values.containsKey(name) || !inside.equals(name) && Placeholder.isIn(value)) {
            return placeholder(name);
        }
        return form.group(1).isEmpty()
                ? edit(value, operator, expand(form.group(4), depth + 1))
                : String.valueOf(value.length());
    }

    private static String edit(String value, String operator, String argument) {
        int first = Math.min(1, value.length());
        String[] parts = (argument + "/").split("/", -1);
        String with = argument.substring(Math.min(argument.length(), parts[0].length() + 1));
        return switch (operator) {
            case "^" -> value.substring(0, first).toUpperCase(Locale.ROOT) + value.substring(first);
            case "^^" -> value.toUpperCase(Locale.ROOT);
            case "," -> value.substring(0, first).toLowerCase(Locale.ROOT) + value.substring(first);
            case ",," -> value.toLowerCase(Locale.ROOT);
            case ":" -> substring(value, argument);
            case "#", "##", "%", "%%" -> trimmed(value, operator, Glob.of(argument, true));
            case "/" -> value.replaceFirst(Pattern.quote(parts[0]), Matcher.quoteReplacement(with));
            case "//" -> value.replace(parts[0], with);
            case "/#" -> value.startsWith(parts[0]) ? with + value.substring(parts[0].length()) : value;
            case "/%" ->
                value.endsWith(parts[0]) ? value.substring(0, value.length() - parts[0].length()) + with : value;
            default -> value;
        };
    }

    private static String substring(String value, String argument) {
        Matcher range = RANGE.matcher(argument);
        if (!range.matches()) {
            return value;
        }
        int offset = Integer.parseInt(range.group(1));
        String rest =
                value.substring(offset < 0 ? Math.max(0, value.length() + offset) : Math.min(offset, value.length()));
        return range.group(2) == null
                ? rest
                : rest.substring(0, Math.min(rest.length(), Integer.parseInt(range.group(2))));
    }

    private static String trimmed(String value, String operator, Glob glob) {
        for (int step = 0; step < Math.min(value.length(), 4096); step++) {
            int length = operator.length() == 1 ? step + 1 : value.length() - step;
            int cut = operator.startsWith("#") ? length : value.length() - length;
            if (glob.matches(operator.startsWith("#") ? value.substring(0, cut) : value.substring(cut))) {
                return operator.startsWith("#") ? value.substring(cut) : value.substring(0, cut);
            }
        }
        return value;
    }
}
