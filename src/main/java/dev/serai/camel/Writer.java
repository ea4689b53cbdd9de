package dev.serai.camel;

import dev.serai.camel.pass.MemberWaitException;
import dev.serai.camel.pass.Pass;
import dev.serai.camel.pass.WriteContests;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Event;
import dev.serai.cluster.ObjectStore;
import dev.serai.cluster.UnknownFieldException;
import dev.serai.resource.Change;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one way from a pass to a cluster. Every write is fenced, paced against rivals and traced here, or only logged. */
final class Writer {
    private static final Logger DRY_RUN = LoggerFactory.getLogger("dry-run");

    /** As etcd, its client and the API server say it. The first two come as a plain 500. */
    private static final Pattern TOO_LARGE = Pattern.compile("request is too large|larger than max|entity too large");

    private final ClusterComponent component;
    private final Pass pass;
    private final String cluster;
    private final ObjectStore port;

    Writer(ClusterComponent component, Pass pass, String cluster) {
        this.component = component;
        this.pass = pass;
        this.cluster = cluster;
        this.port = component.clusters().named(cluster, pass);
    }

    ObjectStore port() {
        return port;
    }

    /** @param intent what is wanted, whatever it is written over; the same one again and again betrays a rival */
    Resource create(Json object, Object intent) {
        return send("create", null, object, intent, () -> port.create(object));
    }

    Resource update(Resource current, Json desired, Object intent) {
        return send("update", current, desired, intent, () -> port.update(current, desired));
    }

    /** The second half of a write just made. Held back, it would have the first half sent again for ever. */
    Resource complete(Resource current, Json desired, Object intent) {
        return send("update", current, desired, intent, false, () -> port.update(current, desired));
    }

    void finalizers(Resource current, Json desired, Object intent) {
        send("finalizer", current, desired, intent, () -> port.update(current, desired));
    }

    /** Of the watched object, so never on a member. */
    void status(Resource current, Json desired, Object intent) {
        try {
            send(
                    "status",
                    current,
                    desired,
                    intent,
                    () -> component.clusters().named(cluster).updateStatus(current, desired));
        } catch (ClusterException e) {
            if (TOO_LARGE.matcher(String.valueOf(e.getMessage())).find()) {
                warn(
                        current,
                        "StatusTooLarge",
                        "The object is too near the size limit of etcd to take a status, so any that it shows is old;"
                                + " split it");
            }
            throw e;
        }
    }

    /**
     * False if there was nothing to delete. Another object of the same name is left alone.
     *
     * @param allowed asked of each version, since the object may change hands before the request arrives
     */
    boolean delete(Resource object, Predicate<Resource> allowed) {
        Resource current = object;
        for (int attempt = 1;
                allowed.test(current) && !Metadata.of(current.json()).terminating();
                attempt++) {
            Resource guarded = current;
            try {
                send("delete", guarded, Json.ABSENT, "absent", () -> {
                    port.delete(guarded);
                    return guarded;
                });
                return true;
            } catch (ClusterException e) {
                if (!isStale(e) || attempt == 3) {
                    throw e;
                }
            }
            current = port.fetch(object.ref()).orElse(null);
            if (current == null || !current.uid().equals(object.uid())) {
                break;
            }
        }
        return false;
    }

    /** Never on a member: a pass over one has its Events about the Member, in the roster. */
    void event(Event event) {
        fence();
        pass.trace().event(cluster, event.about().ref(), event.type() + " " + event.reason() + ": " + event.message());
        if (component.mode() == Mode.DRY_RUN) {
            DRY_RUN.info("Would record on {}: {}", event.about(), Text.line(event.reason() + ": " + event.message()));
        } else {
            component.clusters().named(cluster).record(event);
        }
    }

    /** A Warning Event on the watched object or, in a batch, on the one that the write was meant for, if it exists. */
    void warn(@Nullable Resource target, String reason, String message) {
        Pass.Subject subject = pass.subject();
        Resource about = subject != null ? subject.object() : target;
        if (about != null) {
            new Writer(component, pass, subject != null ? subject.cluster() : cluster)
                    .event(new Event(about, Event.Type.Warning, reason, message));
        }
    }

    /** On a member, where the pass that made a write has ended before the answer came. */
    boolean hasJustWritten(Resource current, Object intent) {
        return pass.member().hasJustWritten(current, intent);
    }

    /** Whether the write was refused because the object is not as we saw it. */
    static boolean isStale(ClusterException failure) {
        return failure.code() == ClusterException.CONFLICT || failure.code() == ClusterException.NOT_FOUND;
    }

    private Resource send(
            String verb, @Nullable Resource current, Json desired, Object intent, Supplier<Resource> request) {
        return send(verb, current, desired, intent, true, request);
    }

    private Resource send(
            String verb,
            @Nullable Resource current,
            Json desired,
            Object intent,
            boolean paced,
            Supplier<Resource> request) {
        Ref ref = current != null ? current.ref() : Ref.of(desired);
        boolean dry = component.mode() == Mode.DRY_RUN;
        String part = verb.equals("status") || verb.equals("finalizer") ? verb : "";
        WriteContests.Claim claim = new WriteContests.Claim(
                pass.trace().route(),
                cluster.equals(Access.MEMBER) ? pass.trace().locator() : cluster,
                ref,
                part);
        if (paced && !dry) {
            yieldToRival(claim, intent, current);
        }
        fence();
        if (ref.kind().equals(Kind.SECRET)) {
            pass.trace().guard(Resource.of(Kind.SECRET, desired));
        }
        Resource result;
        try {
            result = dry ? Resource.of(ref.kind(), desired) : request.get();
        } catch (MemberWaitException wait) {
            pass.member().onceStored(wait, intent, (next, stored) -> {
                component.contests().wrote(claim, intent);
                next.trace().wrote(cluster, verb, new Change(current, desired.exists() ? stored : null));
            });
            throw wait;
        } catch (ClusterException refusal) {
            throw UnknownFieldException.orElse(ref, refusal);
        }
        component.contests().wrote(claim, intent);
        Change change = new Change(current, desired.exists() ? result : null);
        pass.wrote(cluster, change);
        List<String> diff = pass.trace().wrote(cluster, verb, change);
        if (dry) {
            DRY_RUN.info(
                    "Would {} {}{}",
                    part.isEmpty() ? verb : "update the " + part + " of",
                    Text.line(ref
                            + (cluster.equals(Access.MEMBER)
                                    ? " on member "
                                            + pass.requireSubject(verb)
                                                    .object()
                                                    .ref()
                                                    .name()
                                    : "")),
                    diff.stream().map(line -> "\n    " + line).collect(Collectors.joining()));
        }
        return result;
    }

    private void yieldToRival(WriteContests.Claim claim, Object intent, @Nullable Resource current) {
        try {
            component.contests().check(claim, intent, () -> port.otherManagers(claim.object()));
        } catch (WriteContests.Contested e) {
            warn(current, "WriteContested", String.valueOf(e.getMessage()));
            throw e;
        }
    }

    private void fence() {
        if (pass.trace().isAdmission()) {
            throw new IllegalStateException(
                    "an admission route must not write, since the request may yet be refused; use a cluster:watch route");
        }
        if (pass.isCutOff()) {
            throw new IllegalStateException("the pass has been cut off");
        }
        if (!component.mayWrite()) {
            throw new ClusterException(503, "this replica is not the leader");
        }
    }
}
