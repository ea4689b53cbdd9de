package dev.serai.resource;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A label selector. With no requirements it matches everything. */
public record Selector(List<Requirement> requirements) {
    public static final Selector ALL = new Selector(List.of());

    private static final Pattern TERM = Pattern.compile(
            "\\s*(?<not>!)?\\s*(?<key>[\\w./-]+)\\s*"
                    + "(?:(?<sign>==?|!=)\\s*(?<value>[\\w.-]*)|\\s(?<set>in|notin)\\s*\\((?<values>[\\w.,\\s-]*)\\))?\\s*(,|$)");

    /** The label must be there, with one of the values if any are given; or, negated, must not. */
    public record Requirement(String key, boolean negated, List<String> values) {
        boolean matches(Map<String, String> labels) {
            String value = labels.get(key);
            return negated != (value != null && (values.isEmpty() || values.contains(value)));
        }

        @Override
        public String toString() {
            return switch (values.size()) {
                case 0 -> (negated ? "!" : "") + key;
                case 1 -> key + (negated ? "!=" : "=") + values.get(0);
                default -> key + (negated ? " notin (" : " in (") + String.join(",", values) + ")";
            };
        }
    }

    /** From kubectl's syntax, such as {@code tier=web,!legacy,zone in (a,b)}. */
    public static Selector parse(String text) {
        List<Requirement> requirements = new ArrayList<>();
        Matcher term = TERM.matcher(text);
        for (int at = 0; at < text.length(); at = term.end()) {
            if (!term.region(at, text.length()).lookingAt()) {
                throw new IllegalArgumentException(
                        Text.quote(text) + " is not a label selector; write it as for kubectl, such as tier=web");
            }
            String values = term.group("value") != null ? term.group("value") : term.group("values");
            requirements.add(new Requirement(
                    term.group("key"),
                    term.group("not") != null || "!=".equals(term.group("sign")) || "notin".equals(term.group("set")),
                    values == null
                            ? List.of()
                            : Arrays.stream(values.split(",", -1))
                                    .map(String::strip)
                                    .toList()));
        }
        return new Selector(List.copyOf(requirements));
    }

    /** From an object with {@code matchLabels} and {@code matchExpressions}. */
    public static Selector of(Json selector) {
        List<Requirement> requirements = new ArrayList<>();
        selector.get("matchLabels")
                .textFields()
                .forEach((key, value) -> requirements.add(new Requirement(key, false, List.of(value))));
        selector.get("matchExpressions").items().forEach(expression -> requirements.add(requirement(expression)));
        return new Selector(List.copyOf(requirements));
    }

    private static Requirement requirement(Json expression) {
        String key = expression.get("key").text();
        String operator = expression.get("operator").text();
        List<String> values = expression.get("values").texts();
        return switch (operator) {
            case "Exists", "DoesNotExist" -> new Requirement(key, !operator.equals("Exists"), List.of());
            case "In", "NotIn" -> {
                if (values.isEmpty()) {
                    throw expression.get("values").malformed("must not be empty for " + operator);
                }
                yield new Requirement(key, !operator.equals("In"), values);
            }
            default -> throw expression.get("operator").malformed("must be In, NotIn, Exists or DoesNotExist");
        };
    }

    public boolean matches(Map<String, String> labels) {
        return requirements.stream().allMatch(requirement -> requirement.matches(labels));
    }

    public boolean matches(Resource object) {
        return requirements.isEmpty()
                || matches(Metadata.of(object.withMetadataAlone()).labels());
    }

    /** In kubectl's syntax. */
    @Override
    public String toString() {
        return requirements.stream().map(Requirement::toString).collect(Collectors.joining(","));
    }
}
