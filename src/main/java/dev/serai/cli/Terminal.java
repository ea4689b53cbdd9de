package dev.serai.cli;

import dev.serai.resource.Text;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The process's two output streams. Whatever a command or a route prints, it cannot steer the terminal. */
final class Terminal {
    /** A stretch of text up to one of Serai's own colours, or the end. A user's escape character never gets this far. */
    private static final Pattern UP_TO_COLOUR = Pattern.compile("(.*?)(\u001b\\[[0-9;]{1,8}m|\\z)", Pattern.DOTALL);

    private Terminal() {}

    /** Its {@code checkError} tells whether anything could not be written. */
    static PrintWriter writer(FileDescriptor stream) {
        Writer bytes = new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8);
        return new PrintWriter(
                new FilterWriter(bytes) {
                    @Override
                    public void write(String text, int from, int length) throws IOException {
                        Matcher stretch = UP_TO_COLOUR.matcher(text).region(from, from + length);
                        while (stretch.find()) {
                            out.write(Text.visible(stretch.group(1)));
                            out.write(stretch.group(2));
                        }
                    }

                    @Override
                    public void write(char[] text, int from, int length) throws IOException {
                        write(new String(text, from, length));
                    }

                    @Override
                    public void write(int c) throws IOException {
                        write(String.valueOf((char) c));
                    }
                },
                true);
    }

    /** For {@link System#err}, to which the loggers print. */
    static PrintStream log() {
        return new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8) {
            @Override
            public void print(@Nullable String text) {
                super.print(Text.visible(String.valueOf(text)));
            }
        };
    }
}
