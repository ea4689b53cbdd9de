package dev.serai.camel.routes;

import dev.serai.resource.Kind;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.NamedNode;
import org.apache.camel.model.CatchDefinition;
import org.apache.camel.model.WhenDefinition;

/**
 * One version of one route file.
 *
 * @param job the base name, such as {@code gateway-class}
 * @param source its path, or for a packed file its name
 * @param uses the files whose templates, Kamelets or route configurations it names; an edit to one is an edit to it
 */
public record RouteFile(String job, String source, String text, boolean packed, List<RouteFile> uses) {
    public RouteFile(String job, String source, String text, boolean packed) {
        this(job, source, text, packed, List.of());
    }

    /** False for a catalogue or a Kamelet, which run whatever the jobs. */
    public boolean isJob() {
        return !isKamelet() && !RouteFolder.isCatalogue(job);
    }

    boolean isKamelet() {
        return job.endsWith(".kamelet");
    }

    /** Camel gives the line before the node's content begins, which is one too few where all is on one line. */
    public int lineOf(NamedNode node) {
        int line = Math.max(node.getLineNumber(), 0);
        // These are items of a list, with no key of their own above them.
        if (line > 0 && (node instanceof WhenDefinition || node instanceof CatchDefinition)) {
            return line + 1;
        }
        String next = text.lines().skip(line).findFirst().orElse("");
        return next.matches("[\\s-]*" + node.getShortName() + ":\\s*\\{.*") ? line + 1 : line;
    }

    /** The first line from that one on that names the kind, comments and descriptions aside; else that one. */
    public int lineOf(Kind kind, int from) {
        List<String> lines = text.lines()
                .map(line -> line.replaceAll("(^|\\s)#.*|\\b(description|message|log): (\"[^\"]*\"|[^,{}]*)", ""))
                .toList();
        return Stream.of(kind.toString(), kind.name())
                .map(name -> Pattern.compile("(?<![\\w./-])" + Pattern.quote(name) + "(?![\\w./-])"))
                .flatMap(name -> IntStream.rangeClosed(Math.max(from, 1), lines.size())
                        .filter(line -> name.matcher(lines.get(line - 1)).find())
                        .boxed())
                .findFirst()
                .orElse(from);
    }

    /** For a complaint about an option of the endpoint at that line: the line of that option, if it has its own. */
    int lineOfOption(String complaint, int endpoint) {
        Matcher option = Pattern.compile("(\\w+) of cluster:").matcher(complaint);
        List<String> lines = text.lines().toList();
        for (int line = endpoint; option.lookingAt() && line <= lines.size(); line++) {
            String next = lines.get(line - 1);
            if (line > endpoint && next.matches("\\s*(- |steps:).*")) {
                break;
            }
            if (next.matches("\\s*" + option.group(1) + ":.*")) {
                return line;
            }
        }
        return endpoint;
    }

    /** For a complaint without a place: the line whose key or value is its last word, or its first. 0 if none is. */
    int lineNamedBy(String complaint) {
        List<String> words =
                List.of(complaint.split(";", -1)[0].replace("\"", "").split(" ", -1));
        return Stream.of(words.get(words.size() - 1), words.get(0))
                .map(word -> Pattern.compile(
                                "(?m)^[^#\\n]*[:-] +['\"]?(#class:)?" + Pattern.quote(word) + "['\"]? *([:,}#]|$)")
                        .matcher(text))
                .filter(Matcher::find)
                .map(found -> (int) text.substring(0, found.end()).lines().count())
                .findFirst()
                .orElse(0);
    }
}
