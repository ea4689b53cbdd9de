package dev.serai.operator;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import org.slf4j.LoggerFactory;

/** The Vert.x instance that Serai's clients and servers share. */
public final class EventLoops {
    private EventLoops() {}

    /** This Vert.x writes no files, so the root file system may be read-only, and resolves names as the JVM does. */
    public static Vertx start() {
        System.setProperty("vertx.disableDnsResolver", "true");
        return Vertx.vertx(new VertxOptions()
                        .setUseDaemonThread(true)
                        .setEventLoopPoolSize(2)
                        // Each renewed client gives this pool a task, and each task a new thread until it is full.
                        .setInternalBlockingPoolSize(2)
                        .setFileSystemOptions(new FileSystemOptions()
                                .setFileCachingEnabled(false)
                                .setClassPathResolvingEnabled(false)))
                .exceptionHandler(failure -> {
                    OutOfMemory.exitIfCause(failure);
                    LoggerFactory.getLogger("serai").error("A handler has failed on an event loop", failure);
                });
    }
}
