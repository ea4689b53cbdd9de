package dev.serai.operator;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.dns.AddressResolverOptions;
import io.vertx.core.file.FileSystemOptions;
import org.slf4j.LoggerFactory;

/** The Vert.x instances of Serai's clients and servers. They write no files, so the root file system may be read-only. */
public final class EventLoops {
    /** Vert.x reads this each time that an instance is made. */
    private static final String JVM_RESOLVER = "vertx.disableDnsResolver";

    private EventLoops() {}

    /** It resolves names as the JVM does. */
    public static synchronized Vertx start() {
        System.setProperty(JVM_RESOLVER, "true");
        return start(new VertxOptions());
    }

    /**
     * For a fleet, whose traffic must not delay the hub or the webhook. It asks the name servers itself, since the JVM
     * would block an event loop, and every member on it, for as long as one name takes.
     */
    static synchronized Vertx forMembers(AddressResolverOptions names) {
        System.setProperty(JVM_RESOLVER, "false");
        return start(new VertxOptions().setAddressResolverOptions(names));
    }

    private static Vertx start(VertxOptions options) {
        return Vertx.vertx(options.setUseDaemonThread(true)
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
