package dev.serai.resource;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something wrong with an object. Its facts are values, so nothing has to read its {@link #message}.
 *
 * @param reason the name of a {@link Reason}, or what a user's route gives
 * @param statement says what is wrong, and what to change
 * @param ofField whether the statement goes on from the path of the subject's field
 * @param witness if there is one, the statement goes on from it
 * @param cause equal for the findings that one mistake gives many objects
 * @param sources the other places that brought it about, the likeliest first
 */
public record Finding(
        FieldRef subject,
        Severity severity,
        String reason,
        String statement,
        boolean ofField,
        @Nullable Witness witness,
        String cause,
        List<FieldRef> sources)
        implements Comparable<Finding> {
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

    /** As a route gives it, with a condition, an Event or a denial. A route names a field by starting with its path. */
    public static Finding of(Ref object, Severity severity, String reason, String text) {
        int end = text.startsWith("spec.") ? text.indexOf(' ') : -1;
        FieldRef subject = new FieldRef(
                object, end < 0 ? Reason.named(reason).map(Reason::field).orElse("") : text.substring(0, end));
        return new Finding(subject, severity, reason, text.substring(end + 1), end >= 0, null, text, List.of());
    }

    public static Finding of(FieldRef subject, Severity severity, Reason reason, String statement) {
        return new Finding(subject, severity, reason.name(), statement, false, null, statement, List.of());
    }

    public static Finding error(FieldRef subject, Reason reason, String statement) {
        return of(subject, Severity.ERROR, reason, statement);
    }

    public static Finding warning(FieldRef subject, Reason reason, String statement) {
        return of(subject, Severity.WARNING, reason, statement);
    }

    /** @param object the one that was being read, unless the fault names another */
    public static Finding malformed(Ref object, MalformedException fault) {
        Ref culprit = Objects.requireNonNullElse(fault.object(), object);
        return error(new FieldRef(culprit, fault.path()), Reason.Malformed, fault.complaint())
                .aboutField();
    }

    /** The same, as a sentence that starts with the path of its field. */
    public Finding aboutField() {
        return new Finding(subject, severity, reason, statement, !subject.path().isEmpty(), witness, cause, sources);
    }

    public Finding shownBy(Witness request) {
        return new Finding(subject, severity, reason, statement, ofField, request, cause, sources);
    }

    public Finding causedBy(String shared, List<FieldRef> places) {
        return new Finding(subject, severity, reason, statement, ofField, witness, shared, places);
    }

    public Finding rated(Severity other) {
        return new Finding(subject, other, reason, statement, ofField, witness, cause, sources);
    }

    public Ref object() {
        return subject.object();
    }

    public boolean is(Reason known) {
        return reason.equals(known.name());
    }

    public String message() {
        if (witness != null) {
            return witness + " " + statement + ". See `" + witness.command() + "`";
        }
        return ofField ? subject.path() + " " + statement : statement;
    }

    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("object", object().locator());
        json.put("severity", severity.toString());
        json.put("reason", reason);
        json.put("message", message());
        return json;
    }

    @Override
    public int compareTo(Finding other) {
        return ORDER.compare(this, other);
    }
}
