package dev.serai.sandbox;

import dev.serai.cluster.Cluster;
import dev.serai.cluster.kubeconfig.KubeconfigFile;
import dev.serai.manifests.DataFile;
import dev.serai.resource.Json;
import dev.serai.resource.MergePatch;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** The sandbox's members: a control plane for each, with a stand-in for Gatekeeper, listed by Secrets on the hub. */
public final class SandboxFleet implements AutoCloseable {
    private final List<ControlPlane> planes = new ArrayList<>();
    private final List<Cluster> clusters = new CopyOnWriteArrayList<>();
    private final List<GatekeeperStandIn> gatekeepers = new ArrayList<>();

    /** Starts nothing yet. */
    public SandboxFleet(Programs programs, int members) {
        for (int i = 0; i < members; i++) {
            planes.add(new ControlPlane(programs));
        }
    }

    /** The real CRD of ConstraintSets. */
    public static Json definition() {
        return packed("k8s/components/fleet/crd.yaml");
    }

    /** A kubeconfig with nothing but inline fields, as a member's must be. */
    public static String kubeconfig(URI server, Path authority, String token) {
        try {
            Map<String, String> cluster = Map.of(
                    "server", server.toString(),
                    "certificate-authority-data", Base64.getEncoder().encodeToString(Files.readAllBytes(authority)));
            return KubeconfigFile.text("member", cluster, Map.of("token", token), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the members, lists them on the hub as member-1 and so on, and gives the hub examples/fleet's set. */
    public void open(AdminClient hub, String namespace, Function<Path, Cluster> connect) {
        for (int i = 0; i < planes.size(); i++) {
            ControlPlane plane = planes.get(i);
            plane.start();
            Crds.install(
                    plane.admin(),
                    Crds.standIns().entrySet().stream()
                            .filter(crd -> crd.getKey().group().matches("(templates|syncset|config)\\.gatekeeper\\.sh"))
                            .map(Map.Entry::getValue)
                            .toList());
            Cluster cluster = connect.apply(plane.kubeconfig(ControlPlane.User.ADMIN));
            clusters.add(cluster);
            gatekeepers.add(new GatekeeperStandIn(cluster, plane.admin()));
            String number = Integer.toString(i + 1);
            hub.apply(Json.of(Map.of(
                    "apiVersion",
                    "v1",
                    "kind",
                    "Secret",
                    "metadata",
                    Map.of(
                            "namespace",
                            namespace,
                            "name",
                            "member-" + number,
                            "labels",
                            Map.of("serai.dev/cluster", "true", "env", "prod", "wave", number)),
                    "stringData",
                    Map.of(
                            "kubeconfig",
                            kubeconfig(plane.server(), plane.certificate(), plane.token(ControlPlane.User.SERAI))))));
        }
        hub.apply(Shop.asKubectlLeavesIt(Json.of(MergePatch.apply(
                packed("examples/fleet/owners.yaml"), Json.of(Map.of("metadata", Map.of("namespace", namespace)))))));
    }

    /** For people, in the order of the members. */
    public List<Path> kubeconfigs() {
        return planes.stream()
                .map(plane -> plane.kubeconfig(ControlPlane.User.ADMIN))
                .toList();
    }

    /** To be called several times a second. A member may be killed to see what happens, so none is required to run. */
    public void catchUp() {
        gatekeepers.forEach(GatekeeperStandIn::catchUp);
    }

    @Override
    public void close() {
        clusters.forEach(Cluster::close);
        planes.forEach(ControlPlane::close);
    }

    static Json packed(String name) {
        try (InputStream in = Objects.requireNonNull(SandboxFleet.class.getResourceAsStream("/" + name), name)) {
            return DataFile.documents(name, in.readAllBytes()).get(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
