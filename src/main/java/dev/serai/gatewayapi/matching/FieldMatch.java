package dev.serai.gatewayapi.matching;

import dev.serai.resource.Text;
import org.jspecify.annotations.Nullable;

/** A test of one header, whose name is then in lower case, or of one query parameter. */
record FieldMatch(Field field, TextMatch value) {
    record Field(boolean header, String name) {
        @Nullable
        String in(WebRequest request) {
            return header ? request.header(name) : request.parameters().get(name);
        }
    }

    boolean matches(WebRequest request) {
        return value.matches(field.in(request));
    }

    /** A value is quoted if it would pass for the end of one test and the start of the next. */
    @Override
    public String toString() {
        String text = value.value();
        return (field.header ? "header " : "query ")
                + field.name
                + (value.type() == TextMatch.Type.EXACT ? "=" : "~")
                + (text.contains(", ") || text.startsWith("\"") ? Text.quote(text) : text);
    }
}
