package dev.serai.resource;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A kind without its version, written {@code Kind.group}, or {@code Kind} in the core group. */
public record Kind(String name, String group) implements Comparable<Kind> {
    private static final Pattern SYNTAX = Pattern.compile("[A-Za-z][A-Za-z0-9-]*(\\.[a-z0-9][a-z0-9.-]*)?");

    /** Sorting a graph asks for them by the million. Files and reviews can name any number of kinds. */
    private static final Map<Kind, String> LOCATORS = new ConcurrentHashMap<>();

    private static final int MOST_LOCATORS = 4096;

    public static final Kind CRD = parse("CustomResourceDefinition.apiextensions.k8s.io");
    public static final Kind CONFIG_MAP = parse("ConfigMap");
    public static final Kind NAMESPACE = parse("Namespace");
    public static final Kind SECRET = parse("Secret");
    public static final Kind SERVICE = parse("Service");
    public static final Kind EVENT = parse("Event.events.k8s.io");

    /** Kinds are few, and are compared all day. */
    public Kind {
        name = name.intern();
        group = group.intern();
    }

    public static Kind parse(String text) {
        if (!SYNTAX.matcher(text).matches()) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not a kind; write Kind.group, such as Gateway.gateway.networking.k8s.io");
        }
        int dot = text.indexOf('.');
        return dot < 0 ? new Kind(text, "") : new Kind(text.substring(0, dot), text.substring(dot + 1));
    }

    /** From an object's {@code apiVersion} and {@code kind}. */
    public static Kind of(Json object) {
        String apiVersion = object.get("apiVersion").text();
        return new Kind(object.get("kind").text(), apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/'))));
    }

    /** The part of a locator before the colon. */
    public String locator() {
        return LOCATORS.size() < MOST_LOCATORS ? LOCATORS.computeIfAbsent(this, Kind::lowerCase) : lowerCase();
    }

    private String lowerCase() {
        return toString().toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Kind kind && name.equals(kind.name) && group.equals(kind.group);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + group.hashCode();
    }

    @Override
    public int compareTo(Kind other) {
        if (equals(other)) {
            return 0;
        }
        int byName = name.compareTo(other.name);
        return byName != 0 ? byName : group.compareTo(other.group);
    }

    @Override
    public String toString() {
        return group.isEmpty() ? name : name + "." + group;
    }
}
