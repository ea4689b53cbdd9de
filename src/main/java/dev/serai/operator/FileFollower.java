package dev.serai.operator;

import dev.serai.camel.Admissions;
import dev.serai.cluster.Daemons;
import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.manifests.FollowedManifests;
import dev.serai.manifests.ManifestPaths;
import dev.serai.manifests.Manifests;
import dev.serai.manifests.SavedFiles;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Finding;
import dev.serai.resource.Text;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies manifests to a cluster as they are saved. It waits until the files have stood still for one poll, since many
 * editors empty or remove a file before they write it, and its objects would be deleted and lose their status.
 */
public final class FileFollower implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger("files");
    private static final long POLL_MILLIS = 300;

    private final ManifestPaths paths;
    private final FollowedManifests followed;
    private final ManifestCluster cluster;
    private final ScheduledExecutorService poller = Daemons.scheduler("files");
    private List<String> seen = List.of();
    private List<String> tried = List.of();
    private volatile SavedFiles saved = SavedFiles.NONE;

    public FileFollower(ManifestPaths paths, ManifestCluster cluster) {
        this.paths = paths;
        this.followed = new FollowedManifests(paths);
        this.cluster = cluster;
    }

    /** @throws CannotRunException if the files are broken to begin with */
    public void start(Admissions admissions) {
        tried = paths.stamps();
        apply(followed.read(), admissions);
        poller.scheduleWithFixedDelay(() -> poll(admissions), POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    public SavedFiles saved() {
        return saved;
    }

    private void poll(Admissions admissions) {
        try {
            List<String> last = seen;
            seen = paths.stamps();
            if (!seen.equals(last) || seen.equals(tried)) {
                return;
            }
            tried = seen;
            FollowedManifests.Reading reading = followed.read();
            if (paths.stamps().equals(tried)) {
                apply(reading, admissions);
            }
        } catch (CannotRunException e) {
            publish(saved.heldBy(String.valueOf(e.getMessage())));
        } catch (RuntimeException e) {
            // Thrown on, it would end the polling without a word.
            LOG.error("The manifests could not be applied", e);
            publish(saved.heldBy("The manifests could not be applied; Serai's log has the cause."));
        }
    }

    private void apply(FollowedManifests.Reading reading, Admissions admissions) {
        SavedFiles before = saved;
        publish(reading.apply(manifests -> cluster.feed(manifests, admissions::admit)));
        Manifests manifests = saved.manifests();
        if (manifests == before.manifests()) {
            return;
        }
        List<String> notes = before.manifests().foldedNotes();
        manifests.foldedNotes().stream().filter(note -> !notes.contains(note)).forEach(LOG::info);
        for (Finding refusal : saved.refusals()) {
            String where = manifests
                    .find(refusal.object())
                    .map(manifest -> manifest.source() + ": ")
                    .orElse("");
            String verdict = refusal.severity() == Finding.Severity.ERROR ? " was refused: " : " drew a warning: ";
            LOG.warn("{}", Text.line(where + refusal.object() + verdict + refusal.message()));
        }
        LOG.info("Applied {} objects from {}", manifests.all().size(), Text.line(paths.toString()));
    }

    private void publish(SavedFiles next) {
        next.faults().stream().filter(fault -> !saved.faults().contains(fault)).forEach(LOG::warn);
        saved = next;
    }

    @Override
    public void close() {
        poller.shutdownNow();
    }
}
