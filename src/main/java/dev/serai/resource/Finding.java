package dev.serai.resource;

import java.util.Comparator;
import java.util.Locale;

/** Something wrong with an object. The message says what to change. */
public record Finding(Ref object, Severity severity, String reason, String message) implements Comparable<Finding> {
    /** The reason for an object that an admission route has refused. */
    public static final String ADMISSION_DENIED = "AdmissionDenied";

    /** The reason for what an admission route has warned of. */
    public static final String ADMISSION_WARNING = "AdmissionWarning";

    private static final Comparator<Finding> ORDER = Comparator.comparing(Finding::severity)
            .thenComparing(Finding::object)
            .thenComparing(Finding::reason)
            .thenComparing(Finding::message);

    public enum Severity {
        ERROR,
        WARNING;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Finding error(Ref object, String reason, String message) {
        return new Finding(object, Severity.ERROR, reason, message);
    }

    public static Finding warning(Ref object, String reason, String message) {
        return new Finding(object, Severity.WARNING, reason, message);
    }

    @Override
    public int compareTo(Finding other) {
        return ORDER.compare(this, other);
    }
}
