package dev.serai.resource;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A request that shows a finding.
 *
 * @param ambiguous whether another Gateway answers that request too
 */
public record Witness(Ref gateway, String method, String url, SortedMap<String, String> headers, boolean ambiguous) {
    private static final Pattern SHELL_WORD = Pattern.compile("[\\w:/.,@%+=-]+");

    /** The method, the URL and the headers as arguments of {@code serai request}, quoted for a shell. */
    public String arguments() {
        List<String> words = new ArrayList<>(List.of(method, url));
        headers.forEach((name, value) -> words.addAll(List.of("-H", name + ": " + value)));
        return words.stream().map(Witness::quoted).collect(Collectors.joining(" "));
    }

    public String command() {
        return "serai request " + arguments() + (ambiguous ? " --gateway " + quoted(gateway.qualifiedName()) : "");
    }

    private static String quoted(String word) {
        return SHELL_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    @Override
    public String toString() {
        return method + " " + url
                + headers.entrySet().stream()
                        .map(header -> " with " + header.getKey() + ": " + header.getValue())
                        .collect(Collectors.joining(" and"));
    }
}
