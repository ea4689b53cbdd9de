package dev.serai.operator;

import dev.serai.camel.Admissions;
import dev.serai.cluster.CannotRunException;
import dev.serai.cluster.manifests.ManifestCluster;
import dev.serai.cluster.manifests.ManifestPaths;
import dev.serai.cluster.manifests.Manifests;
import dev.serai.resource.Finding;
import dev.serai.resource.Text;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies manifests to a cluster as they are saved. It waits until the files have stood still for one poll, since many
 * editors empty or remove a file before they write it, and its objects would be deleted and lose their age.
 */
public final class FileFollower implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger("files");
    private static final long POLL_MILLIS = 300;

    private final ManifestPaths paths;
    private final ManifestCluster cluster;
    private final ScheduledExecutorService poller = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "files");
        thread.setDaemon(true);
        return thread;
    });
    private List<String> seen = List.of();
    private List<String> tried = List.of();
    private List<String> notes = List.of();

    public FileFollower(ManifestPaths paths, ManifestCluster cluster) {
        this.paths = paths;
        this.cluster = cluster;
    }

    /** @throws CannotRunException if the files are broken to begin with */
    public void start(Admissions admissions) {
        tried = paths.stamps();
        apply(paths.read(), admissions);
        poller.scheduleWithFixedDelay(() -> poll(admissions), POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void poll(Admissions admissions) {
        List<String> last = seen;
        seen = stamps();
        if (!seen.equals(last) || seen.equals(tried)) {
            return;
        }
        tried = seen;
        try {
            Manifests manifests = paths.read();
            if (stamps().equals(tried)) {
                apply(manifests, admissions);
            }
        } catch (CannotRunException e) {
            LOG.warn("{} The last good manifests stay in force.", e.getMessage());
        } catch (RuntimeException e) {
            // Thrown on, it would end the polling without a word.
            LOG.error("The manifests could not be applied", e);
        }
    }

    // A path that is gone is one more state of the files, and reading it then tells why.
    private List<String> stamps() {
        try {
            return paths.stamps();
        } catch (CannotRunException e) {
            return List.of(String.valueOf(e.getMessage()));
        }
    }

    private void apply(Manifests manifests, Admissions admissions) {
        manifests.foldedNotes().stream().filter(note -> !notes.contains(note)).forEach(LOG::info);
        notes = manifests.foldedNotes();
        for (Finding refusal : cluster.feed(manifests, admissions::admit)) {
            String where = manifests
                    .find(refusal.object())
                    .map(manifest -> manifest.source() + ": ")
                    .orElse("");
            LOG.warn("{}", Text.line(where + refusal.object() + " was refused: " + refusal.message()));
        }
        LOG.info("Applied {} objects from {}", manifests.all().size(), Text.line(paths.toString()));
    }

    @Override
    public void close() {
        poller.shutdownNow();
    }
}
