package dev.serai.camel.pass;

import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.MemberCluster;
import dev.serai.cluster.ObjectStore;
import dev.serai.cluster.Scope;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One route's way to one member, on which no thread waits. A request is queued, and its step ends with a {@link
 * MemberWaitException}. Once all are answered the pass runs again: it finds its writes in the caches, and a step that
 * asks the same again gets the answer or the refusal at once. Answers are kept until a pass ends without waiting.
 *
 * <p>Requests go out one at a time, in the order of the steps. After one that is not answered, the rest fail unsent.
 * Passes come one after the other, but their branches may be parallel, hence the lock. No cache's listener takes it.
 */
public final class MemberPort implements ObjectStore {
    private final MemberCluster member;
    private final Ref install;
    private final BooleanSupplier mayWrite;
    private final Runnable wake;
    private final Map<Scope, Cache> caches = new HashMap<>();
    private final Set<Scope> used = new HashSet<>();
    private final Map<List<Object>, CompletableFuture<?>> answers = new HashMap<>();
    private final Map<Ref, Written> written = new HashMap<>();
    private final List<Consumer<Pass>> postscripts = new ArrayList<>();
    private final Map<Ref, Integer> conflicts = new ConcurrentHashMap<>();
    private final AtomicInteger unanswered = new AtomicInteger();
    private final AtomicInteger waits = new AtomicInteger();
    private CompletableFuture<@Nullable Throwable> line = CompletableFuture.completedFuture(null);
    private @Nullable Map<String, Object> report;

    private record Written(Object intent, Resource stored) {}

    /**
     * @param install the owner of what the route makes there with {@code owned}
     * @param mayWrite asked as each write's turn comes
     * @param wake queues the next pass
     */
    public MemberPort(MemberCluster member, Ref install, BooleanSupplier mayWrite, Runnable wake) {
        this.member = member;
        this.install = install;
        this.mayWrite = mayWrite;
        this.wake = wake;
    }

    public boolean leadsTo(MemberCluster cluster) {
        return member.equals(cluster);
    }

    public Ref install() {
        return install;
    }

    /** Whether a pass would only have to wait again. */
    public synchronized boolean isBusy() {
        return unanswered.get() > 0
                || isWaiting() && used.stream().map(caches::get).anyMatch(cache -> cache != null && isStarting(cache));
    }

    /** Whether a step of the running pass, or else of the last, has had to wait. */
    public boolean isWaiting() {
        return waits.get() > 0;
    }

    int waits() {
        return waits.get();
    }

    /** For when the reads that would end the wait for a cache have been dropped. */
    public void stopWaiting() {
        waits.set(0);
    }

    /** Tells the new pass of the writes that have been answered since the last. */
    public synchronized void begin(Pass pass) {
        waits.set(0);
        used.clear();
        report = null;
        line = CompletableFuture.completedFuture(null);
        postscripts.forEach(postscript -> postscript.accept(pass));
        postscripts.clear();
    }

    /**
     * After a pass that did not wait.
     *
     * @param whole whether it came to its end, so that a cache which it did not use is not needed
     */
    public synchronized void finish(boolean whole) {
        answers.clear();
        written.clear();
        if (whole) {
            conflicts.clear();
        }
        for (Scope scope : List.copyOf(caches.keySet())) {
            if (whole && !used.contains(scope)) {
                member.unfollow(Objects.requireNonNull(caches.remove(scope)));
            }
        }
    }

    public synchronized void report(Map<String, Object> fields) {
        report = fields;
    }

    /** What the last pass gave to {@code cluster:status}. */
    public synchronized Optional<Map<String, Object>> report() {
        return Optional.ofNullable(report);
    }

    /** If the write succeeds, the next pass is given what was stored. */
    public synchronized void onceStored(MemberWaitException wait, Object intent, BiConsumer<Pass, Resource> recorder) {
        CompletableFuture<?> sent = wait.sent();
        postscripts.add(pass -> {
            if (sent != null && !sent.isCompletedExceptionally() && sent.getNow(null) instanceof Resource stored) {
                written.put(stored.ref(), new Written(intent, stored));
                recorder.accept(pass, stored);
            }
        });
    }

    /** Whether that version is the answer to a write with that intent, for which an earlier pass had to wait. */
    public synchronized boolean hasJustWritten(Resource current, Object intent) {
        Written last = written.get(current.ref());
        return last != null && last.stored.sameVersion(current) && last.intent.equals(intent);
    }

