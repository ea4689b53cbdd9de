package dev.serai.model;

import java.util.Locale;

/** A part of a request that can be tested. @param name of a header, in lower case, or of a query parameter or a cookie */
public record RequestField(Type type, String name) {
    public static final RequestField PATH = new RequestField(Type.PATH, "");
    public static final RequestField METHOD = new RequestField(Type.METHOD, "");

    /** The Host header in lower case, with its port if it has one. */
    public static final RequestField HOST = new RequestField(Type.HEADER, "host");

    public enum Type {
        PATH,
        METHOD,
        HEADER,
        QUERY,
        COOKIE
    }

    public static RequestField header(String name) {
        return new RequestField(Type.HEADER, name.toLowerCase(Locale.ROOT));
    }

    public FieldTest is(TextMatch value) {
        return new FieldTest(this, value, false);
    }

    @Override
    public String toString() {
        return type.name().toLowerCase(Locale.ROOT) + (name.isEmpty() ? "" : " " + name);
    }
}
