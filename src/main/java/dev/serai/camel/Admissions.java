package dev.serai.camel;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * The running {@code cluster:admit} routes. A request holds the read side of a fair lock and a reload the write side,
 * so a request waits for the new route rather than finding none.
 */
public final class Admissions {
    private static final int DRAIN_SECONDS = 3;

    private final Map<String, Admit> routes = new ConcurrentSkipListMap<>();
    private final ReadWriteLock gate = new ReentrantReadWriteLock(true);
    private volatile boolean recorded = true;

    /** What a webhook configuration must say to reach a route. */
    public record Hook(String path, Kind kind, List<String> operations) {}

    Admissions() {}

    /** Waits out a reload, so a route that is being swapped is never missing. */
    public List<Hook> hooks() {
        gate.readLock().lock();
        try {
            return routes.values().stream().map(Admit::hook).toList();
        } finally {
            gate.readLock().unlock();
        }
    }

    /**
     * The answer of the route at that path, such as {@code /mutate-smcp}; empty if there is none. Blocks.
     *
     * @throws IllegalStateException if the route fails
     */
    public Optional<AdmissionAnswer> admit(String path, AdmissionRequest request) {
        gate.readLock().lock();
        try {
            return Optional.ofNullable(routes.get(path)).map(route -> route.answer(request, recorded));
        } finally {
            gate.readLock().unlock();
        }
    }

    /** The answers of every route that admits the kind, one after the other, as an API server would ask them. */
    public AdmissionAnswer admit(AdmissionRequest request) {
        List<Patch> patches = new ArrayList<>();
        AdmissionRequest asked = request;
        for (String path : paths(request.ref().kind())) {
            AdmissionAnswer answer = admit(path, asked).orElse(AdmissionAnswer.UNCHANGED);
            if (!(answer instanceof AdmissionAnswer.Allowed allowed)) {
                return answer;
            }
            Map<String, Object> object = asked.object().toMap();
            allowed.patches().forEach(patch -> patch.applyTo(object));
            patches.addAll(allowed.patches());
            asked = new AdmissionRequest(
                    asked.ref(), asked.version(), asked.operation(), Json.of(object), asked.oldObject());
        }
        return new AdmissionAnswer.Allowed(patches);
    }

    /** Keeps the requests of a warm-up out of traces and metrics. */
    public void unrecorded(Runnable warmUp) {
        recorded = false;
        try {
            warmUp.run();
        } finally {
            recorded = true;
        }
    }

    /** Holds requests back while routes are swapped. False if one in flight would not finish; then nothing has run. */
    public boolean paused(Runnable swap) throws InterruptedException {
        if (!gate.writeLock().tryLock(DRAIN_SECONDS, TimeUnit.SECONDS)) {
            return false;
        }
        try {
            swap.run();
            return true;
        } finally {
            gate.writeLock().unlock();
        }
    }

    void add(Admit route) {
        Admit other = routes.putIfAbsent(route.hook().path(), route);
        if (other != null) {
            throw new IllegalArgumentException("route " + other.getRouteId() + " already admits at "
                    + route.hook().path() + "; choose another path");
        }
    }

    void remove(Admit route) {
        routes.remove(route.hook().path(), route);
    }

    private List<String> paths(Kind kind) {
        return hooks().stream()
                .filter(hook -> hook.kind().equals(kind))
                .map(Hook::path)
                .toList();
    }
}
