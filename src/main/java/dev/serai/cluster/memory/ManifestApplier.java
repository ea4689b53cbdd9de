package dev.serai.cluster.memory;

import dev.serai.manifests.Manifest;
import dev.serai.manifests.Manifests;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Change;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Patch;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Brings a manifest cluster from one set of files to the next, each object through admission. */
final class ManifestApplier {
    private static final int UNREADABLE = 400;
    private static final int FAILED = 500;
    private static final List<Kind> FIRST = List.of(Kind.NAMESPACE, Kind.CRD);

    private final Object lock;
    private final ServedKinds catalog;
    private final Storage storage;
    private final Registry registry;
    private final Journal journal;
    private final Map<Ref, Manifest> applied = new HashMap<>();
    /** What admission has warned of in the present feed, by object; a later offer replaces an earlier one's. */
    private final Map<Ref, List<String>> warnings = new HashMap<>();

    private Instant lastDated = Instant.EPOCH;
    private boolean dating = true;

    ManifestApplier(Object lock, ServedKinds catalog, Storage storage, Registry registry, Journal journal) {
        this.lock = lock;
        this.catalog = catalog;
        this.storage = storage;
        this.registry = registry;
        this.journal = journal;
    }

    List<Finding> apply(Manifests manifests, Set<Ref> deleted, Function<AdmissionRequest, AdmissionAnswer> admission) {
        List<Manifest> pending = manifests.all().stream()
                .filter(this::changed)
                .sorted(Comparator.comparingInt(
                        manifest -> -FIRST.indexOf(manifest.ref().kind())))
                .toList();
        synchronized (lock) {
            checkTypes(pending);
            journal.clear();
            if (dating) {
                dateElders(pending);
            }
        }
        warnings.clear();
        List<Finding> refusals = new ArrayList<>();
        List<Manifest> refused = round(pending, admission, refusals);
        List<Finding> kept = prune(manifests, deleted, admission);
        // A rule may need an object that came later, so the refused are offered again for as long as that helps.
        for (int offered = Integer.MAX_VALUE; !refused.isEmpty() && refused.size() < offered; ) {
            offered = refused.size();
            refusals.clear();
            refused = round(refused, admission, refusals);
        }
        refusals.addAll(kept);
        warnings.forEach((ref, all) -> all.forEach(
                each -> refusals.add(Finding.of(ref, Finding.Severity.WARNING, Reason.AdmissionWarning.name(), each))));
        Collections.sort(refusals);
        return refusals;
    }

    void stopDating() {
        dating = false;
    }

    private boolean changed(Manifest manifest) {
        Manifest earlier = applied.get(manifest.ref());
        return earlier == null || !earlier.json().equals(manifest.json());
    }

    /** So that a broken save changes nothing. A first feed has nothing to keep, and its CRDs are yet to be stored. */
    private void checkTypes(List<Manifest> pending) {
        if (applied.isEmpty()
                || pending.stream().anyMatch(crd -> crd.ref().kind().equals(Kind.CRD))) {
            return;
        }
        for (Manifest manifest : pending) {
            try {
                catalog.describe(manifest.ref().kind())
                        .ifPresent(info -> Schema.conform(manifest.json(), catalog.schema(info)));
            } catch (MalformedException e) {
                throw manifest.malformed(String.valueOf(e.getMessage()));
            }
        }
    }

    /** Objects without a creation time tie as the newest, so those that are here get one when another joins them. */
    private void dateElders(List<Manifest> pending) {
        Set<Kind> joined = new HashSet<>();
        pending.stream()
                .filter(manifest -> !applied.containsKey(manifest.ref()))
                .forEach(manifest -> joined.add(manifest.ref().kind()));
        lastDated = Collections.max(List.of(Registry.now(), lastDated.plusSeconds(1)));
        for (Kind kind : joined) {
            for (Resource elder : storage.list(kind)) {
                if (Metadata.of(elder.json()).created().equals(Instant.MAX)) {
                    registry.amend(elder, Map.of("creationTimestamp", lastDated.toString()));
                }
            }
        }
    }

    /** Returns the manifests that were refused. */
    private List<Manifest> round(
            List<Manifest> manifests, Function<AdmissionRequest, AdmissionAnswer> admission, List<Finding> refusals) {
        List<Manifest> refused = new ArrayList<>();
        for (Manifest manifest : manifests) {
            try {
                offer(manifest, admission).ifPresent(refusal -> {
                    refusals.add(refusal);
                    refused.add(manifest);
                });
            } catch (MalformedException e) {
                throw manifest.malformed(String.valueOf(e.getMessage()));
            }
        }
        return refused;
    }

