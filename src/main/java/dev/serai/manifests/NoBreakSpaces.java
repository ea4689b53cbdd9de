package dev.serai.manifests;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Text that is pasted from a page may have no-break spaces, which look like spaces and which YAML takes for letters. */
final class NoBreakSpaces {
    static final String COMPLAINT =
            "a no-break space stands where YAML needs a plain one, as after a key's colon; type the space again";

    private static final String SPACE = "[\u00A0\u2007\u202F]";
    private static final Pattern AFTER_KEY = Pattern.compile("(?:[\\w./-]{1,320}:|-)?" + SPACE);
    private static final Pattern AT_EDGE = Pattern.compile("^" + SPACE + "|" + SPACE + "$");
    private static final Pattern IN_LINE = Pattern.compile("^[ -]*" + SPACE + "|\\S:" + SPACE + "|" + SPACE + ":");

    private NoBreakSpaces() {}

    /**
     * Whether unquoted text was meant to be a key, or a key and its value.
     *
     * @param besideKey whether it is a value on the line of its key, where it can only be text
     */
    static boolean spoil(String scalar, boolean isKey, boolean besideKey) {
        return !besideKey && AFTER_KEY.matcher(scalar).lookingAt()
                || isKey && AT_EDGE.matcher(scalar).find();
    }

    /** The first of those lines in which one can explain a syntax error. */
    static OptionalInt among(Input input, int first, int last) {
        try (BufferedReader text = input.lines()) {
            for (int number = 1; number <= last; number++) {
                String line = text.readLine();
                if (number >= first
                        && line != null
                        && !line.stripLeading().startsWith("#")
                        && IN_LINE.matcher(line).find()) {
                    return OptionalInt.of(number);
                }
            }
            return OptionalInt.empty();
        } catch (IOException e) {
            return OptionalInt.empty();
        }
    }
}
