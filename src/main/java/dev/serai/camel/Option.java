package dev.serai.camel;

import java.util.Locale;

/** An option of a {@code cluster:} endpoint. {@link Operation} says which endpoint takes which. */
public enum Option {
    CLUSTER("home"),
    KIND(""),
    GROUP(""),
    NAMESPACE(""),
    NAME(""),
    SELECTOR(""),
    WORKERS("8"),
    BATCH("false"),
    KINDS(""),
    CRD_LABEL(""),
    INTERVAL("0"),
    WRITE_RATE("0"),
    LIVE("false"),
    FIELD(""),
    VALUE(""),
    TYPE(""),
    STATUS(""),
    REASON(""),
    MESSAGE(""),
    ADD(""),
    REMOVE(""),
    WHOLE("spec"),
    OWNED("false"),
    PATH(""),
    OPERATIONS("CREATE,UPDATE"),
    CODE("403");

    private final String fallback;

    Option(String fallback) {
        this.fallback = fallback;
    }

    /** The value when a route gives none. */
    public String fallback() {
        return fallback;
    }

    /** As it is written in a route, such as {@code crdLabel}. */
    @Override
    public String toString() {
        String[] words = name().split("_", -1);
        return words[0].toLowerCase(Locale.ROOT)
                + (words.length == 1
                        ? ""
                        : words[1].charAt(0) + words[1].substring(1).toLowerCase(Locale.ROOT));
    }
}
