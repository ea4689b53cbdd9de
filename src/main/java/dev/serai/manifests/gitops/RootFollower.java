package dev.serai.manifests.gitops;

import dev.serai.manifests.RenderException;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.MalformedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.stream.Collectors;

/**
 * Follows roots down to all that they deploy, in rounds. The builds of one round run side by side, and see only what
 * earlier rounds gave, so the result does not depend on their order.
 */
final class RootFollower {
    static final int MOST_BUILDS = 10_000;
    private static final int DEEPEST = 16;
    private static final Set<Kind> DEPLOYING =
            Set.of(FluxKustomization.KIND, FluxRelease.KIND, ArgoApplication.KIND, ArgoApplicationSet.KIND);

    private final Side side;
    private final ExecutorService workers;
    private final Runnable onBuild;
    private final SortedMap<String, Inventory> clusters = new TreeMap<>();
    private final Set<List<Object>> seen = new HashSet<>();
    /** By the file of a root, all the files that it and what it deploys have read. */
    private final Map<String, Set<String>> reads = new HashMap<>();

    private final List<Deployed> pending = new ArrayList<>();

    RootFollower(Side side, ExecutorService workers, Runnable onBuild) {
        this.side = side;
        this.workers = workers;
        this.onBuild = onBuild;
    }

    static void requireFew(int builds) {
        if (builds > MOST_BUILDS) {
            throw new CannotRunException("The repository asks for more than " + MOST_BUILDS
                    + " builds; pick one cluster with --cluster, or leave some out with exclude in serai.yaml.");
        }
    }

    /** By the name of the cluster. */
    SortedMap<String, Inventory> follow(List<Deployed> roots) {
        roots.forEach(this::offer);
        while (!pending.isEmpty()) {
            requireFew(seen.size());
            // What has all that it needs goes first. The rest waits for as long as another build may bring it.
            int first = pending.stream().mapToInt(this::turn).min().orElseThrow();
            Map<Boolean, List<Deployed>> due =
                    pending.stream().collect(Collectors.partitioningBy(each -> turn(each) == first));
            pending.retainAll(Set.copyOf(due.getOrDefault(false, List.of())));
            render(due.getOrDefault(true, List.of())).forEach(this::take);
        }
        return clusters;
    }

    /** Whether its file turned out to be part of another root's, as a base of its overlay perhaps, and not the other way round. */
    boolean isDeployedByAnother(Deployed root) {
        return reads.entrySet().stream()
                .anyMatch(other -> other.getValue().contains(root.file())
                        && !reads.getOrDefault(root.file(), Set.of()).contains(other.getKey())
                        && !other.getKey().equals(root.file()));
    }

    /** Each by itself, following nothing. */
    List<Output> render(List<Deployed> round) {
        round.forEach(each -> inventory(each.cluster()));
        List<CompletableFuture<Output>> outputs = round.stream()
                .map(each -> CompletableFuture.supplyAsync(() -> settled(each), workers))
                .toList();
        try {
            return outputs.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            outputs.forEach(each -> each.cancel(false));
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    private int turn(Deployed object) {
        Kind kind = object.ref().kind();
        try {
            if (kind.equals(FluxKustomization.KIND)) {
                Inventory cluster = inventory(object.cluster());
                return FluxKustomization.isReady(object, cluster) ? 0 : 1;
            }
        } catch (MalformedException | RenderException reportedWhenItIsRendered) {
            return 0;
        }
        return kind.equals(FluxRelease.KIND) ? 3 : kind.equals(ArgoApplicationSet.KIND) ? 2 : 0;
    }

    // A root that deploys itself may patch itself, and then is what the patch says.
    private Output settled(Deployed object) {
        Output output = rendered(object);
        return output.objects.stream()
                .filter(each -> object.by() == null
                        && each.ref().equals(object.ref())
                        && !each.spec().equals(object.spec()))
                .findFirst()
                .map(self ->
                        rendered(new Deployed(self.manifest(), self.file(), object.cluster(), null, self.inputs())))
                .orElse(output);
    }

    private Output rendered(Deployed object) {
        Output output = new Output(object, side.tree());
        Inventory cluster = Objects.requireNonNull(clusters.get(object.cluster()));
        Kind kind = object.ref().kind();
        try {
            if (kind.equals(FluxKustomization.KIND)) {
                new FluxKustomization(side, cluster, output).render();
            } else if (kind.equals(FluxRelease.KIND)) {
                new FluxRelease(side, cluster, output).render();
            } else if (kind.equals(ArgoApplication.KIND)) {
                new ArgoApplication(side, output).render();
            } else {
                new ArgoApplicationSet(side, cluster, output).render();
            }
        } catch (RenderException | MalformedException e) {
            // A failed build applies nothing, and Serai may have stopped before it saw all inputs.
            output.objects.clear();
            SourceFolders.of(object)
                    .filter(folder -> !folder.isEmpty() && side.tree().isFolder(folder))
                    .forEach(folder -> addBelow(folder, output));
            output.failed(String.valueOf(e.getMessage()), object.spec().toString(), output.inputs.isEmpty());
        }
        onBuild.run();
        return output;
    }

    private void addBelow(String folder, Output output) {
        try {
            output.inputs.addAll(side.files(folder));
        } catch (RenderException leadsOutside) {
            output.inputs.clear();
        }
    }

    private void take(Output output) {
        Inventory cluster = inventory(output.cluster);
        cluster.unread.addAll(output.unread);
        output.unread.forEach(each -> cluster.unreadInputs.put(each.identity(), output.inputs));
        reads.computeIfAbsent(output.by.root().file(), file -> new HashSet<>()).addAll(output.inputs);
        for (Deployed object : output.objects) {
            cluster.add(object);
            note(object);
            if (DEPLOYING.contains(object.ref().kind()) && !side.excludes(object.file())) {
                offer(object);
            }
        }
    }

    private void note(Deployed object) {
        Json json = object.manifest().json();
        if (object.ref().kind().equals(Kind.CRD)) {
            try {
                KindInfo.of(json).ifPresent(info -> serve(info.kind(), info.version()));
            } catch (MalformedException e) {
                inventory(object.cluster()).objects.remove(object.ref());
            }
        } else if (object.ref().kind().group().contains(".")) {
            serve(object.ref().kind(), object.manifest().version());
        }
    }

    private void serve(Kind kind, String version) {
        String api = kind.group() + "/" + version + "/" + kind.name();
        if (api.matches("[\\w.-]+/\\w+/\\w+")) {
            side.apis().add(api);
        }
    }

    private void offer(Deployed object) {
        if (!seen.add(List.of(object.cluster(), object.ref()))) {
            return;
        }
        long repeats = object.lineage()
                .filter(above -> above.file().equals(object.file()))
                .count();
        if (object.lineage().count() > DEEPEST || repeats > DEEPEST / 2) {
            throw object.manifest()
                    .source()
                    .refuse(object.ref() + " is deployed in a loop, or more than " + DEEPEST + " deep; break the loop");
        }
        pending.add(object);
    }

    private Inventory inventory(String cluster) {
        return clusters.computeIfAbsent(cluster, name -> new Inventory());
    }
}
