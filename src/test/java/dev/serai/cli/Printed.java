package dev.serai.cli;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.io.PrintWriter;
import java.io.StringWriter;

/** One run of a command in this JVM. */
record Printed(int status, String out, String err) {
    static Printed by(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Serai.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
        return new Printed(status, out.toString(), err.toString());
    }

    Json json() {
        if (status != 0) {
            throw new AssertionError("Exit status " + status + ": " + err);
        }
        return JsonText.parse(out);
    }
}