    private Optional<Finding> offer(Manifest manifest, Function<AdmissionRequest, AdmissionAnswer> admission) {
        Ref ref = manifest.ref();
        Json held = json(held(ref));
        Json object = merged(manifest, held);
        AdmissionAnswer answer = ask(
                admission,
                new AdmissionRequest(ref, manifest.version(), held.exists() ? "UPDATE" : "CREATE", object, held));
        if (answer instanceof AdmissionAnswer.Denied denied) {
            if (denied.code() == UNREADABLE && !manifest.holdsPlaceholder(denied.message())) {
                throw manifest.malformed(denied.message());
            }
            return Optional.of(refusal(ref, denied));
        }
        synchronized (lock) {
            // A route may have written meanwhile, and its finalizer or status must not be lost.
            Resource now = held(ref);
            Json latest = json(now);
            store(
                    manifest,
                    now,
                    latest.equals(held) ? object : merged(manifest, latest),
                    ((AdmissionAnswer.Allowed) answer).patches());
        }
        applied.put(ref, manifest);
        return Optional.empty();
    }

    private Json merged(Manifest manifest, Json held) {
        Manifest earlier = applied.get(manifest.ref());
        return held.exists()
                ? ThreeWayMerge.of(held, earlier == null ? Json.ABSENT : earlier.json(), manifest.json())
                : manifest.json();
    }

    private void store(Manifest manifest, @Nullable Resource held, Json object, List<Patch> patches) {
        Kind kind = manifest.ref().kind();
        if (catalog.describe(kind).isEmpty()) {
            catalog.guess(manifest.ref(), manifest.version());
            storage.relist(kind);
        }
        KindInfo info = catalog.describe(kind).orElseThrow();
        Json old = json(held);
        Map<String, Object> next = prepare(manifest, info, patched(object, patches), old);
        Resource stored = registry.store(kind, held, next).get(0).after();
        // A patch that only puts back what the object had is no news.
        List<Patch> restoring =
                patches.stream().takeWhile(patch -> patch.holdsIn(old)).toList();
        if (stored != null && restoring.size() < patches.size()) {
            Map<String, Object> unpatched = prepare(manifest, info, patched(object, restoring), old);
            Registry.copyServerFields(stored.json(), unpatched);
            journal.wrote(new Change(Resource.of(kind, Json.of(unpatched)), stored));
        }
    }

    private static Json patched(Json object, List<Patch> patches) {
        if (patches.isEmpty()) {
            return object;
        }
        Map<String, Object> patched = object.toMap();
        patches.forEach(patch -> patch.applyTo(patched));
        return Json.of(patched);
    }

    private Map<String, Object> prepare(Manifest manifest, KindInfo info, Json object, Json held) {
        Map<String, Object> next = registry.prepare(info, object, held);
        if (info.hasStatus() && held.get("status").exists()) {
            next.put("status", held.get("status").copy());
        }
        // A file that comes back while its object is terminating must not vanish with the last finalizer.
        if (held.exists() && !Metadata.of(manifest.json()).terminating()) {
            Map<String, Object> metadata = Json.of(next).get("metadata").toMap();
            metadata.remove("deletionTimestamp");
            next.put("metadata", metadata);
        }
        return next;
    }

    private List<Finding> prune(
            Manifests manifests, Set<Ref> deleted, Function<AdmissionRequest, AdmissionAnswer> admission) {
        List<Finding> refusals = new ArrayList<>();
        Set<Ref> dropped = new TreeSet<>(deleted);
        applied.keySet().stream().filter(ref -> manifests.find(ref).isEmpty()).forEach(dropped::add);
        for (Ref ref : dropped) {
            Json held = json(held(ref));
            Manifest manifest = applied.get(ref);
            String version = manifest != null
                    ? manifest.version()
                    : held.get("apiVersion").text().replaceFirst(".*/", "");
            if (held.exists()
                    && ask(admission, new AdmissionRequest(ref, version, "DELETE", Json.ABSENT, held))
                            instanceof AdmissionAnswer.Denied denied) {
                refusals.add(refusal(ref, denied));
                continue;
            }
            synchronized (lock) {
                storage.get(ref)
                        .ifPresent(object ->
                                registry.delete(object).stream().skip(1).forEach(journal::wrote));
            }
            applied.remove(ref);
        }
        return refusals;
    }

    // A webhook that fails refuses, as under failurePolicy Fail.
    private AdmissionAnswer ask(Function<AdmissionRequest, AdmissionAnswer> admission, AdmissionRequest request) {
        try {
            AdmissionAnswer answer = admission.apply(request);
            warnings.put(request.ref(), answer.warnings());
            return answer;
        } catch (IllegalStateException e) {
            return new AdmissionAnswer.Denied(FAILED, String.valueOf(e.getMessage()));
        }
    }

    private @Nullable Resource held(Ref ref) {
        synchronized (lock) {
            return storage.get(ref).orElse(null);
        }
    }

    private static Json json(@Nullable Resource object) {
        return object == null ? Json.ABSENT : object.json();
    }

    private static Finding refusal(Ref ref, AdmissionAnswer.Denied denied) {
        return Finding.of(ref, Finding.Severity.ERROR, Reason.AdmissionDenied.name(), denied.message());
    }
}
