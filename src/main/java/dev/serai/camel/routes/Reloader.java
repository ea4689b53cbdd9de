package dev.serai.camel.routes;

import dev.serai.resource.CannotRunException;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows a route folder by reading it again and again. File events would miss a ConfigMap's swap of its symlink, and
 * Camel's own reloader stops every route when one file is broken.
 */
public final class Reloader implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger("routes");
    private static final Duration POLL = Duration.ofMillis(250);

    private final RouteFolder folder;
    private final RouteLoader loader;
    private final Thread thread = new Thread(this::follow, "reloader");
    private RouteFolder.Contents loaded;
    private volatile boolean closed;

    public Reloader(RouteFolder folder, RouteFolder.Contents loaded, RouteLoader loader) {
        this.folder = folder;
        this.loaded = loaded;
        this.loader = loader;
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    private void follow() {
        RouteFolder.Contents last = loaded;
        List<UnknownKinds.Unknown> warned = loader.unknownKinds();
        try {
            while (!closed) {
                Thread.sleep(POLL.toMillis());
                try {
                    RouteFolder.Contents now = folder.read();
                    // Twice alike, so that a file is not caught half saved.
                    if (now.equals(last) && !now.equals(loaded)) {
                        loaded = now;
                        loader.load(now);
                        warned = warnOfNew(warned);
                    }
                    last = now;
                    loader.folderFaults(List.of());
                } catch (CannotRunException e) {
                    loader.folderFaults(folder.unlisted());
                } catch (RuntimeException e) {
                    LOG.error("A reload broke off", e);
                    loader.brokeOff(folder.fault("a reload broke off; Serai's log has the cause"));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private List<UnknownKinds.Unknown> warnOfNew(List<UnknownKinds.Unknown> warned) {
        List<UnknownKinds.Unknown> unknown = loader.unknownKinds();
        unknown.stream().filter(each -> !warned.contains(each)).forEach(each -> LOG.warn("{}", each.where()));
        return unknown;
    }

    /** A reload that is under way is finished first. */
    @Override
    public void close() {
        closed = true;
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
