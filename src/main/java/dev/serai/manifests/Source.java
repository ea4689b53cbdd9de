package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import java.util.Comparator;

/** A place in the files. Lines count from 1. */
public record Source(String file, int line) implements Comparable<Source> {
    private static final Comparator<Source> ORDER =
            Comparator.comparing(Source::file).thenComparingInt(Source::line);

    /** The error for input that is wrong here. */
    public CannotRunException refuse(String complaint) {
        return new CannotRunException(Text.line(this + ": " + complaint + "."));
    }

    @Override
    public int compareTo(Source other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
