package dev.serai.cluster.apiserver;

import dev.serai.resource.Json;
import dev.serai.resource.JsonSpan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The requests and timers of one round of a feed. Its methods are called, and its futures end, on the cluster's feed
 * thread. Once it has been ended nothing of it runs any more, so a late answer can never reach the cache.
 */
final class FeedRound implements Executor {
    private final Connection connection;
    private final ScheduledExecutorService thread;
    private final List<Reply> replies = new ArrayList<>();
    private final List<ScheduledFuture<?>> timers = new ArrayList<>();
    private final List<Runnable> endings = new ArrayList<>();
    private boolean over;

    FeedRound(Connection connection, ScheduledExecutorService thread) {
        this.connection = connection;
        this.thread = thread;
    }

    /** May be called from any thread. */
    @Override
    public void execute(Runnable task) {
        thread.execute(() -> {
            if (!over) {
                task.run();
            }
        });
    }

    /** The same outcome, on the feed thread. */
    <T> CompletableFuture<T> here(CompletableFuture<T> elsewhere) {
        CompletableFuture<T> here = new CompletableFuture<>();
        elsewhere.whenComplete((value, failure) -> execute(() -> {
            if (failure == null) {
                here.complete(value);
            } else {
                here.completeExceptionally(Reply.cause(failure));
            }
        }));
        return here;
    }

    void after(Duration delay, Runnable task) {
        timers.removeIf(ScheduledFuture::isDone);
        if (!over) {
            timers.add(thread.schedule(task, delay.toMillis(), TimeUnit.MILLISECONDS));
        }
    }

    ServerLimits limits() {
        return connection.limits();
    }

    /** Ends on this thread, but only once an event loop has had time for it too. */
    CompletableFuture<Boolean> onEventLoopAfter(Duration delay) {
        return here(connection.after(delay));
    }

    void atEnd(Runnable task) {
        endings.add(task);
    }

    CompletableFuture<Reply> open(String path, Duration patience) {
        CompletableFuture<Reply> opening = connection.open(path, Connection.JSON, patience);
        opening.thenAcceptAsync(this::keep, thread);
        return here(opening).thenApply(reply -> {
            keep(reply);
            return reply;
        });
    }

    CompletableFuture<Void> read(Reply reply, Duration patience, JsonStream stream) {
        return here(reply.read(thread, patience, stream));
    }

    /** Reads a list, item by item, and returns its metadata. */
    CompletableFuture<Json> list(String path, Consumer<JsonSpan> items) {
        JsonStream stream = JsonStream.ofList(connection.limits(), items);
        return open(path, connection.limits().patienceForList())
                .thenCompose(reply -> read(reply, Connection.LIST_PATIENCE, stream))
                .thenApply(whole -> stream.metadata());
    }

    /** Reads a watch until the test picks an event, and returns that; empty if the watch ends first. */
    CompletableFuture<Optional<WatchEvent>> watchUntil(String path, Predicate<WatchEvent> last) {
        return open(path, Connection.READ_PATIENCE).thenCompose(reply -> {
            CompletableFuture<Optional<WatchEvent>> found = new CompletableFuture<>();
            JsonStream events = JsonStream.ofWatch(connection.limits(), text -> {
                Optional<WatchEvent> event = found.isDone() ? Optional.empty() : Optional.of(WatchEvent.of(text));
                if (event.filter(last).isPresent()) {
                    reply.cancel();
                    found.complete(event);
                }
            });
            read(reply, Connection.READ_PATIENCE, events).whenComplete((whole, failure) -> {
                if (failure == null) {
                    found.complete(Optional.empty());
                } else {
                    found.completeExceptionally(failure);
                }
            });
            return here(found);
        });
    }

    private void keep(Reply reply) {
        replies.removeIf(kept -> kept == reply || kept.end().isDone());
        replies.add(reply);
        if (over) {
            reply.cancel();
        }
    }

    void end() {
        over = true;
        timers.forEach(timer -> timer.cancel(false));
        replies.forEach(Reply::cancel);
        endings.forEach(Runnable::run);
    }
}
