package dev.serai.cli;

import dev.serai.camel.Access;
import dev.serai.camel.ClusterEndpoint;
import dev.serai.camel.Operation;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.apiserver.Kubeconfig;
import dev.serai.operator.Declarations;
import dev.serai.operator.EventLoops;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Patch;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import dev.serai.resource.Text;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "release",
        description = "Before an uninstall: lists, then with --yes removes, the finalizers that the routes hold.",
        footer =
                "%nStop Serai first, and give the flags that it ran with. What it wrote stays, synced constraints too.")
final class ReleaseCommand implements Callable<Integer> {
    private static final Duration LISTING = Duration.ofMinutes(2);
    private static final int ATTEMPTS = 5;

    @Spec
    private CommandSpec spec;

    @Mixin
    private ClusterOptions cluster;

    @Mixin
    private SettingOptions options;

    // Settings reads this by its name.
    @Option(
            names = "--user-kubeconfig",
            paramLabel = "FILE",
            description = "For a route that watches the user cluster. Default: the same one.")
    String userKubeconfig;

    @Option(names = "--yes", description = "Removes them.")
    private boolean yes;

    /** A finalizer that a route adds, and the objects that it may be on. */
    private record Hold(String cluster, Scope scope, String finalizer) {}

    @Override
    public Integer call() throws InterruptedException {
        Settings settings = options.resolve();
        Logs.configure(settings, "error");
        Set<Hold> holds = holds(Declarations.read(settings));
        PrintWriter out = spec.commandLine().getOut();
        int count = 0;
        try (ApiServer home = cluster.connect();
                ApiServer user = settings.path(Setting.USER_KUBECONFIG)
                        .map(file -> new ApiServer(Kubeconfig.load(file, null), EventLoops.start()))
                        .orElse(null)) {
            for (Hold hold : holds) {
                count += visit(hold, user != null && hold.cluster.equals(Access.USER) ? user : home, out);
            }
        }
        if (count == 0) {
            out.println("Nothing to release.");
        } else if (yes) {
            out.println("Removed " + count + (count == 1 ? " finalizer." : " finalizers."));
        } else {
            out.println("Nothing was changed. Stop Serai, then run this again with --yes.");
        }
        return 0;
    }

    // The namespace stays, since another controller may use the same finalizer elsewhere. The selector goes, since an
    // object keeps its finalizer when its labels change.
    private static Set<Hold> holds(Declarations declared) {
        Set<Hold> holds = new LinkedHashSet<>();
        for (List<ClusterEndpoint> route :
                declared.jobs().values().stream().flatMap(List::stream).toList()) {
            for (ClusterEndpoint step : route) {
                String added = step.options().constant(dev.serai.camel.Option.ADD);
                if (!added.isEmpty() && route.get(0).options().operation() == Operation.WATCH) {
                    Access watched = route.get(0).access().get(0);
                    Scope scope = watched.scope();
                    holds.add(new Hold(
                            watched.cluster(),
                            new Scope(scope.kind(), scope.namespace(), scope.name(), Selector.ALL),
                            added));
                }
            }
        }
        return holds;
    }

    private int visit(Hold hold, Cluster server, PrintWriter out) throws InterruptedException {
        List<Resource> holders = list(server, hold.scope).stream()
                .filter(object -> Metadata.of(object.json()).finalizers().contains(hold.finalizer))
                .toList();
        out.println(Text.line(hold.finalizer + " on " + hold.scope + ":") + (holders.isEmpty() ? " none" : ""));
        for (Resource object : holders) {
            if (yes) {
                release(server, object, hold.finalizer);
            }
            out.println("  " + Text.line(object.ref().qualifiedName())
                    + (Metadata.of(object.json()).terminating() ? " (being deleted)" : ""));
        }
        return holders.size();
    }

    // A new cache starts with a list from the server, and fails rather than answer without one.
    private static List<Resource> list(Cluster server, Scope scope) throws InterruptedException {
        Cache cache = server.follow(scope);
        try {
            cache.awaitStart(LISTING);
            return cache.find(Query.ALL);
        } finally {
            server.unfollow(cache);
        }
    }

    private static void release(Cluster server, Resource listed, String finalizer) {
        Optional<Resource> current = Optional.of(listed);
        for (int attempt = 1; current.isPresent(); attempt++) {
            try {
                server.update(current.get(), without(finalizer, current.get()));
                return;
            } catch (ClusterException e) {
                boolean stale = e.code() == ClusterException.CONFLICT || e.code() == ClusterException.NOT_FOUND;
                if (!stale || attempt == ATTEMPTS) {
                    throw new CannotRunException(
                            "Cannot release " + listed + " (" + e.getMessage() + "); mend that and run this again.", e);
                }
            }
            current = server.fetch(listed.ref());
        }
    }

    private static Json without(String finalizer, Resource object) {
        List<String> others = new ArrayList<>(Metadata.of(object.json()).finalizers());
        others.removeIf(finalizer::equals);
        Map<String, Object> desired = object.toMap();
        new Patch(List.of("metadata", "finalizers"), others).applyTo(desired);
        return Json.of(desired);
    }
}
