package dev.serai.policy;

import dev.serai.resource.Kind;
import dev.serai.resource.Selector;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the objects of a kind come to stand on a path.
 *
 * @param targets the kinds that they may aim at; empty for any
 * @param sections whether {@code sectionName} is read
 * @param crossNamespace whether a reference's {@code namespace} is read
 * @param selector where the labels of a {@code workload} stand
 * @param annotation the key that names them, on routes and Services
 * @param fallback the cluster-scoped kind that such a name means where the namespace has no such object
 * @param global the labels that put an object on every path
 * @param globalClass the ingress class that such an object must have, to be sure that it is this gateway's
 * @param includes where an object names others of its kind  that apply with it
 * @param narrows where a filter lists the matches, by cookies, that narrow its rule
 * @param host where it names the host of the Services that it is for
 */
public record Attaching(
        Set<Method> methods,
        List<Kind> targets,
        boolean sections,
        boolean crossNamespace,
        Drawn drawn,
        @Nullable FieldPath selector,
        String annotation,
        @Nullable Kind fallback,
        @Nullable Selector global,
        String globalClass,
        @Nullable FieldPath includes,
        @Nullable FieldPath narrows,
        @Nullable FieldPath host) {
    public enum Method {
        TARGET_REF,
        TARGET_REFS,
        TARGET_SELECTORS,
        /** Istio's: by the labels of a Gateway's pods, or to every Gateway of a namespace. */
        WORKLOAD,
        /** A rule's {@code ExtensionRef} names it. */
        FILTER,
        ANNOTATION,
        /** A rule's {@code backendRefs} name it. */
        BACKEND_REF,
        /** A class or a Gateway names it as its parameters. */
        PARAMETERS_REF,
        /** Istio's: it names a Service's host. */
        HOST,
        /** Another policy names it. */
        REFERENCE,
        /** It stands for some clients, and the policies that its annotation names hold for those alone. */
        CONSUMER,
        INLINE;

        /** Whether the policy names its targets, as against being named by them. */
        public boolean aims() {
            return compareTo(WORKLOAD) <= 0;
        }
    }

    /** How it looks in the graph. All but the first follow what Kuadrant draws. */
    public enum Drawn {
        /** A note, with an edge to each target. */
        POLICY,
        /** A plain object, with an edge from each target. */
        OBJECT,
        /** As that, and from the Gateway also where it names a listener. */
        OBJECT_ON_GATEWAY,
        /** A plain object, with an edge from the first Gateway alone. */
        OBJECT_ON_FIRST_GATEWAY
    }

    public boolean aims() {
        return methods.stream().anyMatch(Method::aims);
    }
}