    /** The cache stays open for as long as the route's passes use it. */
    public synchronized Cache follow(Scope scope) {
        used.add(scope);
        return caches.computeIfAbsent(scope, member::follow);
    }

    /** Call this after recording the read, which is what queues the pass again. */
    public Cache started(Cache cache) {
        if (isStarting(cache)) {
            throw waiting(null);
        }
        return cache;
    }

    private static boolean isStarting(Cache cache) {
        return cache.state().phase() == Cache.Phase.STARTING;
    }

    public Set<Kind> kindsOf(String group) {
        return member.kindsOf(group);
    }

    @Override
    public synchronized Optional<KindInfo> describe(Kind kind) {
        if (caches.values().stream()
                .anyMatch(cache ->
                        cache.scope().kind().equals(kind) && cache.state().phase() == Cache.Phase.ABSENT)) {
            return Optional.empty();
        }
        return ask(List.of("describe", kind), () -> member.describe(kind));
    }

    @Override
    public Optional<Resource> fetch(Ref ref) {
        return ask(List.of("fetch", ref), () -> inLine(() -> member.fetch(ref)));
    }

    public List<Resource> list(Scope scope) {
        return ask(List.of("list", scope), () -> inLine(() -> member.list(scope)));
    }

    @Override
    public Resource create(Json object) {
        return write(List.of("create", object), () -> member.create(object));
    }

    @Override
    public Resource update(Resource current, Json desired) {
        return write(
                List.of("update", current.ref(), current.version(), desired), () -> member.update(current, desired));
    }

    @Override
    public void delete(Resource current) {
        write(List.of("delete", current.ref(), current.version()), () -> member.delete(current));
    }

    @Override
    public List<String> otherManagers(Ref ref) {
        return List.of();
    }

    public synchronized void close() {
        caches.values().forEach(member::unfollow);
        caches.clear();
    }

    private Resource write(List<Object> question, Supplier<CompletableFuture<Resource>> request) {
        return ask(
                question,
                () -> inLine(() -> mayWrite.getAsBoolean()
                        ? request.get()
                        : CompletableFuture.failedFuture(new ClusterException(503, "the member is no longer served"))));
    }

    private synchronized <T> CompletableFuture<T> inLine(Supplier<CompletableFuture<T>> request) {
        CompletableFuture<T> answer = line.thenCompose(
                silence -> silence == null ? request.get() : CompletableFuture.<T>failedFuture(silence));
        line = answer.handle((value, failure) -> Backoff.among(failure, ClusterException.class)
                .filter(refusal -> refusal.code() == ClusterException.NO_ANSWER)
                .orElse(null));
        return answer;
    }

    @SuppressWarnings("unchecked") // A question has one type of answer.
    private synchronized <T> T ask(List<Object> question, Supplier<CompletableFuture<T>> request) {
        CompletableFuture<T> answer = (CompletableFuture<T>) answers.get(question);
        if (answer == null) {
            answer = request.get();
            if (!answer.isDone()) {
                answers.put(question, answer);
                unanswered.incrementAndGet();
                answer.whenComplete((value, failure) -> afterAnswer(question, failure)
                        .execute(() -> {
                            if (unanswered.decrementAndGet() == 0) {
                                wake.run();
                            }
                        }));
                throw waiting(answer);
            }
        }
        if (!answer.isDone()) {
            throw waiting(null);
        }
        try {
            return answer.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /**
     * A conflict keeps the port busy, for longer each time. The queue's back-off would not do: the write that won is
     * news, and the next pass would send another for the new version without ever hearing of the conflict.
     */
    private Executor afterAnswer(List<Object> question, @Nullable Throwable failure) {
        if (!(question.get(1) instanceof Ref ref) || question.get(0).equals("fetch")) {
            return Runnable::run;
        }
        if (Backoff.among(failure, ClusterException.class)
                .filter(refusal -> refusal.code() == ClusterException.CONFLICT)
                .isEmpty()) {
            conflicts.remove(ref);
            return Runnable::run;
        }
        Duration pause = Backoff.ofConflict(conflicts.merge(ref, 1, Integer::sum) - 1);
        return CompletableFuture.delayedExecutor(pause.toMillis(), TimeUnit.MILLISECONDS, Runnable::run);
    }

    private MemberWaitException waiting(@Nullable CompletableFuture<?> sent) {
        waits.incrementAndGet();
        return new MemberWaitException(sent);
    }
}
