package dev.serai.camel.routes;

import dev.serai.resource.Redaction;
import dev.serai.resource.Text;
import java.util.Optional;
import org.apache.camel.NoSuchEndpointException;
import org.apache.camel.NoTypeConversionAvailableException;
import org.apache.camel.ResolveEndpointFailedException;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * What is wrong with a route file.
 *
 * @param job for a fault of a whole folder, its path
 * @param line from 1; 0 where the fault is the whole file's
 */
public record RouteError(String job, String source, int line, String cause) {
    /** The innermost failure has the cause, and the innermost mark the place. */
    static RouteError of(RouteFile file, int knownLine, Throwable failure) {
        int line = knownLine;
        String cause = "";
        for (Throwable each = failure; each != null; each = each.getCause()) {
            if (each instanceof MarkedYamlEngineException marked) {
                line = marked.getProblemMark()
                        .map(Mark::getLine)
                        .map(zeroBased -> zeroBased + 1)
                        .orElse(line);
                cause = marked.getProblem().equals("but found another document")
                        ? "a second YAML document begins here; a route file is one list, and an Integration has kind: Integration"
                        : marked.getProblem();
            } else if (each instanceof NoTypeConversionAvailableException bad
                    && bad.getValue() instanceof String value
                    && (bad.getToType() == Boolean.class || Number.class.isAssignableFrom(bad.getToType()))) {
                Optional<Node> key = FileOutline.of(file).keyOf(value);
                line = key.map(FileOutline::lineOf).orElse(line);
                cause = key.map(name -> FileOutline.text(name)).orElse("an option") + " must be "
                        + (bad.getToType() == Boolean.class ? "true or false" : "a number") + ", not "
                        + Text.quote(value);
                break;
            } else if (each instanceof LocatedFault located) {
                line = located.line();
                cause = String.valueOf(located.getMessage());
            } else if (each instanceof NoSuchEndpointException unknown) {
                cause = "no component has the scheme of "
                        + unknown.getUri().replaceFirst("\\?.*", "").replace("://", ":")
                        + "; correct it, or put the component's jars in the folder of --libs";
            } else if (each instanceof ClassNotFoundException) {
                cause = "there is no class " + each.getMessage()
                        + "; write its full name, or put its jar in the folder of --libs";
            } else if (each instanceof ResolveEndpointFailedException) {
                cause = String.valueOf(each.getMessage()).replaceFirst("(?s).* due to: ", "");
            } else if (String.valueOf(each.getMessage()).startsWith("Missing {{ from")) {
                cause =
                        "in a text with a {{placeholder}}, Camel takes any }} for the end of one; write } } with a space";
            } else if (String.valueOf(each.getMessage()).startsWith("URLDecoder")) {
                cause = "Camel misreads an option that has a % after an &; write that option's value as RAW(...)";
            } else {
                cause = each.getMessage() == null ? each.toString() : each.getMessage();
            }
        }
        String first = Redaction.text(cause).strip().lines().findFirst().orElse("it cannot be loaded");
        return new RouteError(
                file.job(),
                file.source(),
                line > 0 ? file.lineOfOption(first, line) : file.lineNamedBy(first),
                Text.cut(first, 600).replaceFirst("\\.$", ""));
    }

    /** Whether it is a whole folder's, whose files therefore all run as they last did. */
    public boolean ofFolder() {
        return job.equals(source);
    }

    @Override
    public String toString() {
        return Text.line(source + (line > 0 ? ":" + line : "") + ": " + cause);
    }
}
