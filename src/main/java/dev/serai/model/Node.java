package dev.serai.model;

import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An object, or a section of one: a listener, a rule or a port. Nodes sort by locator.
 *
 * @param section null for the object itself; empty for a port without a name
 */
public record Node(Ref object, @Nullable String section, Role role) implements Comparable<Node> {
    private static final Set<String> LISTENING = Set.of("Gateway", "ListenerSet", "IngressClass");

    public enum Role {
        /** What a policy can aim at. */
        TARGETABLE,
        POLICY,
        OBJECT
    }

    public static Node of(Ref object) {
        return of(object, null);
    }

    public static Node of(Ref object, @Nullable String section) {
        return new Node(object, section, Role.TARGETABLE);
    }

    public static Node plain(Ref object) {
        return new Node(object, null, Role.OBJECT);
    }

    /** Such as {@code Gateway}, {@code Listener} or {@code HTTPRouteRule}. */
    public String kind() {
        Kind kind = object.kind();
        if (section == null) {
            // Kuadrant's plugin would take it for Gateway API's.
            return kind.name().equals("Gateway") && kind.group().equals("networking.istio.io")
                    ? "IstioGateway"
                    : kind.name();
        }
        if (isListener()) {
            return "Listener";
        }
        return kind.name() + (kind.equals(Kind.SERVICE) ? "Port" : "Rule");
    }

    /** Such as {@code infra/edge#https}. */
    public String qualifiedName() {
        return section == null ? object.qualifiedName() : object.qualifiedName() + "#" + section;
    }

    public String locator() {
        return object.kind().locator() + ":" + qualifiedName();
    }

    public boolean isListener() {
        return section != null && LISTENING.contains(object.kind().name());
    }

    // Part by part, each with the mark that ends it in a locator, so that sorting need not build the locators.
    @Override
    public int compareTo(Node other) {
        Ref that = other.object;
        if (!object.kind().equals(that.kind())) {
            int order = compare(object.kind().locator(), that.kind().locator(), ':');
            return order != 0 ? order : object.kind().compareTo(that.kind());
        }
        if (!object.namespace().equals(that.namespace())) {
            return compare(object.namespace(), that.namespace(), '/');
        }
        if (!object.name().equals(that.name())) {
            return object.name().compareTo(that.name());
        }
        return section == null || other.section == null
                ? Boolean.compare(section != null, other.section != null)
                : section.compareTo(other.section);
    }

    /** As though each were followed by that mark, which neither holds. */
    private static int compare(String one, String other, char mark) {
        if (one.length() == other.length() || !one.startsWith(other) && !other.startsWith(one)) {
            return one.compareTo(other);
        }
        return one.length() < other.length() ? mark - other.charAt(one.length()) : one.charAt(other.length()) - mark;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Node node
                && object.equals(node.object)
                && Objects.equals(section, node.section)
                && role == node.role;
    }

    @Override
    public int hashCode() {
        return 31 * object.hashCode() + Objects.hashCode(section);
    }

    @Override
    public String toString() {
        return kind() + " " + qualifiedName();
    }
}
