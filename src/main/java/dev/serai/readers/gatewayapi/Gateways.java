package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.model.Gateway;
import dev.serai.model.Key;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Profile;
import dev.serai.model.Scheme;
import dev.serai.policy.FieldPath;
import dev.serai.policy.GatewayEntry;
import dev.serai.readers.gatewayapi.MergedListeners.Owned;
import dev.serai.readers.policies.PolicyPart;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.Json;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Joins the Gateways of one model to their classes, parameters and ListenerSets. */
record Gateways(Model model) {
    /** The name of a listener that is not known, on a parent that is absent. */
    static final String UNKNOWN_LISTENER = "*";

    List<Gateway> all() {
        List<Gateway> all = new ArrayList<>();
        List<GatewayPart> parts =
                model.all(GatewayApi.GATEWAY, GatewayPart.class).toList();
        for (GatewayPart gateway : parts) {
            Map<Listener, String> notes = new LinkedHashMap<>();
            listeners(gateway)
                    .conflicts()
                    .forEach(conflict ->
                            notes.put(Entrance.of(model, conflict.loser()).listener(), conflict.toString()));
            List<Listener> neighbours = sharingProxy(gateway).stream()
                    .filter(other -> other != gateway)
                    .flatMap(other -> serving(other).stream())
                    .toList();
            all.add(new Gateway(gateway.ref(), profile(gateway), serving(gateway), neighbours, "", notes));
        }
        if (model.base().isPresent()) {
            parts.forEach(gateway -> all.addAll(presumed(gateway)));
            absentParents()
                    .forEach(
                            (parent, sections) -> sections.forEach(
                                    section -> all.add(
                                            alone(
                                                    Entrance.absent(model, parent, section),
                                                    profile(null),
                                                    parent
                                                            + " is not among the objects or not admitted, and is taken to serve this on HTTPS"))));
        }
        return all;
    }

    private List<Listener> serving(GatewayPart gateway) {
        return listeners(gateway).distinct().stream()
                .filter(owned -> Scheme.of(owned.spec().protocol()).isPresent())
                .map(owned -> Entrance.of(model, owned).listener())
                .toList();
    }

    private List<Gateway> presumed(GatewayPart gateway) {
        List<Gateway> presumed = new ArrayList<>();
        for (MergedListeners.Conflict conflict : listeners(gateway).conflicts()) {
            if (wasLost(conflict.loser())) {
                presumed.add(alone(
                        Entrance.of(model, conflict.loser()),
                        profile(gateway),
                        conflict + "; this is what it would do otherwise"));
            }
        }
        boolean unknownHosts = !model.find(RoutePart.WITH_PLACEHOLDER).isEmpty();
        for (Owned owned : listeners(gateway).distinct()) {
            String hostname = owned.spec().hostname();
            if (Placeholder.isIn(hostname) || unknownHosts && !hostname.isEmpty()) {
                presumed.add(alone(
                        Entrance.forAnyHost(model, owned),
                        profile(gateway),
                        "a hostname has a placeholder, and is taken to suit " + hostname));
            }
        }
        return presumed;
    }

    // Nothing tells which listeners would share a port with it, so it stands alone.
    private static Gateway alone(Entrance entrance, Profile profile, String presumption) {
        return new Gateway(
                entrance.listener().gateway(), profile, List.of(entrance.listener()), List.of(), presumption, Map.of());
    }

    /** Whether a listener conflicts in the base too. Routes are then held against it as if it served. */
    boolean wasLost(Owned listener) {
        return model.base()
                .filter(base -> base.part(listener.owner().gateway()) instanceof GatewayPart gateway
                        && new Gateways(base)
                                .listeners(gateway)
                                .lost(listener.node())
                                .isPresent())
                .isPresent();
    }

    /** The parents that are only presumed, each with the listeners that routes name. */
    Map<Ref, Set<String>> absentParents() {
        return model.memo(UNKNOWN_LISTENER, () -> {
            Map<Ref, Set<String>> absent = new TreeMap<>();
            model.listed(ParentRef.class)
                    .filter(named -> model.part(named.parent()) instanceof ListenerSetPart set
                            ? set.isPresumed(model)
                            : model.isElsewhere(named.parent()))
                    .forEach(named -> absent.computeIfAbsent(named.parent(), parent -> new TreeSet<>())
                            .add(named.section().isEmpty() ? UNKNOWN_LISTENER : named.section()));
            return absent;
        });
    }

    MergedListeners listeners(GatewayPart gateway) {
        return model.memo(
                new Key("listeners", gateway.ref()),
                () -> MergedListeners.of(
                        sharingProxy(gateway).stream()
                                .takeWhile(other -> other != gateway)
                                .flatMap(senior -> listeners(senior).distinct().stream())
                                .toList(),
                        Owned.allOf(gateway).toList(),
                        model.find(ListenerSetPart.joining(gateway.ref()), ListenerSetPart.class)
                                .filter(set -> set.isAdmitted(model))
                                .sorted(Comparator.comparing(ListenerSetPart::seniority))
                                .flatMap(Owned::allOf)
                                .toList()));
    }

    /** The Gateways on its proxy, the oldest first; none if it has one to itself. */
    private List<GatewayPart> sharingProxy(GatewayPart gateway) {
        FieldPath merged = entry(gateway).mergedWhen();
        return merged == null || !merged.isSetIn(ofClass(gateway))
                ? List.of()
                : model.all(GatewayApi.GATEWAY, GatewayPart.class)
                        .filter(other -> other.gatewayClass().equals(gateway.gatewayClass()))
                        .sorted(Comparator.comparing(GatewayPart::seniority))
                        .toList();
    }

    /** A Gateway's own parameters replace its class's, unless they have a mergeType or the proxy is shared. */
    Profile profile(@Nullable GatewayPart gateway) {
        if (gateway == null) {
            return PolicyReader.catalogue(model).gateway("").profile();
        }
        return model.memo(new Key("profile", gateway.ref()), () -> {
            Json own = sharingProxy(gateway).isEmpty() ? settings(gateway, gateway.parameters()) : Json.ABSENT;
            return entry(gateway)
                    .profile(
                            own.exists() && !own.get("mergeType").exists()
                                    ? own
                                    : Json.of(MergePatch.apply(ofClass(gateway), Json.of(own.toMap()))));
        });
    }

    private Json ofClass(GatewayPart gateway) {
        return settings(
                gateway,
                model.part(gateway.gatewayClass()) instanceof GatewayApiReader.ClassPart found
                        ? found.parameters()
                        : null);
    }

    private Json settings(GatewayPart gateway, @Nullable Ref parameters) {
        return parameters != null
                        && parameters.kind().equals(entry(gateway).parameters())
                        && model.part(parameters) instanceof PolicyPart part
                ? part.policy().settings()
                : Json.ABSENT;
    }

    private GatewayEntry entry(GatewayPart gateway) {
        return PolicyReader.catalogue(model).gateway(gateway.controller(model));
    }
}
