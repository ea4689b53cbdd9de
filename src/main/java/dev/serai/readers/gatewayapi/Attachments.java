package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ListenerSpec;
import dev.serai.gatewayapi.Namespaces;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.readers.core.Tenancy;
import dev.serai.readers.gatewayapi.MergedListeners.Owned;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts one route on the listeners that admit it, or that a presuming model takes to. */
record Attachments(Model model, RoutePart route) {
    private static final List<String> ANY_HOST = List.of("");

    /** @param hostnames those of the route's that the listener serves some of */
    record Seat(Entrance entrance, List<String> hostnames, boolean pinned) {}

    Collection<Seat> seats() {
        Map<Entrance, Seat> seats = new LinkedHashMap<>();
        Gateways gateways = new Gateways(model);
        for (ParentRef parent : route.parents()) {
            boolean pinned = !parent.section().isEmpty() || parent.port() != 0;
            Consumer<Seat> add = seat -> seats.merge(seat.entrance, seat, (old, now) -> old.pinned ? old : now);
            if (serving(parent) instanceof ListenerOwner owner) {
                for (ListenerSpec listener : owner.listeners()) {
                    seat(parent, new Owned(owner, listener), pinned, add);
                }
            } else if (model.base().isPresent()) {
                gateways.absentParents().getOrDefault(parent.parent(), Set.of()).stream()
                        .filter(section ->
                                parent.section().isEmpty() || parent.section().equals(section))
                        .forEach(section -> add.accept(
                                new Seat(Entrance.absent(model, parent.parent(), section), written(), true)));
            }
        }
        return seats.values();
    }

    private void seat(ParentRef parent, Owned owned, boolean pinned, Consumer<Seat> add) {
        ListenerSpec listener = owned.spec();
        Ref ref = route.ref();
        if (!parent.selects(listener.name(), listener.port()) || !listener.takes(ref.kind())) {
            return;
        }
        Namespaces allowed = listener.namespaces();
        if (!allowed.admits(ref.namespace(), allowed.readsLabels() ? Tenancy.labels(model, ref) : null)
                && !(allowed.readsLabels() && model.isElsewhere(Tenancy.namespaceOf(ref)))) {
            return;
        }
        List<String> shared = Attachment.shared(listener, written());
        if (!shared.isEmpty()) {
            add.accept(new Seat(Entrance.of(model, owned), shared, pinned));
        }
        if (model.base().isPresent() && shared.size() < written().size()) {
            List<String> unknown = written().stream()
                    .filter(host ->
                            !shared.contains(host) && (Placeholder.isIn(host) || Placeholder.isIn(listener.hostname())))
                    .toList();
            if (!unknown.isEmpty()) {
                add.accept(new Seat(Entrance.forAnyHost(model, owned), unknown, true));
            }
        }
    }

    private List<String> written() {
        return route.hostnames().isEmpty() ? ANY_HOST : route.hostnames();
    }

    /** The parent, unless it is a ListenerSet that has not joined its Gateway. */
    private @Nullable Part serving(ParentRef parent) {
        Part part = model.part(parent.parent());
        return part instanceof ListenerSetPart set && !set.isAdmitted(model) ? null : part;
    }

    /** Null if the parent has no listeners that serve. */
    @Nullable
    Attachment attach(ParentRef parent) {
        return serving(parent) instanceof ListenerOwner owner
                ? Attachment.of(
                        route.ref(), route.hostnames(), Tenancy.labels(model, route.ref()), parent, owner.listeners())
                : null;
    }

    void link(Links links) {
        Ref ref = route.ref();
        for (int i = 0; i < route.parents().size(); i++) {
            ParentRef parent = route.parents().get(i);
            Attachment attachment = attach(parent);
            if (attachment instanceof Attachment.Admitted admitted) {
                Node node = Node.of(ref);
                admitted.listeners().forEach(listener -> links.edge(Node.of(parent.parent(), listener.name()), node));
            } else {
                refusal(parent, attachment, new FieldRef(ref, "spec.parentRefs[" + i + "]"), links);
            }
        }
        if (KindConflicts.arePossible(model)) {
            seats().forEach(seat -> KindConflicts.lost(model, seat.entrance, ref)
                    .ifPresent(conflict -> links.finding(conflict.finding())));
        }
    }

    private void refusal(ParentRef parent, @Nullable Attachment attachment, FieldRef field, Links links) {
        Kind kind = parent.parent().kind();
        if (attachment instanceof Attachment.Refused refused) {
            FieldRef subject = refused.ofHostnames()
                    ? new FieldRef(route.ref(), route.hostnames().size() == 1 ? "spec.hostnames[0]" : "spec.hostnames")
                    : field;
            if (!refused.dangling() || !model.unreadable().contains(Kind.NAMESPACE)) {
                links.finding(Finding.of(
                                subject,
                                refused.dangling() ? Finding.Severity.WARNING : Finding.Severity.ERROR,
                                refused.reason(),
                                refused.message())
                        .causedBy(refused.message(), List.of(new FieldRef(parent.parent(), "spec.listeners"))));
            }
        } else if (model.part(parent.parent()) instanceof ListenerSetPart set) {
            links.finding(Finding.warning(
                    field,
                    Reason.NoMatchingParent,
                    "%s has not joined %s, so its listeners take no routes; mend the ListenerSet first"
                            .formatted(set.ref(), set.gateway())));
        } else if (parent.isFollowed()) {
            Tenancy.missing(
                    model,
                    field,
                    parent.parent(),
                    Reason.NoMatchingParent,
                    "the parentRef's name and namespace",
                    links);
        } else if (kind.group().equals(GatewayApi.GROUP)
                || kind.group().isEmpty()
                        && GatewayApi.PARENTS.stream()
                                .anyMatch(ours -> ours.name().equalsIgnoreCase(kind.name()))) {
            // A parent of another kind is no mistake, unless that kind is in a group that cannot have it.
            links.finding(Finding.warning(
                    field,
                    Reason.NoMatchingParent,
                    "group %s has no parent of kind %s; correct the parentRef's group and kind"
                            .formatted(Text.quote(kind.group()), kind.name())));
        }
    }
}
