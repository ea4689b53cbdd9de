package dev.serai.manifests;

import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Work that is done once for each key, by the first thread that asks. The others wait, and get its result or failure. */
public final class Memo<K, V> {
    private final Map<K, FutureTask<V>> tasks = new ConcurrentHashMap<>();

    /** @throws RenderException in place of a checked exception */
    public V get(K key, Callable<V> work) {
        FutureTask<V> task = tasks.computeIfAbsent(key, unused -> new FutureTask<>(work));
        task.run();
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure
                    ? failure
                    : new RenderException(String.valueOf(e.getCause()));
        }
    }
}
