package dev.serai.camel;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Patch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;

/**
 * The running {@code cluster:admit} routes. Each path has a fair lock, whose read side a request holds and whose
 * write side a reload does. So a request waits for the new route rather than finding none, and never for another path's.
 */
public final class Admissions {
    private static final int DRAIN_SECONDS = 3;

    private final Map<String, Admit> routes = new ConcurrentSkipListMap<>();
    private final Map<String, ReadWriteLock> gates = new ConcurrentSkipListMap<>();

    /** What a webhook configuration must say to reach a route with one of its kinds. */
    public record Hook(String path, Kind kind, List<String> operations, boolean validating) {}

    Admissions() {}

    /** Waits out a reload, so a route that is being swapped is never missing. */
    public List<Hook> hooks() {
        return gates.keySet().stream()
                .flatMap(path -> ask(path, Admit::hooks).orElse(List.of()).stream())
                .toList();
    }

    /** Whether a route admits at that path, or once did. Never waits. */
    public boolean knows(String path) {
        return gates.containsKey(path);
    }

    /**
     * The answer of the route at that path, such as {@code /mutate-smcp}; empty if there is none. Blocks.
     *
     * @throws IllegalStateException if the route fails
     */
    public Optional<AdmissionAnswer> admit(String path, AdmissionRequest request) {
        return admit(path, request, new CompletableFuture<>());
    }

    /** @param abandoned cuts the route's pass off when it completes, with the reason */
    public Optional<AdmissionAnswer> admit(String path, AdmissionRequest request, CompletionStage<String> abandoned) {
        return ask(path, route -> route.answer(request, abandoned));
    }

    private <T> Optional<T> ask(String path, Function<Admit, T> question) {
        ReadWriteLock gate = gates.get(path);
        if (gate == null) {
            return Optional.empty();
        }
        gate.readLock().lock();
        try {
            return Optional.ofNullable(routes.get(path)).map(question);
        } finally {
            gate.readLock().unlock();
        }
    }

    /** The answers of every route that admits the kind, one after the other, as an API server would ask them. */
    public AdmissionAnswer admit(AdmissionRequest request) {
        List<Patch> patches = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        AdmissionRequest asked = request;
        for (String path : paths(request.ref().kind())) {
            AdmissionAnswer answer = admit(path, asked).orElse(AdmissionAnswer.UNCHANGED);
            warnings.addAll(answer.warnings());
            if (!(answer instanceof AdmissionAnswer.Allowed allowed)) {
                return answer.with(warnings);
            }
            Map<String, Object> object = asked.object().toMap();
            allowed.patches().forEach(patch -> patch.applyTo(object));
            patches.addAll(allowed.patches());
            asked = asked.with(Json.of(object));
        }
        return new AdmissionAnswer.Allowed(patches, warnings);
    }

    /** Holds those paths' requests back during a swap. False if one in flight would not finish; then nothing has run. */
    public boolean paused(Collection<String> paths, Runnable swap) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(DRAIN_SECONDS);
        List<Lock> held = new ArrayList<>();
        try {
            for (String path : paths) {
                Lock lock = gate(path).writeLock();
                if (!lock.tryLock(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                    return false;
                }
                held.add(lock);
            }
            swap.run();
            return true;
        } finally {
            held.forEach(Lock::unlock);
        }
    }

    private ReadWriteLock gate(String path) {
        return gates.computeIfAbsent(path, unused -> new ReentrantReadWriteLock(true));
    }

    List<String> routeIds() {
        return routes.values().stream().map(Admit::getRouteId).toList();
    }

    void add(Admit route) {
        gate(route.path());
        Admit other = routes.putIfAbsent(route.path(), route);
        if (other != null) {
            throw new IllegalArgumentException(
                    "route " + other.getRouteId() + " already admits at " + route.path() + "; choose another path");
        }
    }

    void remove(Admit route) {
        routes.remove(route.path(), route);
    }

    private List<String> paths(Kind kind) {
        return hooks().stream()
                .filter(hook -> hook.kind().equals(kind))
                .sorted(Comparator.comparing(Hook::validating))
                .map(Hook::path)
                .toList();
    }
}
