package dev.serai.routetest;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An object as a test file names it, and as findings do: {@code Gateway edge/public}. The kind may have its group. */
public record ObjectName(String kind, String qualifiedName) {
    private static final Pattern FORM = Pattern.compile("([A-Za-z][\\w.-]*) +(\\S+)");

    static ObjectName of(Json text) {
        Matcher form = FORM.matcher(text.text().strip());
        if (!form.matches()) {
            throw text.malformed("must name an object as in \"Gateway edge/public\" or \"Namespace edge\"");
        }
        return new ObjectName(form.group(1), form.group(2));
    }

    boolean isOf(Kind other) {
        return kind.equalsIgnoreCase(other.name()) || kind.equalsIgnoreCase(other.toString());
    }

    public boolean names(Ref ref) {
        return names(ref.locator());
    }

    boolean names(String locator) {
        int colon = locator.indexOf(':');
        String located = locator.substring(0, Math.max(0, colon)) + ".";
        String typed = kind.toLowerCase(Locale.ROOT) + ".";
        return (typed.equals(located) || !kind.contains(".") && located.startsWith(typed))
                && qualifiedName.equals(locator.substring(colon + 1));
    }

    @Override
    public String toString() {
        return kind + " " + qualifiedName;
    }
}
