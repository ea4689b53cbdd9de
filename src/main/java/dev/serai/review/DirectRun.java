package dev.serai.review;

import dev.serai.camel.routes.RouteFile;
import dev.serai.camel.routes.RouteFolder;
import dev.serai.gatewayapi.GatewayApi;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.Manifests;
import dev.serai.operator.CatalogueFiles;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.topology.Topology;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the model straight from manifests, as the packed topology job would. The other packed jobs run only if the
 * manifests hold what they watch, and get only the kinds that they name.
 */
final class DirectRun implements Run {
    private static final Pattern KIND =
            Pattern.compile("(?m)(?:kinds?:|^) +(?:>-\\s+)?([A-Z][A-Za-z]+(?:\\.[a-z0-9.]+)?)(?=[,}]|$)");

    private final Settings settings;
    private final Rulebook rulebook;
    private final Set<Kind> routed = new HashSet<>();
    private final @Nullable OfflineRun routes;
    private StoredForms stored = StoredForms.NONE;
    private @Nullable Topology topology;

    DirectRun(Settings settings, RouteFolder.Contents contents, List<Manifests> written) throws InterruptedException {
        this.settings = settings;
        this.rulebook = CatalogueFiles.rulebookOf(settings, contents);
        List<String> jobs = new ArrayList<>();
        for (RouteFile file :
                written.isEmpty() ? List.<RouteFile>of() : contents.routes().files()) {
            List<Kind> kinds = KIND.matcher(file.text())
                    .results()
                    .map(named -> Kind.parse(named.group(1)))
                    .toList();
            if (!file.job().equals(Topology.JOB)
                    && written.stream()
                            .anyMatch(manifests ->
                                    manifests.all().stream().anyMatch(manifest -> isWork(manifest, kinds.get(0))))) {
                jobs.add(file.job());
                routed.addAll(kinds);
            }
        }
        this.routes = jobs.isEmpty() ? null : OfflineRun.start(settings.with(Setting.JOBS, String.join(",", jobs)));
    }

    // Nearly all files have a GatewayClass, and nearly none of Serai's own controller.
    private boolean isWork(Manifest manifest, Kind watched) {
        return manifest.ref().kind().equals(watched)
                && (!watched.equals(GatewayApi.GATEWAY_CLASS)
                        || settings.text(Setting.CONTROLLER_NAME)
                                .equals(manifest.json()
                                        .at("spec.controllerName")
                                        .value()));
    }

    /** Gatekeeper's kinds are named by the objects, and not by the route. */
    private boolean isRouted(Ref object) {
        Kind kind = object.kind();
        return routes != null
                && (routed.contains(kind)
                        || kind.equals(Kind.CRD)
                        || kind.equals(Kind.NAMESPACE)
                        || kind.group().endsWith("gatekeeper.sh"));
    }

    @Override
    public Settled settle(Manifests manifests, Set<Ref> deleted) throws InterruptedException {
        Settled ofRoutes = routes == null
                ? Settled.NOTHING
                : routes.settle(
                        manifests.only(this::isRouted),
                        deleted.stream().filter(this::isRouted).collect(Collectors.toSet()));
        stored = stored.next(manifests);
        List<Resource> objects = new ArrayList<>(ofRoutes.objects());
        stored.all().stream().filter(object -> !isRouted(object.ref())).forEach(objects::add);
        Snapshot snapshot = Topology.read(objects, rulebook.catalogue(), settings.operatorNamespace());
        topology = topology == null
                ? Topology.of(snapshot, settings.operatorNamespace(), rulebook)
                : topology.next(snapshot, rulebook);
        List<Finding> findings = Stream.concat(ofRoutes.findings().stream(), MemberChanges.unjudged(manifests))
                .distinct()
                .toList();
        return new Settled(
                manifests,
                objects,
                findings,
                ofRoutes.writes(),
                ofRoutes.events(),
                ofRoutes.skipped(),
                Optional.of(topology),
                MemberChanges.NONE);
    }

    @Override
    public Optional<KindInfo> describe(Kind kind) {
        return stored.describe(kind);
    }

    @Override
    public Rulebook rulebook() {
        return rulebook;
    }

    @Override
    public List<String> ownRoutes() {
        return List.of();
    }

    @Override
    public void close() {
        if (routes != null) {
            routes.close();
        }
    }
}
