package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.gatewayapi.Namespaces;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.model.Hostnames;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Reason;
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
    record Admitted(List<ListenerSpec> listeners) implements Attachment {}

    /**
     * @param reason Gateway API's, as on the route's {@code Accepted} condition
     * @param dangling whether the cause may be only an absent object, or a value that is yet to be filled in
     */
    record Refused(Reason reason, String message, boolean dangling) implements Attachment {
        boolean ofHostnames() {
            return reason == Reason.NoMatchingListenerHostname || reason == Reason.UnknownValue;
        }
    }

    /**
     * @param labels of the route's Namespace; null if there is no such object
     * @param listeners of the parent Gateway
     */
    static Attachment of(
            Ref route,
            List<String> hostnames,
            @Nullable Map<String, String> labels,
            ParentRef parent,
            List<ListenerSpec> listeners) {
        List<ListenerSpec> selected = listeners.stream()
                .filter(each -> parent.selects(each.name(), each.port()))
                .toList();
        if (selected.isEmpty()) {
            return noSuchListener(parent, listeners);
        }
        List<ListenerSpec> suited =
                selected.stream().filter(each -> each.takes(route.kind())).toList();
        if (suited.isEmpty()) {
            return wrongKind(route, parent, selected);
        }
        List<ListenerSpec> allowed = suited.stream()
                .filter(each -> each.namespaces().admits(route.namespace(), labels))
                .toList();
        if (allowed.isEmpty()) {
            return wrongNamespace(route, labels == null, parent, suited);
        }
        List<ListenerSpec> matching = allowed.stream()
                .filter(each -> hostnames.isEmpty() || !shared(each, hostnames).isEmpty())
                .toList();
        return matching.isEmpty() ? wrongHostname(hostnames, parent, allowed) : new Admitted(matching);
    }

    /** Those of a route's hostnames that the listener serves some of. One overlap is enough, with the wildcard on either side. */
    static List<String> shared(ListenerSpec listener, List<String> hostnames) {
        if (hostnames.size() == 1) {
            return Hostnames.overlap(listener.hostname(), hostnames.get(0)) ? hostnames : List.of();
        }
        return hostnames.stream()
                .filter(host -> Hostnames.overlap(listener.hostname(), host))
                .distinct()
                .toList();
    }

    private static Refused noSuchListener(ParentRef parent, List<ListenerSpec> listeners) {
        String wanted = (parent.section().isEmpty() ? "" : " named " + Text.quote(parent.section()))
                + (parent.port() == 0 ? "" : " on port " + parent.port());
        String remedy = listeners.isEmpty()
                ? "add one"
                : "point the parentRef at one of " + listed(listeners, each -> "port " + each.port());
        return new Refused(
                Reason.NoMatchingParent, parent.parent() + " has no listener" + wanted + "; " + remedy, false);
    }

    private static Refused wrongKind(Ref route, ParentRef parent, List<ListenerSpec> selected) {
        return new Refused(
                Reason.NotAllowedByListeners,
                "%s takes no %s on %s; choose another listener, or change its protocol or allowedRoutes.kinds"
                        .formatted(parent.parent(), route.kind().name(), listed(selected, ListenerSpec::protocol)),
                false);
    }

    private static Refused wrongNamespace(Ref route, boolean absent, ParentRef parent, List<ListenerSpec> suited) {
        boolean byLabel = suited.stream().anyMatch(each -> each.namespaces().readsLabels());
        String remedy = byLabel
                ? (absent ? "add" : "label") + " Namespace " + route.namespace() + (absent ? " with labels" : "")
                        + " to match, or widen"
                : "widen";
        return new Refused(
                Reason.NotAllowedByListeners,
                "%s admits no routes from namespace %s on %s; %s the listener's allowedRoutes.namespaces"
                        .formatted(parent.parent(), route.namespace(), listed(suited, Attachment::origin), remedy),
                byLabel && absent);
    }

    private static String origin(ListenerSpec listener) {
        Namespaces allowed = listener.namespaces();
        return switch (allowed.from()) {
            case SAME -> "only " + allowed.home();
            case SELECTOR -> "only " + allowed.selector();
            case NONE -> "its selector is missing";
            case ALL -> "all";
        };
    }

    private static Refused wrongHostname(List<String> hostnames, ParentRef parent, List<ListenerSpec> allowed) {
        Optional<String> unknown = Stream.concat(
                        hostnames.stream(), allowed.stream().map(ListenerSpec::hostname))
                .flatMap(hostname -> Placeholder.first(hostname).stream())
                .findFirst();
        if (unknown.isPresent()) {
            return new Refused(
                    Reason.UnknownValue,
                    "whether %s serves %s on %s depends on %s; %s"
                            .formatted(
                                    parent.parent(),
                                    String.join(", ", hostnames),
                                    listed(allowed, ListenerSpec::hostname),
                                    unknown.get(),
                                    Placeholder.REMEDY),
                    true);
        }
        return new Refused(
                Reason.NoMatchingListenerHostname,
                "%s does not serve %s on %s; change the route's hostnames, or add a listener for them"
                        .formatted(
                                parent.parent(), String.join(", ", hostnames), listed(allowed, ListenerSpec::hostname)),
                false);
    }

    // A Gateway may have 64 listeners; a few say enough.
    private static String listed(List<ListenerSpec> listeners, Function<ListenerSpec, String> detail) {
        int shown = 4;
        return listeners.stream()
                        .limit(shown)
                        .map(each -> each.name() + " (" + detail.apply(each) + ")")
                        .collect(Collectors.joining(", ", listeners.size() == 1 ? "listener " : "listeners ", ""))
                + (listeners.size() > shown ? " and " + (listeners.size() - shown) + " more" : "");
    }
}
