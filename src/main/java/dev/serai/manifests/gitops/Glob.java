package dev.serai.manifests.gitops;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.serai.manifests.RenderException;
import dev.serai.resource.Text;

/** A pattern of paths with {@code *}, {@code **}, {@code ?}, {@code [a-z]} and {@code {a,b}}. It never backtracks. */
record Glob(Pattern pattern) {
    /** @param crossing whether one star crosses folders, as two always do */
    static Glob of(String glob, boolean crossing) {
        try {
            return new Glob(Pattern.compile(regex(glob, crossing), Pattern.DOTALL));
        } catch (PatternSyntaxException e) {
            throw new RenderException(Text.quote(glob) + " is no pattern of paths");
        }
    }

    /** A line of a {@code .gitignore} in that folder. It also matches all below what it names. */
    static Glob ignoring(String folder, String line) {
        String name = line.replaceFirst("^\\./", "/").replaceFirst("/+$", "");
        String anchored = name.contains("/") ? name.replaceFirst("^/", "") : "**/" + name;
        return of((folder.isEmpty() ? "" : folder + "/") + anchored + "{,/**}", false);
    }

    boolean matches(String path) {
        return pattern.matches(path);
    }

    private static String regex(String glob, boolean crossing) {
        StringBuilder regex = new StringBuilder();
        int open = 0;
        for (int i = 0; i < glob.length(); i++) {
            char next = glob.charAt(i);
            if (glob.startsWith("**", i)) {
                boolean folders = glob.startsWith("**/", i);
                regex.append(folders ? "(?:.*/)?" : ".*");
                i += folders ? 2 : 1;
            } else if (next == '*' || next == '?') {
                regex.append(crossing ? "." : "[^/]").append(next == '*' ? "*" : "");
            } else if (next == '[' && glob.indexOf(']', i) > i + 1) {
                regex.append(glob.substring(i, glob.indexOf(']', i) + 1).replace("[!", "[^"));
                i = glob.indexOf(']', i);
            } else if (next == '{' || open > 0 && (next == ',' || next == '}')) {
                regex.append(next == '{' ? "(?:" : next == ',' ? "|" : ")");
                open += next == '{' ? 1 : next == '}' ? -1 : 0;
            } else {
                regex.append(Pattern.quote(String.valueOf(next)));
            }
        }
        return regex.toString();
    }
}
