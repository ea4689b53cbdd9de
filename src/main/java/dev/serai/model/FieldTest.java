package dev.serai.model;

import dev.serai.resource.Text;

/** A test of one field of a request. A field that is absent passes only a negated one. */
public record FieldTest(RequestField field, TextMatch value, boolean negated) {
    public boolean passes(Request request) {
        return value.matches(request.value(field)) != negated;
    }

    public FieldTest negate() {
        return new FieldTest(field, value, !negated);
    }

    public boolean isExact() {
        return !negated && value.type() == TextMatch.Type.EXACT;
    }

    /** A value is quoted if it would pass for the end of one test and the start of the next. */
    @Override
    public String toString() {
        String text = value.value();
        return (negated ? "not " : "")
                + field
                + (value.type() != TextMatch.Type.EXACT ? "~" : field.name().isEmpty() ? " " : "=")
                + (text.contains(", ") || text.startsWith("\"") ? Text.quote(text) : text);
    }
}
