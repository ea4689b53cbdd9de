package dev.serai.review;

import dev.serai.camel.routes.RouteFile;
import dev.serai.camel.routes.RouteFolder;
import dev.serai.manifests.Manifests;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Brings one set of manifests after another to rest. Nothing leaves the process. */
public interface Run extends AutoCloseable {
    /**
     * Applies the manifests in place of the last ones, and deletes those objects, whoever's finalizers hold them.
     *
     * @throws CannotRunException if a live cluster cannot be read, or a job has no result
     */
    Settled settle(Manifests manifests, Set<Ref> deleted) throws InterruptedException;

    Optional<KindInfo> describe(Kind kind);

    Rulebook rulebook();

    /** The text of each route file that is not a packed one. */
    List<String> ownRoutes();

    @Override
    void close();

    /**
     * Starts Camel only for a route that may bear on the answer: any of the user's, or a packed one that has work.
     *
     * @param written the manifests for which it matters what the packed routes would write; none for a question about requests
     */
    static Run onFiles(Settings settings, List<Manifests> written) throws InterruptedException {
        RouteFolder.Contents contents = settings.routeFolder().read();
        boolean packedAlone = contents.routes().files().stream().allMatch(RouteFile::packed)
                && contents.unreadable().isEmpty()
                && settings.list(Setting.JOBS).isEmpty()
                && settings.list(Setting.FLEET).isEmpty()
                && settings.unreadBy(List.of()).isEmpty();
        return packedAlone ? new DirectRun(settings, contents, written) : OfflineRun.start(settings);
    }
}
