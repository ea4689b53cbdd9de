package dev.serai.webhook;

import io.vertx.core.impl.ContextInternal;
import io.vertx.core.impl.VertxInternal;
import io.vertx.core.impl.WorkerPool;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * The threads on which reviews run. platform-http would use Vert.x's one pool of twenty, which a single stuck route can
 * fill. These are made on demand; {@link Intake} bounds how many a route may have.
 */
final class ReviewThreads implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "review");
        thread.setDaemon(true);
        return thread;
    });
    private @Nullable ContextInternal context;

    /** Hands the call to platform-http. Call it on the server's event loop. */
    void dispatch(RoutingContext call) {
        if (context == null) {
            // platform-http blocks on the pool of the current context, and Vert.x's public API cannot give one a pool.
            VertxInternal vertx = (VertxInternal) call.vertx();
            ContextInternal server = vertx.getOrCreateContext();
            WorkerPool pool = vertx.wrapWorkerPool(threads);
            context = vertx.createEventLoopContext(server.nettyEventLoop(), pool, server.classLoader());
        }
        context.dispatch(call::next);
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
