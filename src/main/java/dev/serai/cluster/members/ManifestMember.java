package dev.serai.cluster.members;

import dev.serai.cluster.Cache;
import dev.serai.cluster.MemberCluster;
import dev.serai.cluster.Scope;
import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.manifests.Manifests;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.Change;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A member that is never connected to: it starts empty, and holds what the routes write to it. */
final class ManifestMember implements MemberCluster {
    private final ManifestCluster objects = new ManifestCluster("a member");

    /** The net effect of the routes since this was last asked. */
    List<Change> takeWrites() {
        List<Change> writes = objects.writes();
        objects.feed(Manifests.NONE, request -> AdmissionAnswer.UNCHANGED);
        return writes;
    }

    @Override
    public Cache follow(Scope scope) {
        return objects.follow(scope);
    }

    @Override
    public void unfollow(Cache cache) {
        objects.unfollow(cache);
    }

    @Override
    public Set<Kind> kindsOf(String group) {
        return objects.objects().stream()
                .map(object -> object.ref().kind())
                .filter(kind -> kind.group().equals(group))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    @Override
    public CompletableFuture<Optional<KindInfo>> describe(Kind kind) {
        return now(() -> objects.describe(kind));
    }

    @Override
    public CompletableFuture<Optional<Resource>> fetch(Ref ref) {
        return now(() -> objects.fetch(ref));
    }

    @Override
    public CompletableFuture<List<Resource>> list(Scope scope) {
        return now(() -> objects.objects().stream().filter(scope::contains).toList());
    }

    @Override
    public CompletableFuture<Resource> create(Json object) {
        return now(() -> objects.create(object));
    }

    @Override
    public CompletableFuture<Resource> update(Resource current, Json desired) {
        return now(() -> objects.update(current, desired));
    }

    @Override
    public CompletableFuture<Resource> delete(Resource current) {
        return now(() -> {
            objects.delete(current);
            return current;
        });
    }

    /** The objects stay, as on a real member whose credentials change. */
    @Override
    public void close() {}

    private static <T> CompletableFuture<T> now(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Runnable::run);
    }
}
