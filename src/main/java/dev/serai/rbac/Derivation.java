package dev.serai.rbac;

import static dev.serai.rbac.Verb.CREATE;
import static dev.serai.rbac.Verb.DELETE;
import static dev.serai.rbac.Verb.GET;
import static dev.serai.rbac.Verb.LIST;
import static dev.serai.rbac.Verb.PATCH;
import static dev.serai.rbac.Verb.WATCH;

import dev.serai.camel.Access;
import dev.serai.camel.ClusterEndpoint;
import dev.serai.camel.Operation;
import dev.serai.camel.Option;
import dev.serai.camel.Options;
import dev.serai.cluster.Scope;
import dev.serai.cluster.members.FleetSettings;
import dev.serai.resource.Kind;
import dev.serai.resource.Selector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The requests that the {@code cluster:} endpoints of one route can make. */
final class Derivation {
    private final Needs needs;
    private final List<Scope> webhookConfigurations;
    private @Nullable Access watched;

    private Derivation(Needs needs, List<Scope> webhookConfigurations) {
        this.needs = needs;
        this.webhookConfigurations = webhookConfigurations;
    }

    /**
     * @param route its endpoints, its own first, with those of the routes that it calls
     * @param webhookConfigurations those whose {@code caBundle} Serai fills in
     */
    static void add(Needs needs, List<ClusterEndpoint> route, List<Scope> webhookConfigurations) {
        route.forEach(new Derivation(needs, webhookConfigurations)::add);
    }

    private void add(ClusterEndpoint endpoint) {
        Options options = endpoint.options();
        endpoint.directoryAccess().forEach(access -> needs.allow(access, LIST, WATCH));
        if (options.operation() == Operation.MEMBERS) {
            needs.allow(new Access(Access.MEMBER, FleetSettings.KUBE_SYSTEM), LIST, WATCH);
        }
        for (Access access : endpoint.access()) {
            if (access.cluster().equals(Access.FLEET)) {
                continue;
            }
            if (access.cluster().equals(Access.MEMBER)) {
                needs.allow(new Access(Access.MEMBER, Scope.all(Kind.CRD)), LIST, WATCH);
            }
            needs.allow(access, LIST, WATCH);
            // Every cache needs discovery, which follows the CRDs. At home, Serai's own role allows that already.
            if (access.cluster().equals(Access.USER)) {
                needs.allow(new Access(Access.USER, Scope.all(Kind.CRD)), GET, LIST, WATCH);
            }
            declared(options, access);
            if (!endpoint.crdLabel().isEmpty()) {
                needs.leaveOpen(access.cluster());
            }
        }
        if (options.operation() == Operation.ADMIT) {
            for (Scope all : webhookConfigurations) {
                needs.allow(new Access(Access.HOME, new Scope(all.kind(), "", needs.name(), Selector.ALL)), PATCH);
            }
        }
        if (watched != null) {
            onWatched(options.operation(), watched);
        }
    }

    private void declared(Options options, Access access) {
        switch (options.operation()) {
            case WATCH -> watch(options, access);
            case GET -> {
                if (options.flag(Option.LIVE)) {
                    needs.allow(access, GET);
                }
            }
            case APPLY -> {
                write(access, PATCH);
                if (options.flag(Option.OWNED)) {
                    needs.allow(access, CREATE, DELETE);
                } else if (!amendsWatched(options, access)) {
                    needs.allow(access, CREATE);
                }
            }
            case DELETE -> write(access, DELETE);
            default -> {}
        }
    }

    private void watch(Options options, Access access) {
        if (!options.flag(Option.BATCH)) {
            watched = access;
        }
    }

    // A step that declares just what is watched is taken to amend it, unless the option whole suggests a copy.
    private boolean amendsWatched(Options options, Access access) {
        return access.equals(watched) && options.list(Option.WHOLE).isEmpty();
    }

    private void onWatched(Operation operation, Access subject) {
        switch (operation) {
            case STATUS -> {
                needs.allowStatus(subject);
                write(subject, GET);
            }
            case FINALIZER -> write(subject, PATCH);
            case EVENT -> needs.allowEventsAbout(subject);
            default -> {}
        }
    }

    // A write that conflicts reads the object anew; one that a rival keeps undoing names it in an Event.
    private void write(Access access, Verb verb) {
        needs.allow(access, GET, verb);
        if (!access.cluster().equals(Access.MEMBER)) {
            needs.allowEventsAbout(watched != null ? watched : access);
        }
    }
}
