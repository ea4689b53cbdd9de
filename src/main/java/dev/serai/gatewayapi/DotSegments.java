package dev.serai.gatewayapi;

import java.util.ArrayDeque;
import java.util.Deque;

/** The {@code .} and {@code ..} of a path, which a gateway resolves before any route or policy sees it. Internal. */
public final class DotSegments {
    private DotSegments() {}

    // URI.normalize would merge slashes too.
    public static String removeFrom(String path) {
        if (!path.contains("/.")) {
            return path;
        }
        Deque<String> kept = new ArrayDeque<>();
        for (String segment : path.substring(1).split("/", -1)) {
            if (segment.equals("..")) {
                kept.pollLast();
            } else if (!segment.equals(".")) {
                kept.add(segment);
            }
        }
        if (path.endsWith("/.") || path.endsWith("/..")) {
            kept.add("");
        }
        return "/" + String.join("/", kept);
    }
}
