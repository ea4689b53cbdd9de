package dev.serai.cluster.members;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.cluster.kubeconfig.KubeconfigFile;
import dev.serai.cluster.kubeconfig.ResolvedContext;
import dev.serai.cluster.members.MemberStanding.Held;
import dev.serai.cluster.members.MemberStanding.State;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The clusters that one source lists. An entry is read again only when it or its Secret changes. Not thread-safe. */
final class Enrolments {
    private final FleetSource source;
    private final FleetSettings settings;
    private final boolean offline;
    private final Cache entries;
    private final Cache secrets;
    private Map<Ref, Reading> last = Map.of();

    private record Reading(
            Resource entry, Ref secretRef, @Nullable Resource secret, Enrolment enrolment) {}

    Enrolments(FleetSource source, FleetSettings settings, boolean offline, Function<Scope, Cache> hub) {
        List<Cache> caches = source.scopes(settings).stream().map(hub).toList();
        this.source = source;
        this.settings = settings;
        this.offline = offline;
        this.entries = caches.get(0);
        this.secrets = caches.get(caches.size() - 1);
    }

    FleetSource source() {
        return source;
    }

    /** As they were last read, for while the source cannot be. */
    List<Enrolment> lastRead() {
        return last.values().stream().map(Reading::enrolment).toList();
    }

    /** @throws UnreadableException if the source cannot be listed */
    void read() {
        Map<Ref, Resource> credentials = new HashMap<>();
        secrets.find(Query.ALL).forEach(secret -> credentials.put(secret.ref(), secret));
        Map<Ref, Reading> now = new HashMap<>();
        for (Resource entry : entries.find(Query.ALL)) {
            Reading before = last.get(entry.ref());
            Reading same = before != null && before.entry.equals(entry) ? before : null;
            Ref secretRef = same != null ? same.secretRef : secretOf(entry);
            Resource secret = credentials.get(secretRef);
            if (same != null && Objects.equals(same.secret, secret)) {
                now.put(entry.ref(), same);
            } else if (settings.namespace().isEmpty() || settings.namespace().equals(secretRef.namespace())) {
                now.put(entry.ref(), new Reading(entry, secretRef, secret, enrol(entry, secretRef, secret)));
            }
        }
        last = now;
    }

    private Ref secretOf(Resource entry) {
        try {
            return source.secretOf(entry);
        } catch (MalformedException e) {
            return new Ref(Kind.SECRET, "", "");
        }
    }

    private Enrolment enrol(Resource entry, Ref secretRef, @Nullable Resource secret) {
        Json json = entry.json();
        String name = entry.ref().name();
        MemberStanding hold = null;
        ResolvedContext context = null;
        String credential = "";
        try {
            name = source.name(json);
            hold = hold(json);
            if (secret == null) {
                throw new Held(State.NoCredentials, "there is no " + secretRef + " yet");
            }
            String text = source.kubeconfig(json, secret.json(), settings);
            context = resolve(secretRef, text);
            credential = JsonText.digest(text);
        } catch (Held e) {
            // Files seldom hold credentials.
            hold = hold != null || offline ? hold : e.standing();
        } catch (MalformedException | CannotRunException e) {
            String why = String.valueOf(e.getMessage())
                    .replaceFirst(" with --(context|kubeconfig)\\.$", " as its current-context.");
            hold = hold != null ? hold : new MemberStanding(State.CredentialsRefused, why);
        }
        Metadata metadata = Metadata.of(json);
        return new Enrolment(
                source,
                entry.ref(),
                entry.uid(),
                metadata.created(),
                name,
                metadata.labels(),
                hold,
                context,
                credential);
    }

    private @Nullable MemberStanding hold(Json entry) {
        if (Metadata.of(entry).terminating()) {
            return new MemberStanding(State.Terminating, "it is being deleted");
        }
        try {
            source.requireServed(entry);
            return null;
        } catch (Held e) {
            return e.standing();
        }
    }

    private ResolvedContext resolve(Ref secret, String text) {
        KubeconfigFile file = KubeconfigFile.parse(secret.toString(), text.getBytes(StandardCharsets.UTF_8));
        return ResolvedContext.resolve(List.of(file), null, settings.permissions());
    }
}
