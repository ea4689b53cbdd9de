package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.policy.TargetRef;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import org.jspecify.annotations.Nullable;

/**
 * An object, or a section of one: a listener, a rule or a port. Nodes sort by locator.
 *
 * @param section null for the object itself; empty for a port without a name
 */
public record Node(Ref object, @Nullable String section, Role role) implements Comparable<Node> {
    public enum Role {
        /** What a policy can aim at. */
        TARGETABLE,
        POLICY,
        OBJECT
    }

    static Node targetable(Ref object) {
        return new Node(object, null, Role.TARGETABLE);
    }

    static Node of(TargetRef target) {
        return new Node(target.object(), target.section(), Role.TARGETABLE);
    }

    /** It is never drawn, but a policy may name it. */
    static Node namespaceOf(Ref object) {
        return targetable(new Ref(Kind.NAMESPACE, "", object.namespace()));
    }

    static Node plain(Ref object) {
        return new Node(object, null, Role.OBJECT);
    }

    static Node section(Ref object, String section) {
        return new Node(object, section, Role.TARGETABLE);
    }

    /** Such as {@code Gateway}, {@code Listener} or {@code HTTPRouteRule}. */
    public String kind() {
        Kind kind = object.kind();
        if (section == null) {
            return kind.name();
        }
        if (isListener()) {
            return "Listener";
        }
        return kind.name() + (kind.equals(Kinds.SERVICE) ? "Port" : "Rule");
    }

    /** Such as {@code infra/edge#https}. */
    public String qualifiedName() {
        return section == null ? object.qualifiedName() : object.qualifiedName() + "#" + section;
    }

    public String locator() {
        return object.kind().locator() + ":" + qualifiedName();
    }

    public boolean isListener() {
        return section != null && GatewayApi.PARENTS.contains(object.kind());
    }

    // Part by part, each with the mark that ends it in a locator, so that sorting need not build the locators.
    @Override
    public int compareTo(Node other) {
        Ref that = other.object;
        if (object.kind().compareTo(that.kind()) != 0) {
            int order = (object.kind().locator() + ":").compareTo(that.kind().locator() + ":");
            return order != 0 ? order : object.kind().compareTo(that.kind());
        }
        if (!object.namespace().equals(that.namespace())) {
            return (object.namespace() + "/").compareTo(that.namespace() + "/");
        }
        if (!object.name().equals(that.name())) {
            return object.name().compareTo(that.name());
        }
        return section == null || other.section == null
                ? Boolean.compare(section != null, other.section != null)
                : section.compareTo(other.section);
    }

    @Override
    public String toString() {
        return kind() + " " + qualifiedName();
    }
}
