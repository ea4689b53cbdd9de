package dev.serai.cli;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import org.slf4j.LoggerFactory;

/** One command, run to its end in this JVM. */
public record Invocation(int status, String out, String err) {
    public static Invocation of(Object... arguments) {
        // The first logger fixes the level for all later tests, and must not get a quiet command's.
        LoggerFactory.getLogger("serai");
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Serai.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Invocation(status, out.toString(), err.toString());
    }

    Json json() {
        if (status != 0) {
            throw new AssertionError("Exit status " + status + ": " + err);
        }
        return JsonText.parse(out);
    }
}
