package dev.serai.manifests;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Unquoted scalars as kubectl reads them, which is neither YAML 1.1 nor 1.2: {@code no} is false and {@code 010} is 8,
 * but {@code 1:30} and dates are text. Unlike kubectl it never rounds a number.
 */
final class Scalars {
    private static final Pattern SMALL = Pattern.compile("[1-9]\\d{0,8}");
    private static final Pattern WHOLE = Pattern.compile("([-+]?)(?:0[xX](\\p{XDigit}+)|0[oO]?([0-7]+)|0[bB]([01]+))");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\.\\d+|\\d+(\\.\\d*)?)([eE][-+]?\\d+)?");
    private static final int LONGEST_NUMBER = 400;
    private static final int LONGEST_WHOLE = 21;

    private Scalars() {}

    static @Nullable Object plain(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> null;
            case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE" -> true;
            case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE" -> false;
            default ->
                "+-.0123456789".indexOf(text.charAt(0)) < 0 || text.length() > LONGEST_NUMBER ? text : numberOr(text);
        };
    }

    private static Object numberOr(String text) {
        if (SMALL.matcher(text).matches()) {
            return Integer.valueOf(text);
        }
        String digits = text.replace("_", "");
        Matcher whole = WHOLE.matcher(digits);
        if (whole.matches()) {
            int group = whole.group(2) != null ? 2 : whole.group(3) != null ? 3 : 4;
            return narrowed(new BigInteger(whole.group(1) + whole.group(group), group == 2 ? 16 : group == 3 ? 8 : 2));
        }
        if (!DECIMAL.matcher(digits).matches()) {
            return text;
        }
        double rounded = Double.parseDouble(digits);
        // A commit such as 12e45678 is out of range for a number, and so stays text.
        if (Double.isInfinite(rounded)) {
            return text;
        }
        BigDecimal exact = rounded == 0 ? BigDecimal.ZERO : new BigDecimal(digits).stripTrailingZeros();
        return exact.scale() <= 0 && exact.precision() - exact.scale() <= LONGEST_WHOLE
                ? narrowed(exact.toBigInteger())
                : exact;
    }

    // The types that parsed JSON has, so that the two compare equal.
    private static Object narrowed(BigInteger number) {
        if (number.bitLength() < Integer.SIZE) {
            return number.intValue();
        }
        return number.bitLength() < Long.SIZE ? (Object) number.longValue() : number;
    }
}
