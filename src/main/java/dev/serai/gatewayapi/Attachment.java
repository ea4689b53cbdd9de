package dev.serai.gatewayapi;

import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What comes of one parentRef of a route. */
public sealed interface Attachment {
    record Admitted(List<Listener> listeners) implements Attachment {}

    /**
     * @param reason Gateway API's, as on the route's {@code Accepted} condition
     * @param dangling whether the cause may be only an absent object, or a value that is yet to be filled in
     */
    record Refused(String reason, String message, boolean dangling) implements Attachment {}

    /**
     * @param labels of the route's Namespace; null if there is no such object
     * @param listeners of the parent Gateway
     */
    static Attachment of(
            Ref route,
            List<String> hostnames,
            @Nullable Map<String, String> labels,
            ParentRef parent,
            List<Listener> listeners) {
        List<Listener> selected = listeners.stream().filter(parent::selects).toList();
        if (selected.isEmpty()) {
            return noSuchListener(parent, listeners);
        }
        List<Listener> suited =
                selected.stream().filter(each -> each.takes(route.kind())).toList();
        if (suited.isEmpty()) {
            return wrongKind(route, parent, selected);
        }
        List<Listener> allowed = suited.stream()
                .filter(each -> each.namespaces().admits(route.namespace(), labels))
                .toList();
        if (allowed.isEmpty()) {
            return wrongNamespace(route, labels == null, parent, suited);
        }
        List<Listener> matching = allowed.stream()
                .filter(each -> Hostnames.overlap(each.hostname(), hostnames))
                .toList();
        return matching.isEmpty() ? wrongHostname(hostnames, parent, allowed) : new Admitted(matching);
    }

    /** Whether a listener admits a route whose Namespace is absent, or would if that had the right labels. */
    static boolean mayAdmit(Ref route, List<String> hostnames, ParentRef parent, Listener listener) {
        return parent.selects(listener)
                && listener.takes(route.kind())
                && (listener.namespaces().readsLabels() || listener.namespaces().admits(route.namespace(), null))
                && Hostnames.overlap(listener.hostname(), hostnames);
    }

    private static Refused noSuchListener(ParentRef parent, List<Listener> listeners) {
        String wanted = (parent.section().isEmpty() ? "" : " named " + Text.quote(parent.section()))
                + (parent.port() == 0 ? "" : " on port " + parent.port());
        String remedy = listeners.isEmpty()
                ? "add one"
                : "point the parentRef at one of " + listed(listeners, each -> "port " + each.port());
        return new Refused("NoMatchingParent", parent.parent() + " has no listener" + wanted + "; " + remedy, false);
    }

    private static Refused wrongKind(Ref route, ParentRef parent, List<Listener> selected) {
        return new Refused(
                "NotAllowedByListeners",
                "%s takes no %s on %s; choose another listener, or change its protocol or allowedRoutes.kinds"
                        .formatted(parent.parent(), route.kind().name(), listed(selected, Listener::protocol)),
                false);
    }

    private static Refused wrongNamespace(Ref route, boolean absent, ParentRef parent, List<Listener> suited) {
        boolean byLabel = suited.stream().anyMatch(each -> each.namespaces().readsLabels());
        String remedy = byLabel
                ? (absent ? "add" : "label") + " Namespace " + route.namespace() + (absent ? " with labels" : "")
                        + " to match, or widen"
                : "widen";
        return new Refused(
                "NotAllowedByListeners",
                "%s admits no routes from namespace %s on %s; %s the listener's allowedRoutes.namespaces"
                        .formatted(parent.parent(), route.namespace(), listed(suited, Attachment::origin), remedy),
                byLabel && absent);
    }

    private static String origin(Listener listener) {
        Namespaces allowed = listener.namespaces();
        return switch (allowed.from()) {
            case SAME -> "only " + allowed.home();
            case SELECTOR -> "only " + allowed.selector();
            case NONE -> "its selector is missing";
            case ALL -> "all";
        };
    }

    private static Refused wrongHostname(List<String> hostnames, ParentRef parent, List<Listener> allowed) {
        Optional<String> unknown = Stream.concat(
                        hostnames.stream(), allowed.stream().map(Listener::hostname))
                .flatMap(hostname -> Placeholder.first(hostname).stream())
                .findFirst();
        if (unknown.isPresent()) {
            return new Refused(
                    Placeholder.REASON,
                    "whether %s serves %s on %s depends on %s; %s"
                            .formatted(
                                    parent.parent(),
                                    String.join(", ", hostnames),
                                    listed(allowed, Listener::hostname),
                                    unknown.get(),
                                    Placeholder.REMEDY),
                    true);
        }
        return new Refused(
                "NoMatchingListenerHostname",
                "%s does not serve %s on %s; change the route's hostnames, or add a listener for them"
                        .formatted(parent.parent(), String.join(", ", hostnames), listed(allowed, Listener::hostname)),
                false);
    }

    // A Gateway may have 64 listeners; a few say enough.
    private static String listed(List<Listener> listeners, Function<Listener, String> detail) {
        int shown = 4;
        return listeners.stream()
                        .limit(shown)
                        .map(each -> each.name() + " (" + detail.apply(each) + ")")
                        .collect(Collectors.joining(", ", listeners.size() == 1 ? "listener " : "listeners ", ""))
                + (listeners.size() > shown ? " and " + (listeners.size() - shown) + " more" : "");
    }
}
